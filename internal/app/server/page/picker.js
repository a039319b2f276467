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

/** Takes the files that are picked next. @type {(files: Chosen[]) => void} */
let receive = read;

/** The file that the page has just asked for, and what goes on with it. @type {{name: string, resume: typeof receive} | null} */
let awaited = null;

/** @param {typeof receive} then */
function pick(then) {
  receive = then;
  picker.click();
}

/** Asks for files, and hands on what they hold. @param {"" | "stops" | "speed_mask"} as @param {Use} [use] */
export const pickFiles = (as, use) => pick((files) => read(files, as, use));

/**
 * If the files name one that is not among them, it asks for that, and goes on.
 * @param {Chosen[]} files @param {string} as @param {Use} use
 */
async function read(files, as = "", use = show) {
  if (!files.length) return;
  const request = awaited;
  awaited = null;
  if (request && !as && use === show && files.some(({ path }) => path === request.name)) return request.resume(files);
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
    if (!(error instanceof Refusal && error.missing)) return report(error);
    const { missing } = error;
    const [folder, name] = [missing.slice(0, missing.lastIndexOf("/") + 1), missing.slice(missing.lastIndexOf("/") + 1)];
    const add = (/** @type {Chosen[]} */ more) => more.map(({ path, file }) => ({ path: folder + path, file }));
    const others = files.filter(({ path }) => path !== missing);
    const resume = (/** @type {Chosen[]} */ more) => {
      awaited = null;
      read([...others, ...add(more)], as, use);
    };
    awaited = { name, resume };
    notify(`${error.message}.`, { label: `Add ${name}…`, act: () => pick(resume) });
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
  watch(["plan"], () => (awaited = null));
  onClick("#open", () => pickFiles(""));
  onClick("#open-stops", () => pickFiles("stops"));
  picker.addEventListener("change", () => {
    receive([...(picker.files ?? [])].map((file) => ({ path: file.name, file })));
    receive = read;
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
    Promise.all([...(event.dataTransfer?.items ?? [])].map(droppedFiles)).then((files) => read(files.flat()), report);
  });
}
