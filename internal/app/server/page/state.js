// @ts-check
// The page's one record of state, those who watch it, and undo.

import { clamp } from "./dom.js";
import { Floor } from "./floor.js";
import { Site } from "./site.js";

/**
 * @typedef {object} State
 * @property {Plan} plan
 * @property {Plan[]} past
 * @property {Plan[]} future
 * @property {Search} search
 * @property {number} openings Counts the times that other work was opened.
 * @property {number} reconnections Counts the times that the server came back, or was found to be another.
 * @property {{id: string, title: string}[]} otherMaps Those of the menu that may serve as a keep-out mask.
 * @property {Site | null} sketch The site under the brush, during a stroke.
 * @property {(Uint8Array | null)[]} tooNear By floor and cell, 1 where the traveller has no room.
 * @property {Tool} tool
 * @property {number} slowdown The percentage that the brush takes off the speed, on a map in metres.
 * @property {Cell | null} linkFrom The first end of a link that is being placed.
 * @property {Handle | null} selected
 * @property {Cell | null} cursor
 * @property {number | null} playhead How many steps along the route playing has come.
 * @property {string} timeLimit
 */

/** @type {Search} */
export const NO_SEARCH = {
  plan: null, sent: null, state: "idle", interrupted: false, reason: "", unserved: [], warnings: [], route: null, trips: [], fresh: false, samples: [],
};

/** Change it only through update. @type {Readonly<State>} */
export const state = {
  plan: { site: new Site("", [new Floor(0, 0)]), problem: { stops: [], moves: 4 }, warnings: [] },
  past: [],
  future: [],
  search: NO_SEARCH,
  openings: 0,
  reconnections: 0,
  otherMaps: [],
  sketch: null,
  tooNear: [],
  tool: "stop",
  slowdown: 75,
  linkFrom: null,
  selected: null,
  cursor: null,
  playhead: null,
  timeLimit: "",
};

/** @type {{keys: (keyof State)[], react: () => void, due: boolean}[]} */
const watchers = [];
let held = false;

/** Calls react now, and after each change to any of some keys. @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react, due: false });
  react();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  for (const watcher of watchers) watcher.due ||= watcher.keys.some((key) => key in changes && changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const watcher of held ? [] : watchers) {
    if (!watcher.due) continue;
    watcher.due = false;
    watcher.react();
  }
}

/** While they are held, watchers hear of nothing. They catch up afterwards. @param {boolean} hold */
export function holdWatchers(hold) {
  held = hold;
  update({});
}

/** What belongs to one plan and no other. */
const UNPOINTED = { selected: null, sketch: null, linkFrom: null };

/** Turns to other work. @param {Work} work */
export function openWork({ plan, past, future }) {
  update({ plan, past, future, openings: state.openings + 1, search: NO_SEARCH, tooNear: [], cursor: null, playhead: null, ...UNPOINTED });
}

/**
 * @param {Partial<Plan>} changes
 * @param {boolean} continues Whether this is part of the last edit, so that one undo takes back both.
 */
export function editPlan(changes, continues = false) {
  const mostKeptCells = 100e6;
  const { plan, past } = state;
  const depth = clamp(Math.floor(mostKeptCells / (plan.site.width * plan.site.height)), 5, 200);
  update({ plan: { ...plan, ...changes }, past: continues ? past : [...past, plan].slice(-depth), future: [], sketch: null });
}

/** @param {Partial<Problem>} changes */
export function editProblem(changes, continues = false) {
  editPlan({ problem: { ...state.plan.problem, ...changes } }, continues);
}

/** Replaces the whole plan, in a way that undo takes back. @param {Partial<Plan>} changes */
export function replacePlan(changes) {
  update(UNPOINTED);
  editPlan(changes);
}

export function undo() {
  const { plan, past, future } = state;
  if (past.length) update({ plan: past[past.length - 1], past: past.slice(0, -1), future: [...future, plan], ...UNPOINTED });
}

export function redo() {
  const { plan, past, future } = state;
  if (future.length) update({ plan: future[future.length - 1], past: [...past, plan], future: future.slice(0, -1), ...UNPOINTED });
}
