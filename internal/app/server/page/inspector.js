// @ts-check
// The form for the selected stop, start or end.

import { find, onClick } from "./dom.js";
import { editStop, moveMarker, pointOf, removeMarker, stopOf } from "./places.js";
import { editProblem, state, watch } from "./state.js";

const form = find("#inspector", HTMLFormElement);
const [title, x, y, within] = ["title", "x", "y", "within"].map((name) => find(`[name=${name}]`, HTMLInputElement, form));
const after = find("[name=after]", HTMLSelectElement, form);

/** The marker that the fields show. A field may report its change after another is selected. @type {Handle | null} */
let shown = null;

/** @param {Stop} stop */
const predecessorsOf = (stop) => (state.plan.problem.before ?? []).filter((pair) => pair[1] === stop.name).map((pair) => pair[0]);

function show() {
  if (shown !== state.selected && document.activeElement instanceof HTMLElement && form.contains(document.activeElement)) document.activeElement.blur();
  shown = state.selected;
  const [point, stop] = [shown && pointOf(shown), stopOf(shown)];
  form.hidden = !point;
  if (!point) return;
  for (const label of form.querySelectorAll("label")) label.hidden = !stop && label.hasAttribute("data-for-stop");
  [x.valueAsNumber, y.valueAsNumber] = point;
  x.step = y.step = state.plan.floor.frame ? "any" : "1";
  if (!stop) return;
  title.value = stop.name;
  title.setCustomValidity("");
  within.value = String(stop.within ?? "");
  within.disabled = Boolean(stop.any_of);
  showPredecessors(stop);
}

/** An option's value is a stop's index. Several rules, as a file may give, show as one option. @param {Stop} stop */
function showPredecessors(stop) {
  const names = predecessorsOf(stop);
  after.replaceChildren(new Option("Any stop, or none", ""));
  if (names.length > 1) after.append(new Option(names.join(", "), "several", true, true));
  state.plan.problem.stops.forEach(({ name }, index) => {
    if (name !== stop.name) after.append(new Option(name, String(index), false, names.length === 1 && names[0] === name));
  });
}

/** @param {Event} event */
function apply({ target }) {
  const { stops, before = [] } = state.plan.problem;
  const [handle, stop] = [shown, stopOf(shown)];
  if (target === title) {
    const clashes = stops.some((other) => other !== stop && other.name === title.value);
    title.setCustomValidity(clashes ? "Another stop has this name." : title.value ? "" : "A stop needs a name.");
  }
  if (!handle || (target instanceof HTMLInputElement && !target.reportValidity())) return;
  if ((target === x || target === y) && x.validity.valid && y.validity.valid) moveMarker(handle, [x.valueAsNumber, y.valueAsNumber]);
  if (handle.kind !== "stop" || !stop) return;
  if (target === title) editStop(handle.index, { name: title.value });
  if (target === within) editStop(handle.index, { within: within.valueAsNumber || undefined });
  if (target === after && after.value !== "several") {
    const rules = before.filter((pair) => pair[1] !== stop.name);
    if (after.value) rules.push([stops[Number(after.value)].name, stop.name]);
    editProblem({ before: rules.length ? rules : undefined });
  }
}

export function startInspector() {
  watch(["selected", "plan"], show);
  form.addEventListener("change", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  onClick("#remove", () => {
    if (shown) removeMarker(shown);
    find("#tab-stops", HTMLElement).focus({ preventScroll: true });
  });
}
