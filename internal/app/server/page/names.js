// @ts-check
// Writes stops' names beside their markers, where they hide no other marker and as little of the route as can be.

import { camera, inView, toCell } from "./camera.js";
import { mapColour } from "./palette.js";
import { sameOwner, titleOf } from "./places.js";
import { state } from "./state.js";

/** @typedef {import("./markers.js").Shown} Shown */
/** Left, top, right and bottom. @typedef {[number, number, number, number]} Box */

/** @type {WeakMap<Trip[], Uint8Array>} */
const walkedByTrips = new WeakMap();

/** Counts the route's cells under a box. @param {Box} box */
function routeUnder([left, top, right, bottom]) {
  const { trips } = state.search;
  const { width, height } = state.plan.site;
  if (!trips.length) return 0;
  let walked = walkedByTrips.get(trips);
  if (!walked) {
    walkedByTrips.set(trips, (walked = new Uint8Array(width * height)));
    for (const { path } of trips) for (const [x, y] of path) walked[Math.round(y) * width + Math.round(x)] = 1;
  }
  const [from, to] = [toCell([left + 4, top + 4]), toCell([right - 4, bottom - 4])];
  let count = 0;
  for (let y = Math.max(from[1], 0); y <= Math.min(to[1], height - 1); y++) {
    for (let x = Math.max(from[0], 0); x <= Math.min(to[0], width - 1); x++) count += walked[y * width + x];
  }
  return count;
}

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** @param {CanvasRenderingContext2D} context @param {Shown} marker @param {Box[]} taken */
function drawName(context, { handle, at: [x, y], radius }, taken) {
  const letters = [...titleOf(handle)];
  const name = letters.length > 28 ? `${letters.slice(0, 27).join("")}…` : letters.join("");
  const [halfWidth, halfHeight] = [context.measureText(name).width / 2 + 4, 8];
  const away = radius + (sameOwner(state.selected, handle) ? 7 : 2);
  const box = [[away + halfWidth, 0], [-away - halfWidth, 0], [0, -away - halfHeight], [0, away + halfHeight]]
    .map(([dx, dy]) => /** @type {Box} */ ([x + dx - halfWidth, y + dy - halfHeight, x + dx + halfWidth, y + dy + halfHeight]))
    .filter((side) => !(inView([x, y], 0) && (side[0] < 0 || side[2] > camera.width)) && !taken.some((other) => overlap(side, other)))
    .map((side) => ({ side, hidden: routeUnder(side) }))
    .sort((a, b) => a.hidden - b.hidden)
    .at(0)?.side;
  if (!box) return;
  taken.push(box);
  context.beginPath();
  context.roundRect(box[0], box[1], 2 * halfWidth, 2 * halfHeight, 4);
  context.fillStyle = `${mapColour("floor")}e0`;
  context.fill();
  context.fillStyle = mapColour("ink");
  context.fillText(name, box[0] + halfWidth, box[1] + halfHeight + 0.5);
}

/**
 * Names the selected marker, and if there is room, each stop whose name is more than a number.
 * @param {CanvasRenderingContext2D} context @param {Shown[]} shown @param {boolean} roomy
 */
export function drawNames(context, shown, roomy) {
  const taken = roomy ? shown.map(({ at: [x, y], radius }) => /** @type {Box} */ ([x - radius, y - radius, x + radius, y + radius])) : [];
  const selected = shown.filter(({ handle }) => sameOwner(state.selected, handle));
  const named = roomy ? shown.filter(({ handle }) => handle.kind === "stop" && !/^(Stop |\*)?\d+$/.test(titleOf(handle))) : [];
  for (const marker of new Set([...selected, ...named])) drawName(context, marker, taken);
}
