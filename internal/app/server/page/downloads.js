// @ts-check
// Saving the problem, and the route that is shown.

import { exportRoute } from "./api.js";
import { find, make, report } from "./dom.js";
import { withMaps } from "./hosting.js";
import { filesOf, fitsRows, mapFieldsOf, MASK_KINDS, rowsOf, stemOf } from "./mapfiles.js";
import { lacksStart, posed } from "./problem.js";
import { state, watch } from "./state.js";
import { zip } from "./zip.js";

/** The formats that hold one robot's route, with the ends of their files' names. @type {Record<string, string | undefined>} */
const ROBOT_FILES = { "nav2-waypoints": "waypoints.yaml", "nav2-path": "path.yaml", "valetudo-goals": "goals.jsonl" };

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives each field a line, and each row, floor and stop. @param {ProblemFile} problem */
function problemText(problem) {
  const fields = Object.entries(problem).filter(([, value]) => value !== undefined);
  const lines = fields.map(([key, value]) => {
    const long = ["rows", "floors", "stops"].includes(key) && Array.isArray(value) && value.length;
    return `  "${key}": ${long ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Escapes what the server does, so that the file has the command line's bytes. @param {Route} route */
function resultText(route) {
  return `${JSON.stringify(route).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}

/** Whether one JSON file can hold a problem and its maps. @param {Site} site */
const standsAlone = (site) => site.floors.every((floor) => fitsRows(floor) && !floor.keepout);

/** The maps go with the problem, as they now are. @param {Plan} plan */
async function saveProblem({ site, problem }) {
  const stem = stemOf(site.name);
  /** @type {File[]} */
  const files = [];
  const floors = site.floors.map((floor, index) => {
    if (standsAlone(site)) return { rows: rowsOf(floor) };
    const add = (/** @type {"terrain" | MaskKind} */ layer, suffix = "") => {
      const written = filesOf(floor, layer, `${stem}${site.building ? `_${index}` : ""}${suffix}`);
      files.push(...written);
      return written[0].name;
    };
    return { map: add("terrain"), ...Object.fromEntries(MASK_KINDS.filter((kind) => floor[kind]).map((kind) => [kind, add(kind, `_${kind}`)])) };
  });
  const file = new File([problemText({ ...mapFieldsOf(site, floors), ...posed(problem) })], `${stem}.json`, { type: "application/json" });
  if (files.length) save(await zip([file, ...files]), `${stem}.zip`);
  else save(file, file.name);
}

/** @param {string} format @param {Plan} plan @param {Route} route */
async function saveRoute(format, { site, problem }, route) {
  const stem = stemOf(site.name);
  if (format === "json") return save(new Blob([resultText(route)], { type: "application/json" }), `${stem}-result.json`);
  const ending = ROBOT_FILES[format];
  const exported = (/** @type {string} */ vehicle) => withMaps(site, (maps) => exportRoute(format, { ...maps, ...posed(problem) }, route, vehicle));
  if (!ending || !route.routes) return save(await exported(""), `${stem}-${ending ?? `route.${format}`}`);
  const files = [];
  for (const [index, { name = "" }] of route.routes.entries()) files.push(new File([await exported(name)], `${index + 1}-${stemOf(name)}-${ending}`));
  save(await zip(files), `${stem}-${format}.zip`);
}

/** A format that was asked for before the plan had a route. */
let awaited = "";

function saveAwaited() {
  const { plan, search } = state;
  if (!awaited || search.plan !== plan || (search.state === "searching" && !search.fresh)) return;
  if (search.route) saveRoute(awaited, plan, search.route).catch(report);
  awaited = "";
}

export function startDownloads() {
  for (const button of find("#download", HTMLElement).querySelectorAll("button")) {
    const { format = "" } = button.dataset;
    button.addEventListener("click", () => {
      if (format === "problem") return saveProblem(state.plan).catch(report);
      awaited = format;
      return saveAwaited();
    });
    watch(["plan", "search"], () => {
      const { plan: { site, problem }, search } = state;
      const forNav2 = format.startsWith("nav2");
      button.disabled = format === "problem" ? lacksStart(problem) : (!search.route && search.state !== "searching") || (forNav2 && !site.inMetres);
      button.hidden = (site.floors[0].frame?.y_down ? forNav2 : format === "valetudo-goals") || (format === "nav2-path" && !problem.cover);
    });
  }
  watch(["openings"], () => (awaited = ""));
  watch(["search"], saveAwaited);
  watch(["plan"], () => (find("[data-format=problem] b", HTMLElement).textContent = standsAlone(state.plan.site) ? "JSON" : "ZIP"));
}
