// @ts-check
// Draws a trip. It keeps to the right, as traffic does, so the way there and the way back both show.

import { camera, inView, toScreen } from "./camera.js";
import { clamp } from "./dom.js";
import { mapColour, routeColour } from "./palette.js";
import { whereAfter } from "./trips.js";

/** How many stretches of one colour a route has. */
const BANDS = 64;

/** A vertex: its cell, which way the line shifts there, and the step that reaches it. @typedef {{cell: Cell, shift: Point, step: number}} Bend */

/** @type {WeakMap<Cell[], Bend[]>} */
const bendsByPath = new WeakMap();

/** @param {Cell} from @param {Cell} to @returns {Point} */
function rightOf(from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
}

/** @param {number} step @param {Cell[]} path */
const bandOf = (step, path) => Math.floor((step * BANDS) / path.length);

/** Keeps the path's ends, its turns, its visits, and the cells where its colour changes. @param {Trip} trip */
function findBends({ path, visits, jumps, colour }) {
  const visited = new Set(visits.map(({ step }) => step));
  /** @type {Bend[]} */
  const bends = [];
  path.forEach((cell, step) => {
    const [before, after] = [jumps.has(step) ? undefined : path[step - 1], jumps.has(step + 1) ? undefined : path[step + 1]];
    const straight = before && after && Math.hypot(before[0] + after[0] - 2 * cell[0], before[1] + after[1] - 2 * cell[1]) < 1e-9;
    if (straight && !visited.has(step) && (colour || bandOf(step, path) === bandOf(step - 1, path))) return;
    /** @type {Point} */
    const arriving = before ? rightOf(before, cell) : after ? rightOf(cell, after) : [0, 0];
    const leaving = after ? rightOf(cell, after) : arriving;
    const mitre = 1 + arriving[0] * leaving[0] + arriving[1] * leaving[1];
    if (mitre < 0.5) bends.push({ cell, shift: arriving, step }, { cell, shift: leaving, step });
    else bends.push({ cell, shift: [(arriving[0] + leaving[0]) / mitre, (arriving[1] + leaving[1]) / mitre], step });
  });
  return bends;
}

/**
 * Lays out what is in view of the route up to some step, as a line and arrowheads for each band.
 * @param {Trip} trip @param {number} lastStep @param {number} aside How far right of the cells' centres it runs. @param {number} width
 */
function trace(trip, lastStep, aside, width) {
  const { path, jumps } = trip;
  const bends = bendsByPath.get(path) ?? findBends(trip);
  bendsByPath.set(path, bends);
  const [arrowSpacing, arrowClearance] = [130, 22];
  const bands = Array.from({ length: BANDS }, () => ({ line: new Path2D(), arrows: new Path2D() }));
  const pointOf = (/** @type {Bend} */ { cell, shift }) => {
    const [x, y] = toScreen(cell);
    return [x + shift[0] * aside, y + shift[1] * aside];
  };
  let [from, [x, y], walked, joined] = [bends[0], pointOf(bends[0]), 0, -1];
  for (let i = 1; i < bends.length && from.step < lastStep; i++) {
    const to = bends[i];
    let [toX, toY] = pointOf(to);
    if (to.step > lastStep) {
      const share = (lastStep - from.step) / (to.step - from.step);
      [toX, toY] = [x + (toX - x) * share, y + (toY - y) * share];
    }
    const length = Math.hypot(toX - x, toY - y);
    if (length < 1.5 && i + 1 < bends.length) continue;
    const band = bandOf(from.step, path);
    const visible = !(to.step > from.step && jumps.has(to.step)) && inView([(x + toX) / 2, (y + toY) / 2], length / 2 + 2 * width);
    if (visible) {
      if (joined !== band) bands[band].line.moveTo(x, y);
      bands[band].line.lineTo(toX, toY);
      const [dx, dy] = [(toX - x) / length, (toY - y) / length];
      // Arrowheads keep clear of the bends, where the markers are.
      for (let along = arrowSpacing - (walked % arrowSpacing); along < length && length > 2 * arrowClearance; along += arrowSpacing) {
        const clear = clamp(along, arrowClearance, length - arrowClearance);
        addArrowhead(bands[band].arrows, x + dx * clear, y + dy * clear, dx * (width + 1.5), dy * (width + 1.5));
      }
    }
    [from, x, y, walked, joined] = [to, toX, toY, walked + length, visible ? band : -1];
  }
  return bands;
}

/** @param {Path2D} arrows @param {number} x @param {number} y @param {number} dx @param {number} dy */
function addArrowhead(arrows, x, y, dx, dy) {
  arrows.moveTo(x + 1.2 * dx, y + 1.2 * dy);
  arrows.lineTo(x - 0.8 * dx - dy, y - 0.8 * dy + dx);
  arrows.lineTo(x - 0.8 * dx + dy, y - 0.8 * dy - dx);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Trip[]} trips Each has a lane of its own, as far as a cell has room.
 * @param {number} lastStep May have a fraction.
 * @param {number} opacity
 */
export function drawTracks(context, trips, lastStep, opacity) {
  const width = clamp(camera.scale * (trips.length > 1 ? 0.17 : 0.24), camera.scale < 1 ? 2 : 2.5, 5);
  const lanes = clamp(Math.floor((camera.scale * 0.5) / width), 2, 4);
  Object.assign(context, { lineWidth: width, globalAlpha: opacity, lineCap: opacity < 1 ? "butt" : "round" });
  for (const [index, trip] of trips.entries()) {
    const aside = trip.anyAngle ? 0 : Math.min(camera.scale * 0.7, width * (trips.length > 1 ? 0.55 + (index % lanes) : 0.8));
    for (const [band, { line, arrows }] of trip.path.length > 1 ? trace(trip, lastStep, aside, width).entries() : []) {
      context.strokeStyle = context.fillStyle = trip.colour ?? routeColour((band + 0.5) / BANDS);
      context.stroke(line);
      if (opacity === 1) context.fill(arrows);
    }
  }
  Object.assign(context, { globalAlpha: 1, lineCap: "round" });
}

/** Shades the floor that a tool has passed over. @param {CanvasRenderingContext2D} context @param {Trip[]} trips @param {number} lastStep @param {number} cells The tool's width. */
export function drawSwept(context, trips, lastStep, cells) {
  const [swept, width] = [new Path2D(), cells * camera.scale];
  for (const trip of trips.filter(({ path }) => path.length > 1)) for (const { line } of trace(trip, lastStep, 0, width)) swept.addPath(line);
  Object.assign(context, { strokeStyle: mapColour("swept"), lineWidth: width });
  context.stroke(swept);
}

/** @param {CanvasRenderingContext2D} context @param {Trip} trip @param {number} step May have a fraction. */
export function drawWalker(context, trip, step) {
  const [x, y] = toScreen(whereAfter(trip, step));
  context.beginPath();
  context.arc(x, y, 7, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: mapColour("floor"), strokeStyle: trip.colour ?? mapColour("ink"), lineWidth: 4 });
  context.fill();
  context.stroke();
}
