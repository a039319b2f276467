// @ts-check
// Opening the user's files, from the file picker or dropped on the page.

import { openFiles, Refusal } from "./api.js";
import { counted, find, notify, onClick, report } from "./dom.js";
import { withMaps } from "./hosting.js";
import { addDocuments } from "./menu.js";
import { posed, withStops } from "./problem.js";
import { replacePlan, state, watch } from "./state.js";

const picker = find("#files", HTMLInputElement);

/** @typedef {(opened: Opened) => unknown} Use */

/**
 * What some files are for.
 * @typedef {object} Purpose
 * @property {"" | "stops" | "speed_mask"} as
 * @property {Use} use
 * @property {boolean} [adding] They were asked for as the lacking file, whatever they are called.
 */

/** @type {Purpose} */
const OPENING = { as: "", use: show };

/** That of the files that are picked next. */
let purpose = OPENING;

/**
 * The file that the page has just asked for, with the files that named it and what they were for.
 * @type {{folder: string, name: string, others: Chosen[], purpose: Purpose} | null}
 */
let lacking = null;

/** @param {Purpose} wanted */
function pick(wanted) {
  purpose = wanted;
  picker.click();
}

/** Asks for files, and hands on what they hold. @param {Purpose["as"]} as @param {Use} use */
export const pickFiles = (as, use = show) => pick({ as, use });

/** Reads files, with any earlier ones that lacked one of them. @param {Chosen[]} files @param {Purpose} wanted */
function receive(files, wanted) {
  if (!files.length) return;
  const lack = lacking;
  lacking = null;
  const named = !wanted.as && wanted.use === show && files.some(({ path }) => path === lack?.name);
  if (!lack || !(named || wanted.adding)) return read(files, wanted);
  return read([...lack.others, ...files.map(({ path, file }) => ({ path: lack.folder + path, file }))], lack.purpose);
}

/** @param {string} message @param {string} missing @param {Chosen[]} files @param {Purpose} wanted */
function askFor(message, missing, files, wanted) {
  const folder = missing.slice(0, missing.lastIndexOf("/") + 1);
  const others = files.filter(({ path }) => path !== missing);
  const lack = { folder, name: missing.slice(folder.length), others, purpose: wanted };
  const act = () => {
    lacking = lack; // the button outlasts an edit, which forgets it
    pick({ ...OPENING, adding: true });
  };
  lacking = lack;
  notify(`${message}.`, { label: `Add ${lack.name}…`, act });
}

/** If the files name one that is not among them, it asks for that. @param {Chosen[]} files @param {Purpose} wanted */
async function read(files, { as, use }) {
  const { plan, openings } = state;
  notify("Opening…");
  try {
    // Only a stop list needs the plan, so maps that the server refuses must not keep other files from opening.
    let sent = false;
    const opened = await withMaps(plan.site, (maps) => {
      sent = true;
      return openFiles(files, as, { ...maps, ...posed(plan.problem), stops: [] });
    }).catch((error) => (sent ? Promise.reject(error) : openFiles(files, as)));
    notify("");
    if (openings === state.openings || (use === show && !opened.stop_list)) await use(opened);
  } catch (error) {
    if (error instanceof Refusal && error.missing) askFor(error.message, error.missing, files, { as, use });
    else report(error);
  }
}

/** @param {Opened} opened */
async function show({ documents, stop_list: list }) {
  if (!list) return addDocuments(documents);
  const { problem, warnings } = state.plan;
  replacePlan({ problem: { ...withStops(problem, list.stops), cover: undefined }, warnings: [...warnings, ...(list.warnings ?? [])] });
  if (problem.stops.length) notify(`The list replaced ${counted(problem.stops.length, "stop")}, which Undo brings back.`);
}

/** The files in a dropped file or folder, but for hidden ones. @param {FileSystemEntry} entry @returns {Promise<Chosen[]>} */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const files = [];
  for (let batch; (batch = await nextBatch()).length; ) files.push(...(await Promise.all(batch.map(filesIn))).flat());
  return files;
}

/** @param {DataTransferItem} item @returns {Promise<Chosen[]> | Chosen[]} */
function droppedFiles(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
}

export function startPicker() {
  watch(["plan"], () => (lacking = null));
  onClick("#open", () => pickFiles(""));
  onClick("#open-stops", () => pickFiles("stops"));
  picker.addEventListener("change", () => {
    receive([...(picker.files ?? [])].map((file) => ({ path: file.name, file })), purpose);
    purpose = OPENING;
    picker.value = "";
  });

  const cover = find("#drop", HTMLElement);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    cover.hidden = !event.dataTransfer?.types.includes("Files");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || (cover.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    cover.hidden = true;
    const dropped = [...(event.dataTransfer?.items ?? [])].map(droppedFiles);
    Promise.all(dropped).then((files) => receive(files.flat(), OPENING), report);
  });
}
