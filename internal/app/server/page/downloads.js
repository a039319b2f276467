// @ts-check
// Saving the problem, and the route that is shown.

import { exportRoute } from "./api.js";
import { find, make, report } from "./dom.js";
import { withMaps } from "./hosting.js";
import { filesOf, fitsText, rowsOf, stemOf } from "./mapfiles.js";
import { state, watch } from "./state.js";
import { zip } from "./zip.js";

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives each field a line, and each row and stop. @param {ProblemFile} problem */
function problemText(problem) {
  const fields = Object.entries(problem).filter(([, value]) => value !== undefined);
  const lines = fields.map(([key, value]) => {
    const long = (key === "rows" || key === "stops") && Array.isArray(value) && value.length;
    return `  "${key}": ${long ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Escapes what the server does, so that the file has the command line's bytes. @param {Route} route */
function resultText(route) {
  return `${JSON.stringify(route).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}

/** Whether one JSON file can hold the problem and its map. @param {Plan} plan */
const standsAlone = ({ floor, mask }) => !mask && fitsText(floor);

/** The map goes with the problem, as it now is. @param {Plan} plan */
async function saveProblem(plan) {
  const { floor, mask, problem } = plan;
  const stem = stemOf(floor);
  if (standsAlone(plan)) return save(new Blob([problemText({ ...problem, rows: rowsOf(floor) })], { type: "application/json" }), `${stem}.json`);
  const [mapFiles, maskFiles] = [filesOf(floor), mask ? filesOf(mask, `${stem}_keepout`) : []];
  const text = problemText({ map: mapFiles[0].name, keepout: maskFiles.at(0)?.name, ...problem });
  save(await zip([new File([text], `${stem}.json`), ...mapFiles, ...maskFiles]), `${stem}.zip`);
}

/** @param {string} format */
async function download(format) {
  const { plan } = state;
  const { route } = state.search;
  if (format === "problem") return saveProblem(plan);
  if (!route) return;
  const stem = stemOf(plan.floor);
  if (format === "json") return save(new Blob([resultText(route)], { type: "application/json" }), `${stem}-result.json`);
  const file = await withMaps(plan, (maps) => exportRoute(format, { ...maps, ...plan.problem }, route));
  save(file, `${stem}-${{ "nav2-waypoints": "waypoints.yaml", "valetudo-goals": "goals.jsonl" }[format] ?? `route.${format}`}`);
}

export function startDownloads() {
  const panel = find("#download", HTMLElement);
  for (const button of panel.querySelectorAll("button")) {
    const { format = "" } = button.dataset;
    button.addEventListener("click", () => download(format).catch(report));
    watch(["plan", "search"], () => {
      const { plan, search } = state;
      const solved = search.plan === plan && search.fresh && search.route;
      button.disabled = format === "problem" ? !plan.problem.start : !solved || (format === "nav2-waypoints" && !plan.floor.frame);
      const otherRobots = plan.floor.frame?.y_down ? "nav2-waypoints" : "valetudo-goals";
      button.hidden = format === otherRobots;
    });
  }
  let labelled = state.plan;
  watch(["plan"], () => {
    if (labelled.floor === state.plan.floor && labelled.mask === state.plan.mask) return;
    labelled = state.plan;
    find("[data-format=problem] b", HTMLElement).textContent = standsAlone(labelled) ? "JSON" : "ZIP";
  });
}
