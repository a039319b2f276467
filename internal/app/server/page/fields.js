// @ts-check
// Form fields that stand for the fields of a problem, or of one of its parts, by the same names.
// A data-kind of amounts or time takes text; a data-end of 0 or 1 is that end of a window.

import { notify } from "./dom.js";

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
 * The change that a field makes to its owner, or null if it is invalid. An empty field is left out.
 * @param {HTMLInputElement} input @param {object} owner @returns {Fields | null}
 */
export function readField(input, owner) {
  input.setCustomValidity("");
  const value = parse(input);
  if (!input.checkValidity()) return null;
  if (!input.dataset.end) return { [input.name]: value };
  const ends = /** @type {Record<string, unknown[] | undefined>} */ (owner)[input.name] ?? [null, null];
  const changed = ends.with(Number(input.dataset.end), value ?? null);
  return { [input.name]: changed.some((end) => end !== null) ? changed : undefined };
}

/** What each field held before the typing that is under way. @type {WeakMap<EventTarget, string>} */
const typedOver = new WeakMap();

/** A value that is refused leaves its field at once, so that no proof stands beside it. @param {Event} event */
function endTyping({ target }) {
  if (!(target instanceof HTMLInputElement)) return;
  const earlier = typedOver.get(target);
  typedOver.delete(target);
  if (earlier === undefined || target.validity.valid) return;
  notify(`${target.value ? `“${target.value}”` : "That"} was not taken. ${target.validationMessage}`);
  target.value = earlier;
  target.setCustomValidity("");
}

/**
 * @param {HTMLFormElement} form
 * @param {(target: HTMLInputElement | HTMLSelectElement) => unknown} apply Refuses a value by leaving its field invalid.
 */
export function onChange(form, apply) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("beforeinput", ({ target }) => target instanceof HTMLInputElement && !typedOver.has(target) && typedOver.set(target, target.value));
  form.addEventListener("change", ({ target }) => (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && apply(target));
  for (const type of ["change", "focusout"]) form.addEventListener(type, endTyping);
}
