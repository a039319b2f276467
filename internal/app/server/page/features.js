// @ts-check
// Draws what a problem adds to its map: floors' names, blocked cells, doors, links, and the area to cover.

import { badgeOf } from "./badges.js";
import { camera, toScreen } from "./camera.js";
import { BLOCKED, LINK, mapColour, START } from "./palette.js";
import { handleOf } from "./places.js";
import { posed } from "./problem.js";
import { state } from "./state.js";

/** @param {CanvasRenderingContext2D} context @param {Cell[]} cells @param {string} colour */
function fillCells(context, cells, colour) {
  const side = Math.max(camera.scale, 3);
  context.fillStyle = colour;
  for (const [x, y] of cells.map(toScreen)) context.fillRect(x - side / 2, y - side / 2, side, side);
}

/** @param {CanvasRenderingContext2D} context @param {(path: Path2D) => void} trace @param {string} colour */
function strokeDashed(context, trace, colour) {
  const path = new Path2D();
  trace(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 });
  context.setLineDash([5, 5]);
  context.stroke(path);
  context.setLineDash([]);
}

/** A link arches, so that it is not taken for part of the route. @param {CanvasRenderingContext2D} context @param {Cell} from @param {Cell} to */
function drawLink(context, from, to) {
  const [[x, y], [toX, toY]] = [toScreen(from), toScreen(to)];
  strokeDashed(context, (path) => {
    path.moveTo(x, y);
    path.quadraticCurveTo((x + toX) / 2 + Math.abs(toY - y) / 5, (y + toY) / 2 - Math.abs(toX - x) / 5, toX, toY);
  }, LINK);
}

/** That of the stop that is the key. @param {string} key */
export function keyColour(key) {
  return badgeOf(handleOf("stop", state.plan.problem.stops.findIndex(({ name }) => name === key))).colour;
}

/** @param {string} key */
export const doorColour = (key) => `${keyColour(key)}77`;

/** @param {CanvasRenderingContext2D} context */
export function drawFeatures(context) {
  const { plan: { site, problem }, linkFrom, cursor } = state;
  const { blocked = [], doors = [], links = [], cover_area: area } = posed(problem);
  const locate = (/** @type {Place} */ place) => site.locate(place);
  fillCells(context, blocked.map(locate), `${BLOCKED}99`);
  for (const { key, cells } of doors) fillCells(context, cells.map(locate), doorColour(key));
  for (const { from, to } of links) drawLink(context, locate(from), locate(to));
  if (linkFrom) fillCells(context, [linkFrom], LINK);
  if (linkFrom && cursor) drawLink(context, linkFrom, cursor);
  strokeDashed(context, (path) => {
    for (const corner of Array.isArray(area) ? area : []) if (Array.isArray(corner)) path.lineTo(...toScreen(site.coordinates(corner)));
    path.closePath();
  }, START);

  Object.assign(context, { fillStyle: mapColour("ink"), font: `600 13px ${getComputedStyle(document.body).fontFamily}`, textAlign: "left", textBaseline: "bottom" });
  for (const [index, left] of site.building ? site.lefts.entries() : []) {
    context.fillText(site.floorTitle(index), camera.left + left * camera.scale, camera.top - 5, site.floors[index].width * camera.scale);
  }
}
