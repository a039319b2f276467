// @ts-check
// Keeps the shading of the cells where the traveller has no room in step with the plan.

import { getCells } from "./api.js";
import { expandRuns } from "./floor.js";
import { hostedFields, withMaps } from "./hosting.js";
import { restartable } from "./restartable.js";
import { state, update, watch } from "./state.js";

/** @param {Plan} plan */
const inputsOf = ({ site, problem }) => [site, problem.radius, problem.size, problem.unknown, problem.blocked];

/** @param {Plan} a @param {Plan} b */
const shadeAlike = (a, b) => inputsOf(a).every((input, i) => input === inputsOf(b)[i]);

/** @param {Plan} plan @param {AbortSignal} signal */
async function findTooNear({ site, problem: { radius, size = 1, unknown, blocked = [] } }, signal) {
  const layers = [];
  for (const [index, floor] of radius || size > 1 ? site.floors.entries() : []) {
    const own = blocked.filter((place) => (place[2] ?? 0) === index).map(([x, y]) => /** @type {Place} */ ([x, y]));
    const cells = await getCells({ ...(await hostedFields(floor)), radius, size, unknown, blocked: own }, signal);
    const shades = cells.kinds.map((kind) => Number(kind.blocked_by === "radius" || kind.blocked_by === "size"));
    layers.push(expandRuns(cells, shades, new Uint8Array(floor.terrain.length)));
  }
  return layers;
}

/** @param {AbortSignal} signal */
async function shade(signal) {
  const { plan, openings } = state;
  const wanted = plan.problem.radius || plan.problem.size;
  // A failure needs no message here, since the search meets the same one.
  const tooNear = wanted ? await withMaps(plan.site, () => findTooNear(plan, signal)).catch(() => []) : [];
  if (!signal.aborted && openings === state.openings && shadeAlike(plan, state.plan)) update({ tooNear });
}

export function startShading() {
  const restart = restartable(shade);
  let shaded = state.plan;
  watch(["plan"], () => {
    if (!shadeAlike(shaded, state.plan)) restart();
    shaded = state.plan;
  });
  watch(["openings", "reconnections"], restart);
}
