// @ts-check
// What each marker says and its colour, for the map and the list alike.

import { END, routeColour, SKIPPED, START, WAITING } from "./palette.js";
import { stopOf } from "./places.js";
import { state } from "./state.js";

/**
 * @typedef {object} Badge
 * @property {string} text
 * @property {string} colour
 * @property {number} rank Sorts the start, then stops that are skipped, served and waiting, then the end.
 * @property {Route["visits"][number]} [visit]
 * @property {string} [reason] Why the stop is skipped.
 */

/** @type {WeakMap<Route, Map<string, Badge>>} */
const badgesByRoute = new WeakMap();

/** Goes by stops' names, which outlast the edits that shift their indexes. @param {Route} route */
function badgesOf(route) {
  let badges = badgesByRoute.get(route);
  if (!badges) {
    badgesByRoute.set(route, (badges = new Map()));
    for (const { name, reason } of route.skipped) badges.set(name, { text: "!", colour: SKIPPED, rank: 0, reason });
    for (const [order, visit] of route.visits.entries()) {
      badges.set(visit.name, { text: String(order + 1), colour: routeColour(visit.step / route.steps), rank: order + 1, visit });
    }
  }
  return badges;
}

/** @param {Handle} handle @returns {Badge} */
export function badgeOf(handle) {
  const last = Number.MAX_SAFE_INTEGER;
  const stop = stopOf(handle);
  if (!stop) return handle.kind === "start" ? { text: "S", colour: START, rank: -1 } : { text: "E", colour: END, rank: last };
  const { route, reason } = state.search;
  // A result with no route names the stop at fault only in its reason.
  if (reason.startsWith(`stop ${JSON.stringify(stop.name)} `)) return { text: "!", colour: SKIPPED, rank: 0 };
  return (route && badgesOf(route).get(stop.name)) ?? { text: "", colour: WAITING, rank: last - 1 };
}
