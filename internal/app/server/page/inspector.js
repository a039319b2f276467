// @ts-check
// The form for the selected marker.

import { badgeOf } from "./badges.js";
import { find, onClick, setText } from "./dom.js";
import { onChange, readField, showField } from "./fields.js";
import { editOwner, markerOf, moveMarker, ownerOf, removeMarker, stopOf } from "./places.js";
import { followersOf, orNone } from "./problem.js";
import { editProblem, state, watch } from "./state.js";
import { inPlainWords } from "./wording.js";

const form = find("#inspector", HTMLFormElement);
const [title, x, y, within] = ["title", "x", "y", "within"].map((name) => find(`[name=${name}]`, HTMLInputElement, form));
const [after, floor] = ["after", "floor"].map((name) => find(`[name=${name}]`, HTMLSelectElement, form));
const ownFields = [...form.querySelectorAll("input")].filter((input) => ![title, x, y].includes(input));

/** The marker that the fields show. A field may report its change after another is selected. @type {Handle | null} */
let shown = null;

function show() {
  if (shown !== state.selected && document.activeElement instanceof HTMLElement && form.contains(document.activeElement)) document.activeElement.blur();
  const marker = markerOf((shown = state.selected));
  form.hidden = !marker;
  if (!marker) return;
  const { site } = state.plan;
  const [owner, stop] = [ownerOf(marker.handle) ?? {}, stopOf(shown)];
  for (const part of form.querySelectorAll("[data-for]")) part.toggleAttribute("hidden", !part.matches(`[data-for~=${marker.handle.kind}]`));
  for (const input of ownFields) showField(input, owner);
  showField(title, { title: "name" in owner ? owner.name : "" });
  showField(x, { x: marker.place[0] });
  showField(y, { y: marker.place[1] });
  x.step = y.step = site.inMetres ? "any" : "1";
  floor.replaceChildren(...site.floors.map((_, index) => new Option(site.floorTitle(index), String(index), false, index === marker.place[2])));
  floor.parentElement?.toggleAttribute("hidden", !site.building);
  within.disabled = Boolean(stop?.any_of);
  if (stop) showPredecessors(stop);
}

/**
 * Offers the stops that can come first without making a cycle. An option's value is a stop's index.
 * Several rules, as a file may give, show as one option.
 * @param {Stop} stop
 */
function showPredecessors(stop) {
  const { problem } = state.plan;
  const names = (problem.before ?? []).filter((pair) => pair[1] === stop.name).map((pair) => pair[0]);
  const followers = followersOf(problem, stop.name);
  after.replaceChildren(new Option("Any stop, or none", ""));
  if (names.length > 1) after.append(new Option(names.join(", "), "several", true, true));
  problem.stops.forEach(({ name }, index) => {
    const chosen = names.length === 1 && names[0] === name;
    if (chosen || !followers.has(name)) after.append(new Option(name, String(index), false, chosen));
  });
}

/** @param {Handle} handle */
function rename(handle) {
  const { stops, depots = [] } = state.plan.problem;
  const clashes = (handle.kind === "stop" ? stops : depots).some(({ name }, index) => index !== handle.index && name === title.value);
  title.setCustomValidity(clashes ? `Another ${handle.kind} has this name.` : title.value || handle.kind !== "stop" ? "" : "A stop needs a name.");
  if (title.checkValidity()) editOwner(handle, { name: title.value || undefined });
}

/** @param {Handle} handle @param {HTMLInputElement | HTMLSelectElement} changed */
function move(handle, changed) {
  const { site } = state.plan;
  /** @type {Place} */
  const place = site.building ? [x.valueAsNumber, y.valueAsNumber, Number(floor.value)] : [x.valueAsNumber, y.valueAsNumber];
  if (changed.checkValidity() && x.validity.valid && y.validity.valid) moveMarker(handle, place);
}

/** @param {HTMLInputElement | HTMLSelectElement} target */
function apply(target) {
  const { stops, before = [] } = state.plan.problem;
  const [handle, stop] = [shown, stopOf(shown)];
  if (!handle) return;
  if (target === title) return rename(handle);
  if (target === x || target === y || target === floor) return move(handle, target);
  if (target instanceof HTMLInputElement) {
    const changes = readField(target, ownerOf(handle) ?? {});
    if (changes) editOwner(handle, changes);
  } else if (stop && after.value !== "several") {
    const rules = before.filter((pair) => pair[1] !== stop.name);
    if (after.value) rules.push([stops[Number(after.value)].name, stop.name]);
    editProblem({ before: orNone(rules) });
  }
}

export function startInspector() {
  watch(["selected", "plan"], show);
  watch(["selected", "search"], () => setText("#why", inPlainWords((state.selected && badgeOf(state.selected).reason) || "", state.plan)));
  onChange(form, apply);
  onClick("#remove", () => {
    if (shown) removeMarker(shown);
    find("#tab-stops", HTMLElement).focus({ preventScroll: true });
  });
}
