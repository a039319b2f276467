// @ts-check
// The menu of maps. Each entry keeps its work, undo and all, while another is open and after the page is closed.

import { listMaps, openLoadedMap } from "./api.js";
import { fit } from "./camera.js";
import { find, make, messageOf, notify, onClick, report, uniqueId } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { planOf } from "./loading.js";
import { sameCells, sampleMask } from "./masks.js";
import { keepRoute } from "./solver.js";
import { openWork, replacePlan, state, update, watch } from "./state.js";
import { deleteWork, lastOpened, listWorks, loadWork, noteOpened, saveWork } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {import("./storage.js").Label} label
 * @property {HTMLOptionElement} option
 * @property {() => Plan | Promise<Plan>} [original] An example's or a server's map, as it comes.
 * @property {string} [served] The name of the server's map.
 * @property {Work} [work]
 */

const menu = find("#maps", HTMLSelectElement);
const groups = { server: make("optgroup"), opened: make("optgroup"), examples: make("optgroup") };

/** @type {Map<string, Entry>} */
const entries = new Map();
/** The entries that differ from what is stored. @type {Set<Entry>} */
const unsaved = new Set();
/** @type {Entry | undefined} */
let current;
let saving = false;

/** An entry that is there already moves to the group. @param {HTMLOptGroupElement} group @param {string} id @param {string} title */
function addEntry(group, id, title) {
  const entry = entries.get(id) ?? { label: { id, title, revision: 0, route: null }, option: new Option(title, id) };
  entries.set(id, entry);
  if (entry.option.parentNode !== group) group.append(entry.option);
  showEntries();
  return entry;
}

function showEntries() {
  for (const group of Object.values(groups)) group.hidden = !group.children.length;
  if (current) current.option.selected = true;
  const others = [...entries.values()].filter((entry) => entry !== current && entry.option.parentNode !== groups.examples);
  update({ otherMaps: others.map(({ label }) => label) });
  find("#reset", HTMLElement).textContent = current?.original ? "Start afresh" : "Remove from the menu";
}

/** @param {Entry} entry @returns {Promise<Work>} */
async function workOf(entry) {
  const stored = entry.work ? undefined : await loadWork(entry.label.id).catch(() => undefined);
  if (stored && !entry.work) {
    const { revision, route, origin } = stored.label;
    Object.assign(entry, { work: stored.work, label: { ...entry.label, revision, route, origin } });
    if (route) keepRoute(stored.work.plan, route);
  }
  const plan = entry.work?.plan ?? (await entry.original?.());
  if (!plan) throw new Error(`${entry.label.title} was removed in another tab.`);
  return (entry.work ??= { plan, past: [], future: [] });
}

/** The first floor of an entry, with its edits. @param {string} id */
export async function floorOf(id) {
  const entry = entries.get(id);
  if (!entry) throw new Error("That map is no longer in the menu.");
  return (await workOf(entry)).plan.site.floors[0];
}

/** Takes in what has been drawn on the maps that serve as keep-out masks. @param {Work} work @returns {Promise<Work>} */
async function withMasksFollowed(work) {
  let { site } = work.plan;
  for (const [index, floor] of site.floors.entries()) {
    if (!floor.keepoutFrom) continue;
    const keepout = await floorOf(floor.keepoutFrom).then((mask) => sampleMask(floor, mask, "keepout")).catch(() => floor.keepout);
    if (!sameCells(keepout, floor.keepout)) site = site.with(index, floor.with({ keepout }));
  }
  return site === work.plan.site ? work : { plan: { ...work.plan, site }, past: [...work.past, work.plan], future: [] };
}

let latestWish = 0;

/** @param {Entry} entry */
async function open(entry) {
  const [wish, known] = [++latestWish, Boolean(entry.work)];
  notify("");
  try {
    const work = await withMasksFollowed(await workOf(entry));
    if (wish !== latestWish) return;
    current = entry;
    noteOpened(entry.label.id);
    document.title = `${entry.label.title} · gridtour`;
    openWork(work);
    fit();
    if (known || entry.label.revision) offerChangedMap().catch(() => {});
  } finally {
    if (wish === latestWish) showEntries();
  }
}

/** @param {string} title @param {Work} work */
function addOwn(title, work) {
  const taken = new Set([...entries.values()].map(({ label }) => label.title));
  let free = title;
  for (let copy = 2; taken.has(free); copy++) free = `${title} (${copy})`;
  const entry = Object.assign(addEntry(groups.opened, `${Date.now()}-${uniqueId()}`, free), { work });
  unsaved.add(entry);
  return entry;
}

/** Lists what some files held, and turns to the first. @param {OpenedDocument[]} documents */
export async function addDocuments(documents, { show = true } = {}) {
  const added = documents.map((opened) => addOwn(opened.name, { plan: planOf(opened), past: [], future: [] }));
  saveAll();
  if (show) await open(added[0]);
  return added.map(({ label }) => label.id);
}

/** Work that another tab has changed too is stored as a copy, so that neither is lost. @param {Entry} entry @param {Work} work */
async function save(entry, work) {
  if (await saveWork(entry.label, work)) return void entry.label.revision++;
  const copy = addOwn(entry.label.title, entry.work ?? work);
  copy.label.route = entry.label.route;
  entry.work = undefined;
  unsaved.delete(entry);
  if (current === entry) noteOpened((current = copy).label.id);
  showEntries();
  notify(`Another tab has changed ${entry.label.title} too, so this one goes on as ${copy.label.title}.`);
}

async function saveAll() {
  if (saving) return;
  saving = menu.toggleAttribute("data-unsaved", true);
  for (const entry of unsaved) {
    unsaved.delete(entry);
    try {
      if (entry.work) await save(entry, entry.work);
      find("#unstored", HTMLElement).textContent = "";
    } catch (error) {
      unsaved.add(entry);
      find("#unstored", HTMLElement).textContent = `This browser cannot keep your work, so download the problem before you leave. ${messageOf(error)}`;
      break;
    }
  }
  saving = false;
  menu.toggleAttribute("data-unsaved", unsaved.size > 0);
}

function noteWork() {
  const { plan, past, future, search } = state;
  const route = search.plan === plan && search.state === "feasible" && !search.interrupted ? search.route : null;
  if (!current || (current.work?.plan === plan && current.label.route === route)) return;
  current.work = { plan, past, future };
  current.label.route = route;
  unsaved.add(current);
  saveAll();
}

async function reset() {
  const entry = current;
  if (entry?.original) {
    replacePlan(await entry.original());
    return fit();
  }
  if (!entry || !confirm(`Remove ${entry.label.title} and all its edits from this browser?`)) return;
  entries.delete(entry.label.id);
  entry.option.remove();
  await open([...entries.values()][0]);
  entry.work = undefined;
  await deleteWork(entry.label.id);
}

async function listServerMaps() {
  for (const { name } of (await listMaps()).filter(({ uploaded }) => !uploaded)) {
    const entry = Object.assign(addEntry(groups.server, `server:${name}`, name), { served: name });
    entry.original = async () => {
      const [opened] = (await openLoadedMap(name)).documents;
      entry.label.origin = opened.loaded_as;
      return planOf(opened);
    };
  }
}

/** The open work keeps its own cells, so a map that has changed on the server is only offered. */
async function offerChangedMap() {
  const entry = current;
  if (!entry?.served) return;
  const [opened] = (await openLoadedMap(entry.served)).documents;
  if (entry !== current || opened.loaded_as === entry.label.origin) return;
  const act = () => {
    const [fresh, { site, problem }] = [planOf(opened), state.plan];
    const comparable = !site.building && site.inMetres === fresh.site.inMetres;
    entry.label.origin = opened.loaded_as;
    replacePlan(comparable ? { ...fresh, problem: { ...problem, costs: fresh.problem.costs && { ...fresh.problem.costs, ...problem.costs } } } : fresh);
    notify("");
  };
  notify(`The server now has another map called ${entry.served}. Routes are for the one that you see.`, { label: "Use the new map", act });
}

export async function startMenu() {
  [groups.server.label, groups.opened.label, groups.examples.label] = ["On the server", "In this browser", "Examples"];
  menu.append(...Object.values(groups));
  const [first] = EXAMPLES.map(({ title, build }) => Object.assign(addEntry(groups.examples, `example:${title}`, title), { original: build }));
  menu.addEventListener("change", () => open(entries.get(menu.value) ?? first).catch(report));
  onClick("#reset", () => reset().catch(report));
  watch(["plan", "search"], noteWork);
  watch(["reconnections"], () => state.reconnections && listServerMaps().then(offerChangedMap).catch(() => {}));
  addEventListener("beforeunload", (event) => menu.hasAttribute("data-unsaved") && event.preventDefault());

  const listed = listServerMaps().catch(report);
  for (const { id, title } of await listWorks().catch(() => [])) if (!entries.has(id)) addEntry(groups.opened, id, title);
  const last = lastOpened() ?? "";
  if (last && !last.startsWith("example:")) await listed;
  if (!latestWish) await open(entries.get(last) ?? first).catch((error) => open(first).then(() => report(error)));
}
