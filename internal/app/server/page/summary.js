// @ts-check
// The result's headline, and the chart in which the route's cost and the bound close in on each other.

import { counted, find, formatted, onClick, setText } from "./dom.js";
import { haltSearch } from "./solver.js";
import { state, watch } from "./state.js";

/** @type {Record<Search["state"], string>} */
const STATUSES = {
  idle: "No start yet",
  searching: "Searching…",
  optimal: "Proven shortest",
  feasible: "Best found",
  infeasible: "No route",
  timeout: "Out of time",
  failed: "Cannot solve",
};

/** Keeps a bound true in print. @param {number} bound */
const roundedDown = (bound) => Math.floor(bound * 100 * (1 + 1e-15)) / 100;

/** Rounds up, so that a gap that is not closed never shows as 0. @param {number} gap */
const percent = (gap) => `${formatted(Math.ceil(gap * 1e4) / 100)}%`;

function showHeadline() {
  const { state: status, reason, route, fresh, samples } = state.search;
  const { floor, problem } = state.plan;
  const latest = samples.at(-1);
  const best = latest ?? route;
  find("#summary", HTMLElement).dataset.state = status;
  setText("#status", floor.width ? STATUSES[status] : "Loading…");
  setText("#cost", best ? formatted(best.cost) : "–");
  const priced = Object.values(problem.costs ?? {}).some((cost) => cost > 1);
  setText("#unit", !best ? "" : priced ? "in cost" : floor.frame ? "metres" : "cells");
  setText("#reason", reason);
  const facts = route ? [counted(route.visits.length, "stop"), route.skipped.length && `${formatted(route.skipped.length)} unreachable`, counted(route.turns, "turn")] : [];
  setText("#facts", [...facts, route && latest && latest.seconds >= 1 && `${formatted(latest.seconds, 1)} s`].filter(Boolean).join(" · "));
  setText("#bound", best ? `Lower bound ${formatted(best.gap > 0 ? roundedDown(best.lower_bound) : best.lower_bound)}` : "");
  setText("#gap", best ? `Gap ${percent(best.gap)}` : "");
  find("#halt", HTMLElement).hidden = status !== "searching" || !fresh;
  for (const part of document.querySelectorAll("#course, #proof")) part.toggleAttribute("hidden", Boolean(reason));
}

/** Heights go by the square root of the distance from the final cost, since most of a gap closes in the first moments. */
function showChart() {
  const [width, height, margin] = [300, 44, 4];
  const { samples, fresh, state: status } = state.search;
  const [first, last] = [samples.at(0), samples.at(-1)];
  // A search that has only begun leaves the chart at its size, so that a drag does not make the panel jump.
  const chart = find("#chart", SVGElement);
  if (status !== "searching") chart.classList.toggle("flat", samples.length < 3);
  else if (fresh) chart.classList.remove("flat");
  if (!first || !last) return;
  const middle = (last.cost + last.lower_bound) / 2;
  const span = samples.reduce((most, { cost, lower_bound, gap }) => (gap < 0.1 ? Math.max(most, cost - middle, middle - lower_bound) : most), last.cost - middle) || 1;
  const heightOf = (/** @type {number} */ value) => height / 2 - Math.sign(value - middle) * Math.sqrt(Math.abs(value - middle) / span) * (height / 2 - margin);
  const stairs = (/** @type {"cost" | "lower_bound"} */ key) =>
    samples.flatMap((sample, i) => {
      const until = i + 1 < samples.length ? samples[i + 1].seconds : Infinity;
      const across = (/** @type {number} */ seconds) => Math.min(width, (0.96 * width * (seconds - first.seconds)) / (last.seconds - first.seconds || 1));
      return [sample.seconds, until].map((seconds) => `${across(seconds)},${Math.max(-height, Math.min(2 * height, heightOf(sample[key])))}`);
    });
  const [costs, bounds] = [stairs("cost"), stairs("lower_bound")];
  find("#chart-cost", SVGPathElement).setAttribute("d", `M${costs.join(" ")}`);
  find("#chart-bound", SVGPathElement).setAttribute("d", `M${bounds.join(" ")}`);
  find("#chart-gap", SVGPathElement).setAttribute("d", `M${[...costs, ...bounds.reverse()].join(" ")}z`);
}

export function startSummary() {
  watch(["search"], showHeadline);
  watch(["search"], showChart);
  onClick("#halt", haltSearch);
}
