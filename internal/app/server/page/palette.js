// @ts-check
// The canvas's colours. Those that change with the colour scheme come from the style sheet.

import { ARROWS, UNKNOWN } from "./floor.js";

export const START = "#15803d";
export const END = "#475569";
export const SKIPPED = "#b45309";
export const DEPOT = "#52606f";
export const LINK = "#0e7490";
export const BLOCKED = "#b91c1c";
/** For a stop that no route has yet. */
export const WAITING = "#64748b";

/** A route runs through these, as in exported pictures. White text is legible on all of them. */
export const ROUTE_COLOURS = ["#0b7bd6", "#4f46e5", "#a222c9", "#e11d62"];

/** As in exported pictures. */
export const VEHICLE_COLOURS = ["#0b6fd6", "#e11d62", "#9333ea", "#c2570c", "#0d8a80", "#657a0b", "#1e3a8a", "#c026b8", "#8a5a2b", "#0891b2"];

/** @param {string} colour As #rrggbb. */
export const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} from @param {string} to @param {number} share */
function mix(from, to, share) {
  const target = channelsOf(to);
  const mixed = channelsOf(from).map((channel, i) => Math.round(channel + (target[i] - channel) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {number} share Of the way along the route. */
export function routeColour(share) {
  const position = Math.min(share || 0, 1) * (ROUTE_COLOURS.length - 1);
  const index = Math.min(Math.floor(position), ROUTE_COLOURS.length - 2);
  return mix(ROUTE_COLOURS[index], ROUTE_COLOURS[index + 1], position - index);
}

/** @type {Map<string, string>} */
const themed = new Map();

/** @param {"back" | "floor" | "wall" | "unknown" | "keepout" | "radius" | "oneway" | "arrow" | "priced" | "swept" | "ink"} name */
export function mapColour(name) {
  const colour = themed.get(name) ?? getComputedStyle(document.body).getPropertyValue(`--map-${name}`).trim();
  themed.set(name, colour);
  return colour;
}

/** @param {() => void} react */
export function onThemeChange(react) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    themed.clear();
    react();
  });
}

/** The dearer the ground, the darker. @param {number} cost */
export const costColour = (cost) => mix(mapColour("priced"), "#d9a04a", 0.7 * Math.min(1, Math.log10(Math.max(cost, 1)) / 2));

/** What a speed mask's value makes a cell cost. @param {number} slowdown */
export const slowedCost = (slowdown) => 100 / (100 - slowdown);

/** A colour for each of a floor's terrains. @param {Floor} floor @param {Problem} problem */
export function terrainColours(floor, problem) {
  const unknown = problem.unknown === "free" ? mix(mapColour("unknown"), mapColour("floor"), 0.6) : mapColour("unknown");
  const special = floor.symbols.slice(UNKNOWN + 1).map((symbol) => (ARROWS[symbol] ? mapColour("oneway") : costColour(problem.costs?.[symbol] ?? 1)));
  return [mapColour("floor"), mapColour("wall"), unknown, ...special];
}
