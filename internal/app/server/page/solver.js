// @ts-check
// Keeps the search in step with the plan. It watches the plan before anything else does, so no one sees another plan's proof.

import { Outage, serverIsBack, solve } from "./api.js";
import { messageOf } from "./dom.js";
import { releaseUploads, withMaps, withoutOwnWarnings } from "./hosting.js";
import { differOnlyInNames, lacksStart, posed } from "./problem.js";
import { restartable } from "./restartable.js";
import { NO_SEARCH, state, update, watch } from "./state.js";
import { renamed, tripsOf } from "./trips.js";

/** The searches that took a while, for when undo or the menu comes back to their plans. @type {WeakMap<Plan, Search>} */
const remembered = new WeakMap();

/** What a search minimises. @param {Progress} progress */
export const valueOf = ({ cost, objective }) => objective ?? cost;

/** @param {Route} route @param {Plan} plan */
const having = (route, plan) => ({ route, trips: tripsOf(route, plan), fresh: true });

/** Takes a route that an earlier search ended with as a plan's. @param {Plan} plan @param {Route} route */
export function keepRoute(plan, route) {
  remembered.set(plan, { ...NO_SEARCH, plan, state: route.status, ...having(route, plan) });
}

/** @param {Search} search */
function setSearch(search) {
  const { plan, fresh, samples } = search;
  if (plan && fresh && (search.state !== "optimal" || (samples.at(-1)?.seconds ?? 0) >= 1)) remembered.set(plan, search);
  else if (plan && search.state === "optimal") remembered.delete(plan);
  update({ search });
}

/** The search as it stands if it ends now, with its route and the best bound that has come. @param {Search} search @returns {Search} */
function ended(search) {
  const { route, samples } = search;
  if (!route || !search.fresh) return { ...search, route: null, trips: [], samples: [] };
  const [value, last] = [valueOf(route), samples.at(-1)];
  const bound = Math.min(value, Math.max(route.lower_bound, last?.bound ?? 0));
  const kept = bound > route.lower_bound ? { ...route, lower_bound: bound, gap: 1 - bound / value } : route;
  return { ...search, state: route.status, route: kept, samples: [...samples, { value, bound, seconds: last?.seconds ?? 0 }] };
}

/** Ends the search, and keeps the best route that has come. */
export function haltSearch() {
  if (state.search.state !== "searching" || !state.search.fresh) return;
  setSearch({ ...ended(state.search), sent: null });
  restart();
}

/** @param {AbortSignal} signal */
async function searchForRoute(signal) {
  const { search: { sent, state: status }, timeLimit, openings } = state;
  if (!sent || status !== "searching") return;
  const began = performance.now();
  const change = (/** @type {(search: Search, plan: Plan) => Search} */ changed) => {
    const { search } = state;
    if (search.sent === sent && search.plan && !signal.aborted) setSearch(changed(search, search.plan));
  };
  const sample = (/** @type {Progress} */ progress) => change((search) => {
    const known = search.fresh && search.route ? [search.route, progress] : [progress];
    const [value, bound] = [Math.min(...known.map(valueOf)), Math.max(...known.map((one) => one.lower_bound))];
    return { ...search, samples: [...search.samples, { value, bound, seconds: (performance.now() - began) / 1000 }] };
  });
  const offer = (/** @type {Route} */ route) => {
    change((search, plan) => {
      const worse = search.fresh && search.route && route.status !== "optimal" && valueOf(search.route) < valueOf(route);
      return worse ? search : { ...search, ...having(renamed(route, sent.plan.problem, plan.problem), plan) };
    });
    // During a drag, the route of a moment ago is drawn faintly.
    const { search } = state;
    if (search.state === "searching" && !search.fresh && openings === state.openings) update({ search: { ...search, ...having(route, sent.plan), fresh: false } });
  };
  try {
    const result = await withMaps(sent.plan.site, (maps) =>
      solve({ ...maps, ...posed(sent.plan.problem) }, timeLimit, signal, {
        async warn(all) {
          const warnings = await withoutOwnWarnings(all);
          change((search) => ({ ...search, warnings }));
        },
        hear({ progress, route }) {
          if (progress) sample(progress);
          if (route) offer(route);
        },
      }),
    );
    if ("reason" in result) {
      const { status: outcome, reason, unserved = [], warnings = [] } = result;
      return change((search) => ended(search.fresh ? search : { ...search, state: outcome, reason, unserved, warnings: [...search.warnings, ...warnings] }));
    }
    offer(result);
    sample(result);
    change(ended);
  } catch (error) {
    change((search) => ended({ ...search, state: "failed", reason: messageOf(error), interrupted: error instanceof Outage }));
    if (error instanceof Outage && (await serverIsBack(signal))) update({ reconnections: state.reconnections + 1 });
  }
}

const restart = restartable(searchForRoute);

/** Searches for a plan's route. One that is known already stands until a better one comes. @param {Plan} plan @param {Search} known */
function begin(plan, known) {
  const { route, trips } = known;
  if (lacksStart(plan.problem)) {
    const reason = plan.site.width > 0 ? "Click the map to place the start, and then the stops." : "";
    update({ search: { ...NO_SEARCH, plan, reason }, playhead: null });
  } else {
    update({ search: { ...NO_SEARCH, plan, sent: { plan }, state: "searching", route, trips, fresh: known.plan === plan && known.fresh }, playhead: null });
  }
  restart();
}

function followPlan() {
  const { plan, search } = state;
  if (search.plan === plan) return;
  releaseUploads(plan.site);
  if (search.plan && search.route && search.fresh && differOnlyInNames(search.plan, plan)) {
    return setSearch({ ...search, plan, ...having(renamed(search.route, search.plan.problem, plan.problem), plan) });
  }
  const known = remembered.get(plan);
  if (!known || known.state === "searching" || known.interrupted) return begin(plan, known ?? search);
  update({ search: { ...known, sent: null }, playhead: null });
  restart();
}

export function startSolver() {
  watch(["plan", "openings"], followPlan);
  watch(["timeLimit"], () => state.search.state !== "optimal" && begin(state.plan, state.search));
  watch(["reconnections"], () => state.search.interrupted && begin(state.plan, state.search));
  addEventListener("pagehide", () => releaseUploads(null));
}
