// @ts-check
// Turns what the server has read into plans. The server reads every format, so the page reads none.

import { Floor } from "./floor.js";
import { Site } from "./site.js";

/** @param {OpenedDocument} opened @returns {Plan} */
export function planOf({ name, is_map: isMap, problem, building, floors, loaded_as: loadedAs = "", warnings = [] }) {
  const site = new Site(name, floors.map(Floor.fromCells), building);
  // No field of a problem takes away an end that the map draws, so such a map is sent again without its marks.
  if (!problem.end) site.floors[0].loadedAs = loadedAs;
  const costs = { ...Object.fromEntries(site.pricedSymbols().map((symbol) => [symbol, 1])), ...problem.costs };
  const defaults = isMap ? { skip_unreachable: true } : {};
  return { site, warnings, problem: { ...defaults, ...problem, costs: Object.keys(costs).length ? costs : undefined } };
}
