// @ts-check
// The start, the end, the stops, the depots and the ends of links: listing them, and every edit to them.

import { FLOOR } from "./floor.js";
import { orNone, posed, vehiclesOf, withStops } from "./problem.js";
import { editProblem, state, update } from "./state.js";

/** @param {Handle["kind"]} kind @returns {Handle} */
export const handleOf = (kind, index = 0, place = 0) => ({ kind, index, place });

/** The places of each thing of a kind. They are listed from the bottom of the pile to the top. */
const PLACES = /** @satisfies {Record<Handle["kind"], (problem: Problem) => (Place | undefined)[][]>} */ ({
  link: ({ links = [] }) => links.map(({ from, to }) => [from, to]),
  depot: ({ depots = [] }) => depots.map(({ at }) => [at]),
  stop: ({ stops }) => stops.map((stop) => stop.any_of ?? [stop.at]),
  vehicle: (problem) => vehiclesOf(problem).map(({ start, end }) => [start, end]),
  end: ({ end }) => [[end]],
  start: ({ start }) => [[start]],
});

/** @typedef {{handle: Handle, place: Place, cell: Cell}} Marker */

/** @type {WeakMap<Plan, Marker[]>} */
const markersByPlan = new WeakMap();

/** @param {Plan} plan */
export function markersOf(plan) {
  const markers = markersByPlan.get(plan) ?? /** @type {Handle["kind"][]} */ (Object.keys(PLACES)).flatMap((kind) =>
    PLACES[kind](posed(plan.problem)).flatMap((places, index) =>
      places.flatMap((place, number) => (place ? [{ handle: handleOf(kind, index, number), place, cell: plan.site.locate(place) }] : [])),
    ),
  );
  markersByPlan.set(plan, markers);
  return markers;
}

/** Whether two handles are of one thing, such as a stop or a link. @param {Handle | null} a @param {Handle} b */
export const sameOwner = (a, b) => a?.kind === b.kind && a.index === b.index && (a.kind !== "vehicle" || a.place === b.place);

/** @param {Handle | null} handle */
export const markerOf = (handle) => markersOf(state.plan).find((marker) => sameOwner(handle, marker.handle) && handle?.place === marker.handle.place);

/** @param {Handle | null} handle @returns {Stop | undefined} */
export const stopOf = (handle) => (handle?.kind === "stop" ? state.plan.problem.stops[handle.index] : undefined);

/** The stop, depot or link that has a marker. @param {Handle} handle @returns {Stop | Depot | Link | undefined} */
export function ownerOf({ kind, index }) {
  const { stops, depots, links } = state.plan.problem;
  return kind === "stop" ? stops[index] : kind === "depot" ? depots?.[index] : kind === "link" ? links?.[index] : undefined;
}

/** @param {Handle} handle */
export function titleOf({ kind, index, place }) {
  const { problem } = state.plan;
  if (kind === "stop") return problem.stops[index].name;
  if (kind === "depot") return problem.depots?.[index].name || `Depot ${index + 1}`;
  if (kind === "vehicle") return `${place ? "End" : "Start"} of ${vehiclesOf(problem)[index].name ?? `vehicle ${index + 1}`}`;
  return { link: `Link ${index + 1}`, start: "Start", end: "End" }[kind];
}

/** @param {Cell[]} cells */
export function addStops(cells) {
  const { site, problem } = state.plan;
  const taken = new Set(problem.stops.map((stop) => stop.name));
  let number = problem.stops.length;
  const added = cells.map((cell) => {
    while (taken.has(`Stop ${++number}`));
    return { name: `Stop ${number}`, at: site.centre(cell) };
  });
  editProblem({ stops: [...problem.stops, ...added] });
}

/** Adds stops on plain, unblocked floor: fewer than asked if that is scarce. @param {number} count */
export function scatterStops(count) {
  const { site } = state.plan;
  /** @type {Map<string, Cell>} */
  const chosen = new Map();
  for (let tries = 0; chosen.size < count && tries < 2000 * count; tries++) {
    /** @type {Cell} */
    const cell = [Math.floor(Math.random() * site.width), Math.floor(Math.random() * site.height)];
    const { index, floor, offset } = site.resolve(cell);
    if (site.at(cell) === FLOOR && !floor.keepout?.[offset] && !state.tooNear[index]?.[offset]) chosen.set(String(cell), cell);
  }
  addStops([...chosen.values()]);
}

/** Changes fields of a marker's stop, depot, link or vehicle. @param {Handle} handle @param {Partial<Stop & Depot & Link & Vehicle>} changes */
export function editOwner({ kind, index }, changes, continues = false) {
  const { problem } = state.plan;
  /** @type {<T>(list: T[] | undefined) => T[]} */
  const edited = (list = []) => list.with(index, { ...list[index], ...changes });
  if (kind === "stop") {
    const stops = edited(problem.stops);
    editProblem(withStops(problem, stops, (name) => (name === problem.stops[index].name ? stops[index].name : name)), continues);
  }
  if (kind === "depot") editProblem({ depots: edited(problem.depots) }, continues);
  if (kind === "link") editProblem({ links: edited(problem.links) }, continues);
  if (kind === "vehicle") editProblem({ vehicles: edited(vehiclesOf(problem)) }, continues);
}

/** Places the start or the end if there is none yet. @param {Handle} handle @param {Place} to */
export function moveMarker(handle, to, continues = false) {
  const { kind, place } = handle;
  const choices = stopOf(handle)?.any_of;
  if (kind === "start") return editProblem({ start: to, any_start: undefined }, continues);
  if (kind === "end") return editProblem({ end: to, return: undefined }, continues);
  const field = { stop: ["at"], depot: ["at"], link: ["from", "to"], vehicle: ["start", "end"] }[kind][place];
  editOwner(handle, choices ? { any_of: choices.with(place, to) } : { [field]: to }, continues);
}

/** @param {Handle} handle */
export function removeMarker(handle) {
  const { kind, index, place } = handle;
  const { depots, links } = state.plan.problem;
  update({ selected: null });
  if (kind === "stop") removeStop(handle);
  else if (kind === "depot") editProblem({ depots: orNone(depots?.toSpliced(index, 1)) });
  else if (kind === "link") editProblem({ links: orNone(links?.toSpliced(index, 1)) });
  else if (kind === "vehicle") editOwner(handle, place ? { end: undefined } : { start: undefined });
  else editProblem({ [kind]: undefined });
}

/** A stop goes with its last place. What was to come before it must then come before what was to follow it. @param {Handle} handle */
function removeStop(handle) {
  const { problem } = state.plan;
  const { stops, before = [] } = problem;
  const { name, any_of: choices } = stops[handle.index];
  if (choices && choices.length > 1) return editOwner(handle, { any_of: choices.toSpliced(handle.place, 1) });
  const bridged = [...before];
  for (const [first] of before.filter((pair) => pair[1] === name)) {
    for (const [, second] of before.filter((pair) => pair[0] === name)) bridged.push([first, second]);
  }
  editProblem(withStops({ ...problem, before: bridged }, stops.toSpliced(handle.index, 1)));
}

export function removeAllStops() {
  update({ selected: null });
  editProblem(withStops(state.plan.problem, []));
}
