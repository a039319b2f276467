// @ts-check
// What each marker says and its colour, for the map and the list alike.

import { DEPOT, END, LINK, routeColour, SKIPPED, START, WAITING } from "./palette.js";
import { stopOf } from "./places.js";
import { state } from "./state.js";

/**
 * @typedef {object} Badge
 * @property {string} text
 * @property {string} colour
 * @property {Visit} [visit]
 * @property {Trip} [trip]
 * @property {string} [reason] Why the stop is not served.
 */

/** @type {WeakMap<Trip[], Map<string, Badge>>} */
const servedByTrips = new WeakMap();
/** @type {WeakMap<Skip[], Map<string, Badge>>} */
const unservedBySkips = new WeakMap();

/** Goes by stops' names, which outlast the edits that shift their indexes. @param {Trip[]} trips */
function served(trips) {
  const badges = servedByTrips.get(trips) ?? new Map(trips.flatMap((trip) =>
    trip.visits.filter((visit) => visit.stop !== undefined).map((visit, order) => (
      [visit.name, { text: String(order + 1), colour: trip.colour ?? routeColour(visit.step / (trip.path.length - 1)), visit, trip }]
    )),
  ));
  servedByTrips.set(trips, badges);
  return badges;
}

/** @param {Skip[]} skips */
function unserved(skips) {
  const badges = unservedBySkips.get(skips) ?? new Map(skips.map(({ name, reason }) => [name, { text: "!", colour: SKIPPED, reason }]));
  unservedBySkips.set(skips, badges);
  return badges;
}

/** @param {Handle} handle @returns {Badge} */
export function badgeOf(handle) {
  const { kind, index, place } = handle;
  const { route, trips, unserved: skips } = state.search;
  const name = stopOf(handle)?.name;
  if (name !== undefined) return served(trips).get(name) ?? unserved(route?.skipped ?? skips).get(name) ?? { text: "", colour: WAITING };
  if (kind === "depot") return { text: "D", colour: DEPOT };
  if (kind === "link") return { text: `L${index + 1}`, colour: LINK };
  return kind === "end" || place ? { text: "E", colour: END } : { text: "S", colour: START };
}
