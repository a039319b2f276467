// @ts-check
// Strokes of the brushes. Each brush changes only its own kind of ground, and a stroke keeps the brush that it began with.

import { notify } from "./dom.js";
import { ARROWS, FLOOR, UNKNOWN, WALL } from "./floor.js";
import { invalidate } from "./ground.js";
import { fitsText } from "./mapfiles.js";
import { sameCells } from "./masks.js";
import { redraw } from "./scene.js";
import { editPlan, state, update } from "./state.js";

const SLOW_SYMBOL = "~";
const SLOW_COST = 4;

/** Changes one cell of a floor. The direction is the stroke's, and null before it has moved. @typedef {(cell: number, direction: Cell | null) => void} Paint */

/** @param {Floor} floor @param {number} cell */
const isPriced = ({ terrain, symbols }, cell) => terrain[cell] > UNKNOWN && !ARROWS[symbols[terrain[cell]]];

/** Gives a floor terrain of its own to change. @param {Floor} floor */
const ownTerrain = (floor) => Object.assign(floor, { terrain: floor.terrain.slice(), symbols: [...floor.symbols], loadedAs: "" }).terrain;

/** @param {Floor} floor @param {MaskKind} kind */
const ownMask = (floor, kind) => (floor[kind] = floor[kind]?.slice() ?? new Uint8Array(floor.terrain.length));

/**
 * Each prepares a copy of a floor for a stroke that begins at a cell, or at -1 off the floor. It returns text if it cannot draw there.
 * @type {Record<Brush, (floor: Floor, first: number) => Paint | string>}
 */
const BRUSHES = {
  wall(floor) {
    const terrain = ownTerrain(floor);
    return (cell) => (terrain[cell] = WALL);
  },
  erase(floor) {
    const terrain = ownTerrain(floor);
    return (cell) => (terrain[cell] = terrain[cell] <= UNKNOWN ? FLOOR : terrain[cell]);
  },
  keepout(floor, first) {
    const keepout = ownMask(floor, "keepout");
    const value = Number(!keepout[first]);
    floor.keepoutFrom = "";
    return (cell) => (keepout[cell] = value);
  },
  slow(floor, first) {
    if (isPriced(floor, first)) {
      const terrain = ownTerrain(floor);
      return (cell) => (terrain[cell] = isPriced(floor, cell) ? FLOOR : terrain[cell]);
    }
    if (floor.frame) {
      const slowdowns = ownMask(floor, "speed_mask");
      const value = slowdowns[first] ? 0 : state.slowdown;
      return (cell) => (slowdowns[cell] = floor.terrain[cell] === WALL ? 0 : value);
    }
    if (!fitsText(floor)) return "This map’s format has no room for slow ground. A text map or a ROS map has.";
    const [terrain, slow] = [ownTerrain(floor), floor.numberOf(SLOW_SYMBOL)];
    return (cell) => (terrain[cell] ||= slow);
  },
  arrow(floor, first) {
    if (!fitsText(floor)) return "Arrows need a map that text can hold. This one has unknown cells, or a frame or ground that text cannot give.";
    const [terrain, arrows] = [ownTerrain(floor), Object.keys(ARROWS)];
    const turned = arrows[arrows.indexOf(floor.symbols[terrain[first]]) + 1] ?? ".";
    return (cell, direction) => {
      if (terrain[cell] !== FLOOR && !ARROWS[floor.symbols[terrain[cell]]]) return;
      terrain[cell] = floor.numberOf(arrows.find((arrow) => String(ARROWS[arrow]) === String(direction)) ?? turned);
    };
  },
};

/** @param {Tool} tool @returns {tool is Brush} */
export const isBrush = (tool) => tool in BRUSHES;

/** It lasts as long as its site is the state's sketch. @type {{site: Site, index: number, paint: Paint, side: number, last: Cell} | null} */
let stroke = null;

/** Puts the brush down on the floor that a cell is on or beside. @param {Cell} cell @param {number} side The brush's, in cells. */
export function beginStroke(cell, side) {
  const { tool, plan } = state;
  if (!isBrush(tool)) return;
  const { index, floor, own, offset } = plan.site.resolve(cell);
  const copy = floor.with({});
  const paint = BRUSHES[tool](copy, floor.contains(own) ? offset : -1);
  if (typeof paint === "string") return notify(paint);
  stroke = { site: plan.site.with(index, copy), index, paint, side, last: cell };
  update({ sketch: stroke.site });
  dab(stroke, cell, null);
}

/** @param {NonNullable<typeof stroke>} stroke @param {Cell} cell @param {Cell | null} direction */
function dab({ site, index, paint, side }, [x, y], direction) {
  const [floor, left, top] = [site.floors[index], x - site.lefts[index] - (side >> 1), y - (side >> 1)];
  floor.eachIn(left, top, side, side, (cell) => paint(cell, direction));
  invalidate(floor, left, top, side);
  redraw();
}

/** Brushes a line. It moves along one axis at a time, so no diagonal step can slip through a wall. @param {Cell} to */
export function extendStroke(to) {
  if (!stroke || stroke.site !== state.sketch || String(to) === String(stroke.last)) return;
  const from = stroke.last;
  const [dx, dy] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  for (let i = 0, j = 0; i + j <= across + down; (i + 0.5) * down < (j + 0.5) * across ? i++ : j++) {
    dab(stroke, [from[0] + i * dx, from[1] + j * dy], across >= down ? [dx, 0] : [0, dy]);
  }
  stroke.last = to;
}

/** Makes the sketch the plan's site, if it differs. Costs come and go with their ground. */
export function finishStroke() {
  const [finished, { plan, sketch }] = [stroke, state];
  stroke = null;
  if (!finished || finished.site !== sketch) return;
  const [floor, old] = [sketch.floors[finished.index], plan.site.floors[finished.index]];
  floor.keepout = floor.keepout?.some(Boolean) ? floor.keepout : null;
  floor.speed_mask = floor.speed_mask?.some(Boolean) ? floor.speed_mask : null;
  const layers = /** @type {const} */ (["terrain", "keepout", "speed_mask"]);
  if (layers.every((layer) => sameCells(floor[layer], old[layer]))) return update({ sketch: null });
  const costs = sketch.pricedSymbols().map((symbol) => [symbol, plan.problem.costs?.[symbol] ?? SLOW_COST]);
  const others = Object.entries(plan.problem.costs ?? {}).filter(([symbol]) => !plan.site.pricedSymbols().includes(symbol));
  editPlan({ site: sketch, problem: { ...plan.problem, costs: costs.length + others.length ? Object.fromEntries([...others, ...costs]) : undefined } });
}
