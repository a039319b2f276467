// @ts-check
// The page's one record of state, those who watch it, and undo.

import { clamp } from "./dom.js";
import { Floor } from "./floor.js";

/**
 * @typedef {object} State
 * @property {Plan} plan
 * @property {Search} search
 * @property {Floor[]} floors Those opened so far, any of which may serve as a mask.
 * @property {Floor | null} sketch The floor under the brush, during a stroke.
 * @property {Uint8Array | null} blocked By cell, what the mask and the radius take away.
 * @property {Tool} tool
 * @property {Handle | null} selected
 * @property {Cell | null} cursor
 * @property {number | null} playhead How many steps along the route playing has come.
 * @property {string} timeLimit
 */

/** @type {Search} */
export const NO_SEARCH = { plan: null, state: "idle", reason: "", route: null, fresh: false, samples: [] };

/** Change it only through update. @type {Readonly<State>} */
export const state = {
  plan: { floor: new Floor("", 0, 0), mask: null, problem: { stops: [], moves: 4 } },
  search: NO_SEARCH,
  floors: [],
  sketch: null,
  blocked: null,
  tool: "stop",
  selected: null,
  cursor: null,
  playhead: null,
  timeLimit: "",
};

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/** Calls react now, and after each change to any of some keys. @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const due = watchers.filter(({ keys }) => keys.some((key) => key in changes && changes[key] !== state[key]));
  Object.assign(state, changes);
  for (const { react } of due) react();
}

/** @type {{past: Plan[], future: Plan[]}} */
export const timeline = { past: [], future: [] };

/** Starts afresh on another map. @param {Plan} plan */
export function openPlan(plan) {
  timeline.past = [];
  timeline.future = [];
  update({ plan, search: NO_SEARCH, blocked: null, selected: null, cursor: null, playhead: null });
}

/**
 * @param {Partial<Plan>} changes
 * @param {boolean} continues Whether this is part of the last edit, so that one undo takes back both.
 */
export function editPlan(changes, continues = false) {
  const mostKeptBytes = 200e6;
  if (!continues) {
    const depth = clamp(Math.floor(mostKeptBytes / state.plan.floor.terrain.byteLength), 5, 200);
    timeline.past = [...timeline.past, state.plan].slice(-depth);
  }
  timeline.future = [];
  update({ plan: { ...state.plan, ...changes } });
}

/** @param {Partial<Problem>} changes */
export function editProblem(changes, continues = false) {
  editPlan({ problem: { ...state.plan.problem, ...changes } }, continues);
}

/** @param {Plan[]} from @param {Plan[]} to */
function travel(from, to) {
  const plan = from.pop();
  if (!plan) return;
  to.push(state.plan);
  update({ plan, selected: null });
}

export const undo = () => travel(timeline.past, timeline.future);
export const redo = () => travel(timeline.future, timeline.past);
