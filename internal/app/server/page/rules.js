// @ts-check
// The form for the problem's rules. Most of its fields have the names of the problem's.

import { find, make, notify } from "./dom.js";
import { editPlan, editProblem, state, update, watch } from "./state.js";

const FLAGS = /** @type {const} */ (["ordered", "skip_unreachable", "fewest_turns"]);
const NUMBERS = /** @type {const} */ (["diagonal_cost", "radius", "snap"]);

const form = find("#rules", HTMLFormElement);
const input = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);
const select = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLSelectElement, form);

function show() {
  const { floor, problem } = state.plan;
  for (const name of FLAGS) input(name).checked = problem[name] ?? false;
  for (const name of NUMBERS) input(name).value = String(problem[name] ?? "");
  select("finish").value = problem.return ? "return" : problem.end ? "end" : "open";
  select("moves").value = String(problem.moves);
  select("corners").value = problem.corners ?? "strict";
  select("unknown").value = problem.unknown ?? "blocked";
  select("corners").disabled = input("diagonal_cost").disabled = problem.moves !== 8;
  for (const unit of form.querySelectorAll("[data-unit]")) unit.textContent = floor.frame ? "(m)" : "(cells)";
  showCosts();
  showMasks();
}

/** The fields are made anew only for other terrains, so that one in use keeps the focus. */
function showCosts() {
  const { floor, problem } = state.plan;
  const [box, symbols] = [find("#costs", HTMLElement), floor.pricedSymbols()];
  if (box.dataset.symbols !== symbols.join("")) {
    box.dataset.symbols = symbols.join("");
    const fieldFor = (/** @type {string} */ symbol) => Object.assign(make("input"), { type: "number", name: "cost", title: symbol, min: "1", max: "1000000", required: true });
    box.replaceChildren(...symbols.map((symbol) => make("label", "", `Cost of “${symbol}”`, fieldFor(symbol))));
  }
  for (const field of box.querySelectorAll("input")) field.value = String(problem.costs?.[field.title] ?? 1);
}

/** A mask must be in the map's units. An option's value indexes state.floors. */
function showMasks() {
  const { floor, mask } = state.plan;
  const options = state.floors.flatMap((other, index) => {
    const fits = other === mask || (other.name !== floor.name && !other.frame === !floor.frame);
    return fits ? [new Option(other.name, String(index), false, other === mask)] : [];
  });
  select("keepout").replaceChildren(new Option(options.length ? "None" : "Open a mask first", ""), ...options);
  select("keepout").disabled = !options.length;
}

/** @param {string} finish */
function setFinish(finish) {
  if (finish !== "end") return editProblem({ return: finish === "return" || undefined, end: undefined });
  update({ tool: "end" });
  notify("Click the map where the route ends.");
  show();
}

/** A field that is left at its default is left out of the problem. @param {Event} event */
function apply({ target }) {
  if (target instanceof HTMLInputElement && target.reportValidity()) {
    if (target.name === "cost") editProblem({ costs: { ...state.plan.problem.costs, [target.title]: target.valueAsNumber } });
    else editProblem({ [target.name]: (target.type === "checkbox" ? target.checked : target.valueAsNumber) || undefined });
  }
  if (!(target instanceof HTMLSelectElement)) return;
  const { name, value } = target;
  if (name === "finish") setFinish(value);
  else if (name === "time_limit") update({ timeLimit: value });
  else if (name === "keepout") editPlan({ mask: value ? state.floors[Number(value)] : null });
  else if (name === "moves") editProblem({ moves: Number(value) });
  else editProblem({ [name]: target.selectedIndex ? value : undefined });
}

export function startRules() {
  watch(["plan", "floors"], show);
  form.addEventListener("change", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
}
