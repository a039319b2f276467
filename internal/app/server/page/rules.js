// @ts-check
// The forms for the problem's rules and its fleet. Most of their fields have the names of the problem's.

import { find, notify, setText } from "./dom.js";
import { onChange, readField, showField } from "./fields.js";
import { overruled, posed, vehiclesOf } from "./problem.js";
import { editProblem, state, update, watch } from "./state.js";
import { fieldTitle } from "./wording.js";

const forms = ["#rules", "#fleet"].map((id) => find(id, HTMLFormElement));
const inputs = forms.flatMap((form) => [...form.querySelectorAll("input")]);
const input = (/** @type {string} */ name) => find(`:is(#rules, #fleet) [name=${name}]`, HTMLInputElement);
const select = (/** @type {string} */ name) => find(`:is(#rules, #fleet) [name=${name}]`, HTMLSelectElement);

/** Besides those that have an input. */
const CONTROLLED = ["start", "end", "return", "stops", "before", "moves", "any_angle", "corners", "costs", "unknown", "objective", "depots", "links"];

function show() {
  const { site, problem } = state.plan;
  const [asked, off, listed] = [posed(problem), overruled(problem), vehiclesOf(problem)];
  const count = listed.reduce((sum, vehicle) => sum + (vehicle.count ?? 1), 0);
  for (const field of inputs) {
    showField(field, listed.length ? { ...asked, vehicles: count } : asked);
    field.disabled = off.includes(field.name);
  }
  select("finish").value = problem.return ? "return" : problem.end ? "end" : "open";
  select("moves").value = problem.any_angle ? "any" : String(problem.moves);
  select("corners").value = asked.corners ?? "strict";
  select("unknown").value = problem.unknown ?? "blocked";
  select("objective").value = problem.objective ?? "total";
  select("corners").disabled = input("diagonal_cost").disabled = select("moves").value !== "8";
  input("vehicles").disabled = listed.length > 1;
  setText("#listed-vehicles", listed.length ? "The file lists the vehicles. What it gives one of them beats the fields here." : "");
  for (const unit of document.querySelectorAll("[data-unit]")) unit.textContent = site.inMetres ? "(m)" : "(cells)";
  const others = Object.entries(asked).filter(([field, value]) => value !== undefined && !CONTROLLED.includes(field) && !inputs.some(({ name }) => name === field));
  setText("#other-fields", others.length ? `These apply too, as the file gave them: ${others.map(([field]) => fieldTitle(field)).join(", ")}.` : "");
}

/** @param {string} finish */
function setFinish(finish) {
  if (finish !== "end") return editProblem({ return: finish === "return" || undefined, end: undefined });
  update({ tool: "end" });
  notify("Click the map where the route ends.");
  show();
}

/** A field that is left at its default is left out of the problem. @param {HTMLInputElement | HTMLSelectElement} target */
function apply(target) {
  const { problem } = state.plan;
  const { name, value } = target;
  if (target instanceof HTMLInputElement) {
    const [changes, [listed]] = [readField(target, problem), vehiclesOf(problem)];
    if (changes) editProblem(name === "vehicles" && listed ? { vehicles: [{ ...listed, count: target.valueAsNumber || 1 }] } : changes);
  } else if (name === "finish") setFinish(value);
  else if (name === "time_limit") update({ timeLimit: value });
  else if (name === "moves") editProblem(value === "any" ? { any_angle: true } : { moves: Number(value), any_angle: undefined });
  else editProblem({ [name]: target.selectedIndex ? value : undefined });
}

export function startRules() {
  watch(["plan"], show);
  for (const form of forms) onChange(form, apply);
}
