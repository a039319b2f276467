// @ts-check
// Turns a result into the ways that are drawn and played.

import { VEHICLE_COLOURS } from "./palette.js";

/** @param {Route} route @param {Plan} plan @returns {Trip[]} */
export function tripsOf(route, plan) {
  return (route.routes ?? [route]).map((walk, index) => ({
    walk,
    colour: route.routes ? VEHICLE_COLOURS[index % VEHICLE_COLOURS.length] : null,
    anyAngle: !walk.path,
    ...(walk.path ? alongCells(walk, walk.path, plan) : alongLines(walk, plan)),
  }));
}

/** Returns whether a link leads from one cell to another. @param {Plan} plan */
function linksOf({ site, problem: { links = [] } }) {
  const pairs = new Set(links.flatMap(({ from, to, one_way: oneWay }) =>
    (oneWay ? [[from, to]] : [[from, to], [to, from]]).map((ends) => String(ends.map((end) => site.locate(end))))));
  return (/** @type {Cell} */ from, /** @type {Cell} */ to) => pairs.size > 0 && pairs.has(String([from, to]));
}

/** @param {Walk} walk @param {Place[]} cells @param {Plan} plan */
function alongCells({ visits = [] }, cells, plan) {
  const path = plan.site.building ? cells.map((cell) => plan.site.join(cell, cell[2])) : /** @type {Cell[]} */ (cells);
  const [linked, jumps] = [linksOf(plan), /** @type {Set<number>} */ (new Set())];
  for (let step = 1; step < path.length; step++) if (linked(path[step - 1], path[step])) jumps.add(step);
  return { path, jumps, visits };
}

/** Cuts straight lines into steps of about a cell, so that they play at an even speed. @param {Walk} walk @param {Plan} plan */
function alongLines({ visits = [], waypoints = [] }, plan) {
  const [linked, jumps] = [linksOf(plan), /** @type {Set<number>} */ (new Set())];
  /** @type {Cell[]} */
  const path = [];
  const steps = waypoints.map((waypoint, index) => {
    const [to, from] = [plan.site.coordinates(waypoint), path.at(-1)];
    if (!from) return path.push(to) - 1;
    const jump = linked(plan.site.locate(waypoints[index - 1]), plan.site.locate(waypoint));
    const pieces = jump ? 1 : Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) - 1e-6);
    if (jump) jumps.add(path.length);
    for (let piece = 1; piece <= pieces; piece++) path.push([from[0] + ((to[0] - from[0]) * piece) / pieces, from[1] + ((to[1] - from[1]) * piece) / pieces]);
    return path.length - 1;
  });
  return { path, jumps, visits: visits.map((visit) => ({ ...visit, step: steps[visit.step] })) };
}

/** The steps of the longest trip. @param {Trip[]} trips */
export const stepsOf = (trips) => trips.reduce((most, { path }) => Math.max(most, path.length - 1), 0);

/** Where a traveller is after some steps, which may have a fraction. @param {Trip} trip @param {number} step @returns {Cell} */
export function whereAfter({ path, jumps }, step) {
  const whole = Math.min(Math.floor(step), path.length - 1);
  const [from, to] = [path[whole], (jumps.has(whole + 1) ? null : path[whole + 1]) ?? path[whole]];
  return [from[0] + (to[0] - from[0]) * (step - whole), from[1] + (to[1] - from[1]) * (step - whole)];
}

/**
 * Gives a route the names that its stops and depots have in another problem.
 * @param {Route} route @param {Problem} from @param {Problem} to @returns {Route}
 */
export function renamed(route, from, to) {
  const names = new Map(from.stops.flatMap(({ name }, index) => (name === to.stops[index].name ? [] : [[name, to.stops[index].name]])));
  if (!names.size && from.depots === to.depots) return route;
  const named = (/** @type {string} */ name) => names.get(name) ?? name;
  const visitsOf = (/** @type {Walk} */ { visits }) => visits?.map((visit) =>
    ({ ...visit, name: visit.depot === undefined ? named(visit.name) : to.depots?.[visit.depot].name || `depot ${visit.depot + 1}` }));
  const reworded = (/** @type {string} */ reason) =>
    [...names].reduce((text, [old, name]) => text.replaceAll(`stop ${JSON.stringify(old)}`, () => `stop ${JSON.stringify(name)}`), reason);
  return {
    ...route,
    visits: visitsOf(route),
    routes: route.routes?.map((walk) => ({ ...walk, visits: visitsOf(walk) })),
    skipped: route.skipped.map((skip) => ({ ...skip, name: named(skip.name), reason: reworded(skip.reason) })),
    snapped: route.snapped?.map((snap) => (snap.what === "stop" ? { ...snap, name: named(snap.name ?? "") } : snap)),
  };
}
