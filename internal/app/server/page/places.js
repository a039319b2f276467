// @ts-check
// The start, the end and the stops: listing them, and every edit to them.

import { FLOOR } from "./floor.js";
import { editProblem, state, update } from "./state.js";

/** @param {Stop} stop */
export const pointsOf = (stop) => stop.any_of ?? (stop.at ? [stop.at] : []);

/** Lists the markers from the bottom of the pile to the top. @param {Plan} plan */
export function markersOf({ floor, problem }) {
  /** @type {{handle: Handle, cell: Cell}[]} */
  const markers = problem.stops.flatMap((stop, index) =>
    pointsOf(stop).map((point, place) => ({ handle: { kind: "stop", index, place }, cell: floor.locate(point) })),
  );
  if (problem.end) markers.push({ handle: { kind: "end" }, cell: floor.locate(problem.end) });
  if (problem.start) markers.push({ handle: { kind: "start" }, cell: floor.locate(problem.start) });
  return markers;
}

/** @param {Handle | null} handle @returns {Stop | undefined} */
export const stopOf = (handle) => (handle?.kind === "stop" ? state.plan.problem.stops[handle.index] : undefined);

/** @param {Handle} handle @returns {Point | undefined} */
export function pointOf(handle) {
  const { problem } = state.plan;
  return handle.kind === "stop" ? pointsOf(problem.stops[handle.index])[handle.place] : problem[handle.kind];
}

/** @param {Handle} handle */
export const titleOf = (handle) => stopOf(handle)?.name ?? (handle.kind === "start" ? "Start" : "End");

/** Whether two handles are of one stop, or are both the start or the end. @param {Handle | null} a @param {Handle} b */
export const sameOwner = (a, b) => (a?.kind === "stop" && b.kind === "stop" ? a.index === b.index : a?.kind === b.kind);

/** @param {Cell[]} cells */
export function addStops(cells) {
  const { floor, problem } = state.plan;
  const taken = new Set(problem.stops.map((stop) => stop.name));
  let number = problem.stops.length;
  const added = cells.map((cell) => {
    while (taken.has(`Stop ${++number}`));
    return { name: `Stop ${number}`, at: floor.centre(cell) };
  });
  editProblem({ stops: [...problem.stops, ...added] });
}

/** Adds stops on plain, unblocked floor: fewer than asked if that is scarce. @param {number} count */
export function scatterStops(count) {
  const { floor } = state.plan;
  const chosen = new Set();
  for (let tries = 0; chosen.size < count && tries < 2000 * count; tries++) {
    const index = Math.floor(Math.random() * floor.terrain.length);
    if (floor.terrain[index] === FLOOR && !state.blocked?.[index]) chosen.add(index);
  }
  addStops([...chosen].map((index) => [index % floor.width, Math.floor(index / floor.width)]));
}

/** @param {number} index @param {Partial<Stop>} changes */
export function editStop(index, changes, continues = false) {
  const { stops, before } = state.plan.problem;
  const edited = { ...stops[index], ...changes };
  const renamed = (/** @type {string} */ name) => (name === stops[index].name ? edited.name : name);
  editProblem({ stops: stops.with(index, edited), before: before?.map(([a, b]) => [renamed(a), renamed(b)]) }, continues);
}

/** Places the start or the end if there is none yet. @param {Handle} handle @param {Point} point */
export function moveMarker(handle, point, continues = false) {
  if (handle.kind === "stop") {
    const choices = stopOf(handle)?.any_of;
    editStop(handle.index, choices ? { any_of: choices.with(handle.place, point) } : { at: point }, continues);
  } else {
    editProblem(handle.kind === "start" ? { start: point } : { end: point, return: undefined }, continues);
  }
}

/** A stop goes with its last place. What was to come before it must then come before what was to follow it. @param {Handle} handle */
export function removeMarker(handle) {
  update({ selected: null });
  if (handle.kind !== "stop") return editProblem({ [handle.kind]: undefined });
  const { stops, before = [] } = state.plan.problem;
  const { name, any_of: choices } = stops[handle.index];
  if (choices && choices.length > 1) return editStop(handle.index, { any_of: choices.toSpliced(handle.place, 1) });
  const kept = before.filter((pair) => !pair.includes(name));
  for (const [first] of before.filter((pair) => pair[1] === name)) {
    for (const [, second] of before.filter((pair) => pair[0] === name)) kept.push([first, second]);
  }
  editProblem({ stops: stops.toSpliced(handle.index, 1), before: kept.length ? kept : undefined });
}

export function removeAllStops() {
  update({ selected: null });
  editProblem({ stops: [], before: undefined });
}
