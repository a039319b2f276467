// @ts-check
// Showing a plan of trips, or why there is none. Every file of a plan comes from one search.

import { counted, find, make, onClick, setText } from "./dom.js";
import { inFormsWords } from "./warehouse-settings.js";

/** @typedef {Record<string, File>} PlanFiles The parts of the reply, by field. */

const sheets = find("#sheets", HTMLIFrameElement);
/** @type {string[]} */
let addresses = [];

/** @param {File} file */
function addressOf(file) {
  addresses.push(URL.createObjectURL(file));
  return addresses[addresses.length - 1];
}

/**
 * Takes the last plan off the screen, since it is for other input.
 * @param {"empty" | "planning" | "failed"} state
 * @param {string} reason
 */
export function showNoPlan(state, reason = "") {
  for (const address of addresses) URL.revokeObjectURL(address);
  addresses = [];
  setText("#status", { empty: "No orders yet", planning: "Planning…", failed: "No plan" }[state]);
  setText("#reason", reason);
  find("#welcome", HTMLElement).hidden = state !== "empty";
  find("#retry", HTMLElement).hidden = state !== "failed";
  find("#plan", HTMLElement).hidden = find("#outputs", HTMLElement).hidden = true;
  if (reason) find("#reason", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {PlanFiles} files @param {AbortSignal} superseded */
export async function showPlan(files, superseded) {
  const [summary, warningsText] = await Promise.all([files.summary.text(), files.warnings.text()]);
  superseded.throwIfAborted();
  /** @type {string[]} */
  const warnings = JSON.parse(warningsText);
  const [headline, ...rest] = summary.split("\n");
  showNoPlan("planning");
  setText("#status", headline);
  setText("#summary", inFormsWords(rest.join("\n")));
  find("#notes", HTMLElement).hidden = !warnings.length;
  setText("#notes summary", `${counted(warnings.length, "note")} to check`);
  find("#notes ul", HTMLElement).replaceChildren(...warnings.map((warning) => make("li", "", inFormsWords(warning))));
  find("#heat", HTMLImageElement).src = addressOf(files.heat);
  for (const link of find("#outputs", HTMLElement).querySelectorAll("a")) {
    const file = files[link.dataset.file ?? ""];
    Object.assign(link, { href: addressOf(file), download: file.name });
  }
  find("#plan", HTMLElement).hidden = find("#outputs", HTMLElement).hidden = false;
  // Setting src would add to the history, and Back would then seem to do nothing.
  sheets.contentWindow?.location.replace(addressOf(files.html));
}

onClick("#print", () => sheets.contentWindow?.print());
