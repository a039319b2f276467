// @ts-check
// The key to the map's colours, and what lies under the cursor.

import { toScreen } from "./camera.js";
import { find, formatted, make, setText } from "./dom.js";
import { doorColour, keyColour } from "./features.js";
import { ARROWS, FLOOR, UNKNOWN, WALL } from "./floor.js";
import { markerAt } from "./markers.js";
import { BLOCKED, costColour, mapColour, onThemeChange, slowedCost, terrainColours } from "./palette.js";
import { stopOf, titleOf } from "./places.js";
import { posed } from "./problem.js";
import { state, watch } from "./state.js";

const KEPT_OUT = "keep-out zone";
const KEY = "its key: the stop of that colour";

const doors = () => posed(state.plan.problem).doors ?? [];

const tooNearName = () => (state.plan.problem.radius ? "within the radius" : "too tight");

/** @param {number} cost */
const costName = (cost) => `cost ${formatted(cost)}`;

/** @param {Floor} floor @param {number} terrain */
function terrainName({ symbols }, terrain) {
  if (terrain <= UNKNOWN) return terrain === FLOOR ? "" : terrain === WALL ? "wall" : "unknown";
  return ARROWS[symbols[terrain]] ? "one way" : costName(state.plan.problem.costs?.[symbols[terrain]] ?? 1);
}

/** Walls and floor need no key. */
function showLegend() {
  const mostEntries = 8;
  const { site, problem } = state.plan;
  /** @type {Map<string, string>} */
  const entries = new Map();
  const [door] = doors();
  if (door) entries.set("door", doorColour(door.key)).set(KEY, keyColour(door.key));
  if (problem.radius || (problem.size ?? 1) > 1) entries.set(tooNearName(), mapColour("radius"));
  if (problem.cover) entries.set("covered", mapColour("swept"));
  if (problem.blocked?.length) entries.set("blocked", BLOCKED);
  for (const floor of site.floors) {
    if (floor.keepout) entries.set(KEPT_OUT, mapColour("keepout"));
    if (floor.speed_mask) entries.set("slow", costColour(slowedCost(state.slowdown)));
    terrainColours(floor, problem).forEach((colour, terrain) => {
      if (floor.specialSymbols().includes(floor.symbols[terrain])) entries.set(terrainName(floor, terrain), colour);
    });
  }
  const items = [...entries].slice(0, mostEntries).map(([name, colour]) => {
    const swatch = make("i", name === KEY ? "round" : "");
    swatch.style.background = colour;
    return make("li", "", swatch, name);
  });
  find("#legend", HTMLElement).replaceChildren(...items);
}

/** @param {Cell} cell */
function groundName(cell) {
  const { index, floor, offset } = state.plan.site.resolve(cell);
  const slowdown = floor.speed_mask?.[offset];
  if (floor.terrain[offset] === WALL) return terrainName(floor, WALL);
  if (floor.keepout?.[offset]) return KEPT_OUT;
  if (state.tooNear[index]?.[offset]) return tooNearName();
  return slowdown ? costName(slowedCost(slowdown)) : terrainName(floor, floor.terrain[offset]);
}

/** @param {Cell} cell */
function doorName(cell) {
  const isHere = (/** @type {Place} */ place) => String(state.plan.site.locate(place)) === String(cell);
  const keys = doors().filter(({ cells }) => cells.some(isHere)).map(({ key }) => key);
  return keys.length ? `door, opened by ${keys.join(" and ")}` : "";
}

/** @param {Handle} marker */
function markerName(marker) {
  const isKey = doors().some(({ key }) => key === stopOf(marker)?.name);
  return titleOf(marker) + (isKey ? ", a key" : "");
}

function showReadout() {
  const { cursor, plan: { site } } = state;
  if (!cursor || !site.contains(cursor)) return setText("#readout", "");
  const marker = markerAt(toScreen(cursor), 0);
  const position = site.spell(site.centre(cursor), 6) + (site.inMetres ? " m" : "");
  const parts = [marker && markerName(marker), doorName(cursor), groundName(cursor), position];
  setText("#readout", parts.filter(Boolean).join(" · "));
}

export function startLegend() {
  watch(["plan"], showLegend);
  watch(["search"], () => doors().length && showLegend()); // a key's colour is its place in the route
  onThemeChange(showLegend);
  watch(["cursor", "plan", "tooNear"], showReadout);
}
