// @ts-check
// The result's headline, and the chart in which the route's cost and the bound close in on each other.

import { counted, find, formatted, make, onClick, setText, spelledTime } from "./dom.js";
import { posed, usesClock } from "./problem.js";
import { haltSearch, valueOf } from "./solver.js";
import { state, update, watch } from "./state.js";
import { inPlainWords } from "./wording.js";

/** @type {Record<Search["state"] | "empty" | "unserved" | "drawing", string>} */
const STATUSES = {
  idle: "No start yet",
  empty: "No stops yet",
  drawing: "Drawing…",
  searching: "Searching…",
  optimal: "Proven shortest",
  feasible: "Best found",
  unserved: "No stop served",
  infeasible: "No route",
  timeout: "Out of time",
  failed: "Cannot solve",
};

/** Keeps a bound true in print. @param {number} bound */
const roundedDown = (bound) => Math.floor(bound * 100 * (1 + 1e-15)) / 100;

/** Rounds up, so that a gap that is not closed never shows as 0. @param {number} gap */
const percent = (gap) => `${formatted(Math.ceil(gap * 1e4) / 100)}%`;

/** @param {Trip[]} trips */
const servedBy = (trips) => trips.reduce((sum, { visits }) => sum + visits.filter(({ stop }) => stop !== undefined).length, 0);

/** A route that does nothing is no success, however well it is proven. @returns {keyof typeof STATUSES} */
function statusOf() {
  const { plan, sketch, search: { state: status, route, trips } } = state;
  if (sketch) return "drawing";
  if (!route || status === "searching" || servedBy(trips) || plan.problem.cover) return status;
  return route.skipped.length ? "unserved" : plan.problem.end ? status : "empty";
}

/** Why there is no route, or why it leaves stops out. */
function reasonOf() {
  const { plan, search: { reason, route, fresh, interrupted } } = state;
  if (interrupted) return `The server does not answer. ${route ? "This is the best route so far, and the" : "The"} search goes on when it is back.`;
  const [first, ...others] = (fresh && route?.skipped) || [];
  return inPlainWords(reason || (first ? first.reason + (others.length ? `. The list has ${counted(others.length, "more such stop")}.` : "") : ""), plan);
}

/** @param {Route} route */
function factsOf(route) {
  const { plan: { problem }, search: { trips, samples } } = state;
  const seconds = samples.at(-1)?.seconds ?? 0;
  return [
    route.covered === undefined ? counted(servedBy(trips), "stop") : `${formatted(Math.floor(route.covered * 1e3 + 1e-6) / 10)}% covered`,
    route.skipped.length && `${formatted(route.skipped.length)} left out`,
    route.routes ? counted(route.routes.length, "vehicle") : counted(route.turns, "turn"),
    valueOf(route) !== route.cost && `travel ${formatted(route.cost)}`,
    route.finish && problem.objective !== "longest" && usesClock(problem) && `done at ${spelledTime(route.finish, true)}`,
    seconds >= 1 && `${formatted(seconds, 1)} s`,
  ].filter(Boolean).join(" · ");
}

/** What the headline's number is. @param {Route | null} route */
function unitOf(route) {
  const { site, problem } = state.plan;
  const { objective, costs = {}, turn_cost: turnCost, wall_cost: wallCost, links } = posed(problem);
  const priced = Object.values(costs).some((cost) => cost !== 1) || turnCost || wallCost || links || site.floors.some((floor) => floor.speed_mask);
  if (objective === "longest") return "last finish";
  return route && valueOf(route) !== route.cost ? "in all" : priced ? "in cost" : site.inMetres ? "metres" : "cells";
}

function showHeadline() {
  const { plan: { site, problem }, search: { route, fresh, samples } } = state;
  const [status, unit] = [statusOf(), unitOf(route)];
  const best = status === "unserved" ? undefined : (samples.at(-1) ?? (route && { value: valueOf(route), bound: route.lower_bound }));
  const gap = best && status !== "optimal" && best.value > best.bound ? 1 - best.bound / best.value : 0;
  const onClock = unit === "last finish" && usesClock(problem);
  const spelled = (/** @type {number} */ value) => spelledTime(value, onClock);
  find("#summary", HTMLElement).dataset.state = status;
  setText("#status", site.width <= 0 ? "Loading…" : status === "optimal" && ["last finish", "in all"].includes(unit) ? "Proven best" : STATUSES[status]);
  setText("#cost", best ? spelled(best.value) : "–");
  setText("#unit", best ? unit : "");
  setText("#reason", reasonOf());
  setText("#facts", route ? factsOf(route) : "");
  setText("#bound", best ? `Lower bound ${spelled(!gap ? best.bound : onClock ? Math.floor(best.bound) : roundedDown(best.bound))}` : "");
  setText("#gap", best ? `Gap ${percent(gap)}` : "");
  find("#halt", HTMLElement).hidden = status !== "searching" || !fresh;
  for (const part of document.querySelectorAll("#course, #proof")) part.toggleAttribute("hidden", !best && status !== "searching");
}

/** @param {NonNullable<Remarks["snapped"]>[number]} snap */
function snapNote({ what, name, from, to }) {
  const { site } = state.plan;
  const subject = ["stop", "depot"].includes(what) ? `${what} ${JSON.stringify(name)}` : `the ${what}${name ? ` of vehicle ${JSON.stringify(name)}` : ""}`;
  return `${subject} cannot be used at ${site.spell(from)}, and was moved to ${site.spell(to)}`;
}

/** Those of the last search stay until the next has its own, so that a drag does not make the panel jump. */
let searchWarnings = /** @type {string[]} */ ([]);

function showWarnings() {
  const { plan, search: { state: status, warnings, route, fresh } } = state;
  if (status !== "searching" || fresh || !route) searchWarnings = [...warnings, ...(route?.warnings ?? []), ...(route?.snapped ?? []).map(snapNote)];
  const texts = new Set([...plan.warnings.map((text) => (searchWarnings.includes(text) ? "" : inPlainWords(text))), ...searchWarnings.map((text) => inPlainWords(text, plan))]);
  texts.delete("");
  const list = find("#warnings ul", HTMLElement);
  if (list.textContent !== [...texts].join("")) list.replaceChildren(...[...texts].map((text) => make("li", "", text)));
  find("#warnings", HTMLElement).hidden = !texts.size;
  find("#dismiss", HTMLElement).hidden = !plan.warnings.length;
}

/** Heights go by the square root of the distance from the final cost, since most of a gap closes in the first moments. */
function showChart() {
  const [width, height, margin] = [300, 44, 4];
  const { samples, fresh, state: status } = state.search;
  const [first, last] = [samples.at(0), samples.at(-1)];
  // A search that has only begun leaves the chart at its size, so that a drag does not make the panel jump.
  const chart = find("#chart", SVGElement);
  if (status !== "searching") chart.classList.toggle("flat", samples.length < 4);
  else if (fresh) chart.classList.remove("flat");
  if (!first || !last) return;
  const middle = (last.value + last.bound) / 2;
  const span = samples.reduce((most, { value, bound }) => (bound > 0.9 * value ? Math.max(most, value - middle, middle - bound) : most), last.value - middle) || 1;
  const heightOf = (/** @type {number} */ value) => height / 2 - Math.sign(value - middle) * Math.sqrt(Math.abs(value - middle) / span) * (height / 2 - margin);
  const stairs = (/** @type {"value" | "bound"} */ key) =>
    samples.flatMap((sample, i) => {
      const until = i + 1 < samples.length ? samples[i + 1].seconds : Infinity;
      const across = (/** @type {number} */ seconds) => Math.min(width, (0.96 * width * (seconds - first.seconds)) / (last.seconds - first.seconds || 1));
      return [sample.seconds, until].map((seconds) => `${across(seconds)},${Math.max(-height, Math.min(2 * height, heightOf(sample[key])))}`);
    });
  const [costs, bounds] = [stairs("value"), stairs("bound")];
  find("#chart-cost", SVGPathElement).setAttribute("d", `M${costs.join(" ")}`);
  find("#chart-bound", SVGPathElement).setAttribute("d", `M${bounds.join(" ")}`);
  find("#chart-gap", SVGPathElement).setAttribute("d", `M${[...costs, ...bounds.reverse()].join(" ")}z`);
}

export function startSummary() {
  watch(["search", "sketch"], showHeadline);
  watch(["search"], showWarnings);
  onClick("#dismiss", () => update({ plan: { ...state.plan, warnings: [] } }));
  watch(["search"], showChart);
  onClick("#halt", haltSearch);
}
