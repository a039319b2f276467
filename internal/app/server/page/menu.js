// @ts-check
// Choosing what to plan on: the menu of maps, the file picker, and files dropped on the page.

import { listMaps } from "./api.js";
import { fit } from "./camera.js";
import { find, make, notify, onClick, report } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { loadFiles, loadMap, planOn } from "./loading.js";
import { openPlan, state, update } from "./state.js";

/** @typedef {import("./loading.js").Source} Source */
/** A line of the menu. It keeps its plan, edits and all, while another is open. @typedef {{load: () => Plan | Promise<Plan>, plan?: Plan}} Entry */

const menu = find("#maps", HTMLSelectElement);
const groups = { examples: make("optgroup"), server: make("optgroup"), opened: make("optgroup") };

/** @type {Map<HTMLOptionElement, Entry>} */
const entries = new Map();
/** The maps that a problem file may name, by stem. @type {Map<string, () => Promise<Source>>} */
const sources = new Map();
/** @type {HTMLOptionElement | undefined} */
let current;

/** @param {HTMLOptGroupElement} group @param {string} title @param {Entry["load"]} load */
function addEntry(group, title, load) {
  const option = new Option(title);
  entries.set(option, { load });
  group.append(option);
  group.hidden = false;
  return option;
}

/** @param {HTMLOptionElement} option */
async function open(option) {
  const entry = entries.get(option);
  if (!entry || option === current) return;
  option.selected = true;
  notify("");
  try {
    entry.plan ??= await entry.load();
  } catch (error) {
    if (current) current.selected = true;
    return report(error);
  }
  if (!option.selected) return;
  const left = current && entries.get(current);
  if (left) left.plan = state.plan;
  current = option;
  document.title = `${option.text} · gridtour`;
  openPlan(entry.plan);
  fit();
}

/** Offers a floor as a mask. @param {Source} source */
function remember(source) {
  if (!state.floors.includes(source.floor)) update({ floors: [...state.floors, source.floor] });
  return source;
}

/** Tells of whatever in a map may not mean what its author thinks. @param {Source} source */
function firstPlanOn(source) {
  const unpriced = source.floor.pricedSymbols().join(" ");
  notify([...source.warnings, ...(unpriced ? [`${unpriced} is taken as floor that costs 1; set costs under Rules`] : [])].join(". "));
  return planOn(source);
}

/** @param {File[]} files */
async function openFiles(files) {
  if (!files.length) return;
  notify("Opening…");
  const { sources: loaded, problem } = await loadFiles(files, (stem) => sources.get(stem)?.().then(remember));
  const options = loaded.map(remember).map((source) => {
    sources.set(source.floor.name, async () => source);
    return addEntry(groups.opened, source.floor.name, () => firstPlanOn(source));
  });
  await open(problem ? addEntry(groups.opened, `${problem.title}.json`, () => problem.plan) : options[0]);
  if (problem?.warnings.length) notify(problem.warnings.join(". "));
}

async function listServerMaps() {
  for (const map of (await listMaps()).filter(({ uploaded }) => !uploaded)) {
    /** @type {Source | undefined} */
    let source;
    const load = async () => remember((source ??= await loadMap(map, map.name)));
    sources.set(map.name, load);
    addEntry(groups.server, map.name, async () => firstPlanOn(await load()));
  }
}

function acceptDrops() {
  const cover = find("#drop", HTMLElement);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    cover.hidden = !event.dataTransfer?.types.includes("Files");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || (cover.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    cover.hidden = true;
    openFiles([...(event.dataTransfer?.files ?? [])]).catch(report);
  });
}

export function startMenu() {
  Object.assign(groups.server, { label: "On the server", hidden: true });
  Object.assign(groups.opened, { label: "Opened here", hidden: true });
  groups.examples.label = "Examples";
  menu.append(groups.server, groups.opened, groups.examples);
  const [first] = EXAMPLES.map(({ title, build }) => addEntry(groups.examples, title, build));
  open(first);
  listServerMaps().catch(report);

  menu.addEventListener("change", () => open(menu.selectedOptions[0]));
  const picker = find("#files", HTMLInputElement);
  onClick("#open", () => picker.click());
  picker.addEventListener("change", () => {
    openFiles([...(picker.files ?? [])]).catch(report);
    picker.value = "";
  });
  acceptDrops();
}
