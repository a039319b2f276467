// @ts-check
// Starts the warehouse view. Each change of a table or a setting is planned again, and all is kept over a reload.

import { call } from "./api.js";
import { find, make, messageOf, onClick } from "./dom.js";
import { keep, recall } from "./storage.js";
import { exampleTables } from "./warehouse-example.js";
import { showNoPlan, showPlan } from "./warehouse-plan.js";
import { faultOf, fillForm, form, inFormsWords, readForm, settingsOf } from "./warehouse-settings.js";

/**
 * @typedef {object} Work
 * @property {Record<string, File | undefined>} tables By the field of the request.
 * @property {import("./warehouse-settings.js").Typed} typed
 * @property {import("./warehouse-plan.js").PlanFiles} [plan] That of these tables and settings.
 */

const KEY = "warehouse";
/** @type {Work} */
let work = { tables: {}, typed: {} };
let planning = new AbortController();

/** @param {Work} input @param {AbortSignal} signal */
async function requestPlan({ tables, typed }, signal) {
  const body = new FormData();
  for (const [field, file] of Object.entries(tables)) if (file) body.append(field, file);
  body.append("settings", JSON.stringify(settingsOf(typed)));
  const limit = typed.time_limit ? `&time_limit=${typed.time_limit}` : "";
  const reply = await call(`v1/picks?format=all${limit}`, { method: "POST", body, signal });
  return /** @type {import("./warehouse-plan.js").PlanFiles} */ (Object.fromEntries(await reply.formData()));
}

/** @param {Work} next */
async function takeUp(next) {
  planning.abort();
  planning = new AbortController();
  const { signal } = planning;
  work = next;
  keep(KEY, work);
  for (const show of slots) show();
  const fault = faultOf(work.typed);
  if (!work.tables.orders) return showNoPlan("empty");
  if (fault) return showNoPlan("failed", fault);
  showNoPlan("planning");
  try {
    const plan = work.plan ?? (await requestPlan(work, signal));
    await showPlan(plan, signal);
    work = { ...work, plan };
    keep(KEY, work);
  } catch (error) {
    if (!signal.aborted) showNoPlan("failed", inFormsWords(messageOf(error)));
  }
}

/** @param {Work["tables"]} changes */
const changeTables = (changes = {}) => takeUp({ tables: { ...work.tables, ...changes }, typed: readForm() });

/** Gives a table its controls, and returns what redraws them. @param {HTMLElement} slot */
function startSlot(slot) {
  const field = slot.dataset.table ?? "";
  const title = find("strong", HTMLElement, slot).textContent;
  const picker = Object.assign(make("input"), { type: "file", hidden: true });
  const [name, choose, remove] = [make("output"), make("button", "", "Choose…"), make("button", "link", "Remove")];
  choose.ariaLabel = `Choose: ${title}`;
  remove.ariaLabel = `Remove: ${title}`;
  // A copy outlasts a change to the file on the disk.
  const take = async (/** @type {File | undefined} */ file) => {
    try {
      if (file) changeTables({ [field]: new File([await file.arrayBuffer()], file.name) });
    } catch (error) {
      showNoPlan("failed", `${file?.name} cannot be read: ${messageOf(error)}`);
    }
    picker.value = "";
  };
  choose.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => take(picker.files?.[0]));
  slot.addEventListener("drop", ({ dataTransfer }) => take(dataTransfer?.files[0]));
  remove.addEventListener("click", () => changeTables({ [field]: undefined }));
  find("p", HTMLElement, slot).append(name);
  slot.append(remove, choose, picker);
  return () => {
    name.textContent = work.tables[field]?.name ?? "";
    slot.classList.toggle("chosen", Boolean(work.tables[field]));
  };
}

const slots = [...find("#tables", HTMLElement).querySelectorAll("div")].map(startSlot);
// A file that is dropped beside its slot must not replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
form.addEventListener("change", () => changeTables());
form.addEventListener("submit", (event) => event.preventDefault());
onClick("#retry", () => changeTables());
onClick("#example", () => {
  fillForm({ cart: "6" });
  changeTables({ ...exampleTables(), map: undefined });
});

const kept = /** @type {Work | undefined} */ (await recall(KEY)) ?? work;
fillForm(kept.typed);
takeUp(kept);
