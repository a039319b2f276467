// @ts-check
// Form fields that stand for the fields of a problem, or of one of its parts, by the same names.
// A data-kind of amounts or time takes text; a data-end of 0 or 1 is that end of a window.

/** @typedef {Record<string, unknown>} Fields */

/** @param {HTMLInputElement} input @param {object} owner */
function valueFor({ name, dataset: { end } }, owner) {
  const value = /** @type {Fields} */ (owner)[name];
  return end && Array.isArray(value) ? value[Number(end)] : value;
}

/** Leaves a field alone if it is right already, so that its caret stays. @param {HTMLInputElement} input @param {object} owner */
export function showField(input, owner) {
  const value = valueFor(input, owner);
  const text = [value ?? ""].flat().join(" / ");
  input.setCustomValidity("");
  if (input.type === "checkbox") input.checked = Boolean(value);
  else if (input.value !== text) input.value = text;
}

const NUMBER = /^(\d+\.?\d*|\.\d+)$/;

/** Marks the field invalid if it cannot be read. @param {HTMLInputElement} input */
function parse(input) {
  const text = input.value.trim();
  if (input.type === "checkbox") return input.checked || undefined;
  if (!text) return undefined;
  if (input.type === "number") return input.valueAsNumber;
  if (!input.dataset.kind) return input.value;
  if (NUMBER.test(text)) return Number(text);
  if (input.dataset.kind === "time") {
    if (!/^\d+:[0-5]\d(:[0-5]\d)?( ?[ap]m)?$/i.test(text)) input.setCustomValidity("Give a number such as 90 or 2.5, or a time such as 14:30.");
    return text;
  }
  const amounts = text.split("/").map((amount) => amount.trim());
  if (!amounts.every((amount) => NUMBER.test(amount))) input.setCustomValidity("Give a number such as 2.5, or one for each kind of load, such as 10 / 4.");
  return amounts.map(Number);
}

/**
 * The change that a field makes to its owner, or null once the user has been told what is wrong. An empty field is left out.
 * @param {HTMLInputElement} input @param {object} owner @returns {Fields | null}
 */
export function readField(input, owner) {
  input.setCustomValidity("");
  const value = parse(input);
  if (!input.reportValidity()) return null;
  if (!input.dataset.end) return { [input.name]: value };
  const ends = /** @type {Record<string, unknown[] | undefined>} */ (owner)[input.name] ?? [null, null];
  const changed = ends.with(Number(input.dataset.end), value ?? null);
  return { [input.name]: changed.some((end) => end !== null) ? changed : undefined };
}

/** @param {HTMLFormElement} form @param {(target: HTMLInputElement | HTMLSelectElement) => unknown} apply */
export function onChange(form, apply) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && apply(target));
}
