// @ts-check
// The key to the map's colours, and what lies under the cursor.

import { toScreen } from "./camera.js";
import { find, formatted, make, setText } from "./dom.js";
import { ARROWS, FLOOR, UNKNOWN, WALL } from "./floor.js";
import { markerAt } from "./markers.js";
import { mapColour, onThemeChange, terrainColours } from "./palette.js";
import { titleOf } from "./places.js";
import { KEPT_OUT, TOO_NEAR } from "./solver.js";
import { state, watch } from "./state.js";

/** @type {Record<number, string | undefined>} */
const SHADE_NAMES = { [KEPT_OUT]: "keep-out zone", [TOO_NEAR]: "within the radius" };

/** @param {number} terrain */
function terrainName(terrain) {
  const { floor, problem } = state.plan;
  const symbol = floor.symbols[terrain];
  if (terrain <= UNKNOWN) return terrain === FLOOR ? "" : terrain === WALL ? "wall" : "unknown";
  return ARROWS[symbol] ? "one way" : `cost ${formatted(problem.costs?.[symbol] ?? 1)}`;
}

/** @type {WeakMap<Plan["floor"], boolean>} */
const hasUnknown = new WeakMap();

/** Walls and floor need no key. */
function showLegend() {
  const mostEntries = 8;
  const { floor, mask, problem } = state.plan;
  if (!hasUnknown.has(floor)) hasUnknown.set(floor, floor.terrain.includes(UNKNOWN));
  /** @type {Map<string | undefined, string>} */
  const entries = new Map();
  if (problem.radius) entries.set(SHADE_NAMES[TOO_NEAR], mapColour("radius"));
  if (mask) entries.set(SHADE_NAMES[KEPT_OUT], mapColour("keepout"));
  terrainColours(state.plan).forEach((colour, terrain) => {
    if (terrain > UNKNOWN || (terrain === UNKNOWN && hasUnknown.get(floor))) entries.set(terrainName(terrain), colour);
  });
  const items = [...entries].slice(0, mostEntries).map(([name = "", colour]) => {
    const swatch = make("i");
    swatch.style.background = colour;
    return make("li", "", swatch, name);
  });
  find("#legend", HTMLElement).replaceChildren(...items);
}

function showReadout() {
  const { cursor, blocked } = state;
  const { floor } = state.plan;
  if (!cursor || !floor.contains(cursor)) return setText("#readout", "");
  const marker = markerAt(toScreen(cursor), 0);
  const ground = SHADE_NAMES[blocked?.[cursor[1] * floor.width + cursor[0]] ?? 0] ?? terrainName(floor.at(cursor));
  const position = floor.centre(cursor).join(", ") + (floor.frame ? " m" : "");
  setText("#readout", [marker && titleOf(marker), ground, position].filter(Boolean).join(" · "));
}

export function startLegend() {
  watch(["plan"], showLegend);
  onThemeChange(showLegend);
  watch(["cursor", "plan", "blocked"], showReadout);
}
