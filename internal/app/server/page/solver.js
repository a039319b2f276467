// @ts-check
// Keeps the route, and the shading of blocked cells, in step with the plan.

import { getCells, solve } from "./api.js";
import { messageOf } from "./dom.js";
import { expandRuns } from "./floor.js";
import { releaseUploads, withMaps } from "./hosting.js";
import { NO_SEARCH, state, update, watch } from "./state.js";

/** The values of state.blocked, besides 0. */
export const KEPT_OUT = 1;
export const TOO_NEAR = 2;

/**
 * Returns a function that starts some work anew. Work that has just begun gets a moment
 * to finish first, so that a drag shows routes as it goes and does not flood the server.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
function restartable(work) {
  const graceMilliseconds = 150;
  let running = new AbortController();
  let [young, wanted] = [false, false];
  async function restart() {
    wanted = young;
    if (young) return;
    running.abort();
    running = new AbortController();
    young = true;
    await Promise.race([work(running.signal), new Promise((resume) => setTimeout(resume, graceMilliseconds))]);
    young = false;
    if (wanted) restart();
  }
  return restart;
}

let halt = () => {};

/** Ends the search, and keeps the best route that has come. */
export const haltSearch = () => halt();

/** @param {AbortSignal} superseded */
async function searchForRoute(superseded) {
  const { plan, timeLimit } = state;
  if (!plan.problem.start) {
    const reason = plan.floor.width ? "Click the map to place the start, and then the stops." : "";
    return update({ search: { ...NO_SEARCH, plan, reason } });
  }
  const halted = new AbortController();
  const signal = AbortSignal.any([superseded, halted.signal]);
  const began = performance.now();
  const show = (/** @type {Partial<Search>} */ changes) => {
    // Opening another map clears the search, and nothing of this one may show there.
    if (state.search.plan === plan && !signal.aborted) update({ search: { ...state.search, ...changes } });
  };
  const sampled = (/** @type {Progress} */ { cost, lower_bound, gap }) => [
    ...state.search.samples,
    { cost, lower_bound, gap, seconds: (performance.now() - began) / 1000 },
  ];
  halt = () => {
    const { route, fresh, samples } = state.search;
    const best = samples.at(-1);
    if (!route || !fresh || !best) return;
    const kept = { ...route, lower_bound: best.lower_bound, gap: 1 - best.lower_bound / route.cost };
    show({ state: route.status, route: kept, samples: sampled(kept) });
    halted.abort();
  };
  update({ search: { ...NO_SEARCH, plan, state: "searching", route: state.search.route }, playhead: null });
  try {
    const result = await withMaps(plan, (maps) =>
      solve({ ...maps, ...plan.problem }, timeLimit, signal, ({ progress, route }) => {
        if (progress) show({ samples: sampled(progress) });
        if (route) show({ route, fresh: true });
      }),
    );
    if ("path" in result) show({ state: result.status, route: result, fresh: true, samples: sampled(result) });
    else show({ state: result.status, reason: result.reason, route: null });
  } catch (error) {
    show({ state: "failed", reason: messageOf(error), route: null, samples: [] });
  }
}

/** @param {Plan} plan */
const shadingInputs = ({ floor, mask, problem }) => [floor, mask, problem.radius, problem.unknown];

/** @param {Plan} a @param {Plan} b */
const shadeAlike = (a, b) => shadingInputs(a).every((input, i) => input === shadingInputs(b)[i]);

/** @param {AbortSignal} signal */
async function shadeBlockedCells(signal) {
  const { plan } = state;
  const { radius, unknown } = plan.problem;
  // A failure needs no message here, since the search meets the same one.
  const cells = (radius || plan.mask) && (await withMaps(plan, (maps) => getCells({ ...maps, radius, unknown }, signal)).catch(() => null));
  if (signal.aborted || !shadeAlike(plan, state.plan)) return;
  if (!cells) return update({ blocked: null });
  const blocked = new Uint8Array(cells.width * cells.height);
  expandRuns(cells, cells.kinds.map((kind) => (kind.blocked_by === "keepout" ? KEPT_OUT : kind.blocked_by === "radius" ? TOO_NEAR : 0)), blocked);
  update({ blocked });
}

export function startSolver() {
  const [search, shade] = [restartable(searchForRoute), restartable(shadeBlockedCells)];
  let shaded = state.plan;
  watch(["plan"], () => {
    releaseUploads(state.plan);
    if (!state.blocked || !shadeAlike(shaded, state.plan)) shade();
    shaded = state.plan;
  });
  watch(["plan", "timeLimit"], search);
  addEventListener("pagehide", () => releaseUploads(null));
}
