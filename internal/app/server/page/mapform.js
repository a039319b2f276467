// @ts-check
// The form for the map itself: its floors, their masks, and what its ground costs.

import { fit } from "./camera.js";
import { find, make, notify, onClick, report } from "./dom.js";
import { onChange } from "./fields.js";
import { Floor } from "./floor.js";
import { MASK_KINDS } from "./mapfiles.js";
import { sampleMask } from "./masks.js";
import { addDocuments, floorOf } from "./menu.js";
import { pickFiles } from "./picker.js";
import { withPlaces } from "./problem.js";
import { Site } from "./site.js";
import { editPlan, editProblem, replacePlan, state, update, watch } from "./state.js";

const form = find("#map", HTMLFormElement);
const [floorList, costList] = ["#floors", "#costs"].map((id) => find(id, HTMLElement));

/** Fields are added and removed, never made anew, so that one in use keeps the focus. @param {Element} list @param {number} count @param {() => Node} build */
function resize(list, count, build) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(build());
  return [...list.children];
}

function showFloors() {
  const { site } = state.plan;
  const template = find("#floor-fields", HTMLTemplateElement).content;
  resize(floorList, site.floors.length, () => document.importNode(template, true)).forEach((fields, index) => {
    const floor = site.floors[index];
    const name = Object.assign(find("[name=floor_name]", HTMLInputElement, fields), { value: floor.name, placeholder: `Floor ${index}` });
    name.parentElement?.toggleAttribute("hidden", !site.building);
    for (const kind of MASK_KINDS) {
      const maps = kind === "keepout" ? state.otherMaps : [];
      const chosen = maps.find(({ id }) => id === floor.keepoutFrom)?.id ?? (floor[kind] ? "own" : "");
      const menu = find(`[name=${kind}]`, HTMLSelectElement, fields);
      const own = chosen === "own" ? [new Option("As on the map", "own")] : [];
      menu.replaceChildren(new Option("None", ""), ...own, ...maps.map(({ id, title }) => new Option(title, id)), new Option("Open a file…", "file"));
      menu.value = chosen;
      menu.parentElement?.toggleAttribute("hidden", kind === "speed_mask" && !site.inMetres);
    }
  });
  find("#remove-floor", HTMLElement).hidden = site.floors.length < 2;
}

function showCosts() {
  const { site, problem } = state.plan;
  const symbols = site.pricedSymbols();
  const field = () => Object.assign(make("input"), { type: "number", name: "cost", min: "0.01", max: "1000000", step: "0.01", required: true });
  resize(costList, symbols.length, () => make("label", "", make("span"), field())).forEach((label, index) => {
    find("span", HTMLElement, label).textContent = `Cost of “${symbols[index]}”`;
    Object.assign(find("input", HTMLInputElement, label), { title: symbols[index], value: String(problem.costs?.[symbols[index]] ?? 1) });
  });
  find("#slowdown", HTMLElement).hidden = !site.inMetres;
  find("#no-costs", HTMLElement).hidden = site.inMetres || symbols.length > 0;
}

/** @param {number} index @param {Partial<Floor>} changes @param {string[]} warnings */
function editFloor(index, changes, warnings = []) {
  const { site } = state.plan;
  editPlan({ site: site.with(index, site.floors[index].with(changes)), warnings: [...state.plan.warnings, ...warnings] });
}

/** @param {number} index @param {MaskKind} kind @param {Floor} mask @param {string} from The mask's entry in the menu. @param {string[]} warnings */
function layMask(index, kind, mask, from, warnings = []) {
  const layer = sampleMask(state.plan.site.floors[index], mask, kind);
  const miss = kind === "keepout"
    ? "the keep-out mask blocks nothing: none of its walls lies on the map; check its origin and resolution"
    : "the speed mask slows nothing: none of its values from 1 to 99 lies on the map; check its mode, origin and resolution";
  editFloor(index, kind === "keepout" ? { keepout: layer, keepoutFrom: from } : { speed_mask: layer }, layer ? warnings : [...warnings, miss]);
}

/** @param {number} index @param {MaskKind} kind @param {string} choice */
async function chooseMask(index, kind, choice) {
  const { openings } = state;
  if (!choice) return editFloor(index, kind === "keepout" ? { keepout: null, keepoutFrom: "" } : { speed_mask: null });
  if (choice !== "file") {
    const mask = await floorOf(choice);
    return openings === state.openings ? layMask(index, kind, mask, choice) : undefined;
  }
  pickFiles(kind === "keepout" ? "" : kind, async ({ documents: [opened] }) => {
    if (!opened) throw new Error("That file lists stops, and is no mask.");
    const [from = ""] = kind === "keepout" ? await addDocuments([opened], { show: false }) : [];
    layMask(index, kind, Floor.fromCells(opened.floors[0]), from, opened.warnings);
  });
}

/** @param {number} index @param {HTMLInputElement} field */
function renameFloor(index, field) {
  const clashes = field.value && state.plan.site.floors.some(({ name }, other) => other !== index && name === field.value);
  field.setCustomValidity(clashes ? "Another floor has this name." : "");
  if (field.checkValidity()) editFloor(index, { name: field.value });
}

/** @param {Floor[]} floors */
function setFloors(floors) {
  const { site, problem } = state.plan;
  let stranded = false;
  const placed = withPlaces(problem, ([x, y, floor = 0]) => {
    stranded ||= floor >= floors.length;
    return floors.length > 1 ? [x, y, floor] : [x, y];
  });
  if (stranded) return notify(`Remove the stops and links on ${site.floorTitle(floors.length)} first.`);
  replacePlan({ site: new Site(site.name, floors), problem: placed });
  fit(true);
}

/** A new floor has the walls of the one below. */
function addFloor() {
  const { floors } = state.plan.site;
  setFloors([...floors, floors[floors.length - 1].with({ name: "", keepout: null, keepoutFrom: "", speed_mask: null })]);
  update({ tool: "link" });
}

/** @param {HTMLInputElement | HTMLSelectElement} target */
function apply(target) {
  const index = [...floorList.children].findIndex((fields) => fields.contains(target));
  if (target instanceof HTMLSelectElement) chooseMask(index, /** @type {MaskKind} */ (target.name), target.value).catch(report).finally(showFloors);
  else if (target.name === "floor_name") renameFloor(index, target);
  else if (!target.checkValidity()) return;
  else if (target.name === "slowdown") update({ slowdown: target.valueAsNumber });
  else editProblem({ costs: { ...state.plan.problem.costs, [target.title]: target.valueAsNumber } });
}

export function startMapForm() {
  watch(["plan", "otherMaps"], showFloors);
  watch(["plan"], showCosts);
  find("[name=slowdown]", HTMLInputElement).valueAsNumber = state.slowdown;
  onChange(form, apply);
  onClick("#add-floor", addFloor);
  onClick("#remove-floor", () => setFloors(state.plan.site.floors.slice(0, -1)));
}
