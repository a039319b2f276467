// @ts-check
// Draws the start, the end and the stops, and finds the one at a point. As room runs out, names give way, and then numbers.

import { badgeOf } from "./badges.js";
import { camera, inView, toScreen } from "./camera.js";
import { clamp } from "./dom.js";
import { drawNames } from "./names.js";
import { mapColour, WAITING } from "./palette.js";
import { markersOf, sameOwner, stopOf } from "./places.js";
import { state } from "./state.js";

/** @typedef {{handle: Handle, cell: Cell, at: Point, radius: number}} Shown */

const DOT = 3.5;

/** @returns {{shown: Shown[], spacing: number}} The markers in view, and the pixels that each has to itself. */
function layOut() {
  const { plan, selected } = state;
  const markers = markersOf(plan);
  const spacing = Math.sqrt((plan.site.width * plan.site.height) / markers.length) * camera.scale;
  const full = clamp(Math.max(camera.scale * 0.42, Math.min(spacing / 7, 11)), 8, 15);
  const crowded = spacing < 42 && camera.scale < 18;
  // A depot stands aside from a start or an end, which would hide it.
  const ends = markers.filter(({ handle }) => ["start", "end", "vehicle"].includes(handle.kind));
  const covered = new Set(ends.map(({ cell }) => String(cell)));
  const shown = markers.map(({ handle, cell }) => {
    const radius = handle.kind !== "stop" ? full + 1 : crowded && !sameOwner(selected, handle) ? Math.min(DOT, 1 + spacing / 8) : full;
    const [x, y] = toScreen(cell);
    const aside = handle.kind === "depot" && covered.has(String(cell)) ? 1.3 * radius : 0;
    return { handle, cell, at: /** @type {Point} */ ([x + aside, y - aside]), radius };
  });
  return { shown: shown.filter(({ at }) => inView(at, 100)), spacing };
}

/** The nearest marker that a point touches. @param {Point} point @param {number} slack In pixels. */
export function markerAt([x, y], slack) {
  let [nearest, least] = [/** @type {Handle | null} */ (null), Infinity];
  for (const { handle, at, radius } of layOut().shown) {
    const distance = Math.hypot(at[0] - x, at[1] - y);
    if (distance <= radius + slack && distance <= least) [nearest, least] = [handle, distance];
  }
  return nearest;
}

/** @param {CanvasRenderingContext2D} context @param {Point} centre @param {number} radius */
function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {CanvasRenderingContext2D} context */
export function drawMarkers(context) {
  const { shown, spacing } = layOut();
  const font = getComputedStyle(document.body).fontFamily;
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  for (const marker of shown) drawMarker(context, marker, font);
  context.font = `500 12px ${font}`;
  drawNames(context, shown, spacing > 64 && shown.length < 200);
}

/** @param {CanvasRenderingContext2D} context @param {Shown} marker @param {string} font */
function drawMarker(context, { handle, cell, at, radius }, font) {
  const { text, colour, visit } = badgeOf(handle);
  const stop = stopOf(handle);
  const passedOver = stop?.any_of && visit && String(state.plan.site.join(visit.cell, visit.cell[2])) !== String(cell);
  const ahead = visit && state.playhead !== null && visit.step > state.playhead;
  context.fillStyle = context.strokeStyle = ahead ? WAITING : colour;
  const reach = ((stop?.within ?? 0) / state.plan.site.cellSize) * camera.scale;
  if (reach > radius) {
    circle(context, at, reach);
    context.globalAlpha = 0.14;
    context.fill();
    context.globalAlpha = 1;
  }
  if (sameOwner(state.selected, handle)) {
    circle(context, at, radius + 4.5);
    context.lineWidth = 2;
    context.stroke();
  }
  circle(context, at, radius);
  if (!stop) {
    context.beginPath();
    context.roundRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius, radius / 2.2);
  }
  if (passedOver) context.fillStyle = mapColour("floor");
  else context.strokeStyle = mapColour("floor");
  context.lineWidth = radius > DOT ? 3 : 1.5;
  if (radius > DOT || passedOver) context.stroke();
  context.fill();
  if (radius <= DOT) return;
  context.font = `700 ${Math.round(radius * (text.length > 2 || handle.kind === "link" ? 0.86 : 1.08))}px ${font}`;
  context.fillStyle = passedOver ? colour : "#ffffff";
  context.fillText(text, at[0], at[1] + 0.5, 1.7 * radius);
}
