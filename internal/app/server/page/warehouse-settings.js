// @ts-check
// The warehouse view's form, as it is typed and as POST /v1/picks takes it.

import { find } from "./dom.js";

/** @typedef {Record<string, string>} Typed Each field that is filled in, by name. */

export const form = find("#settings", HTMLFormElement);

/** @returns {Typed} */
export const readForm = () =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, text]) => text));

/** @param {Typed} typed */
export function fillForm(typed) {
  for (const field of form.elements) {
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = field.name in typed;
    else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) field.value = typed[field.name] ?? "";
    if ("name" in field && String(field.name) in typed) field.closest("details")?.setAttribute("open", "");
  }
}

/** Why the form cannot be used as it stands, or "". @param {Typed} typed */
export function faultOf(typed) {
  const invalid = form.querySelector("input:invalid");
  if (invalid instanceof HTMLInputElement) return `${invalid.closest("label")?.textContent?.trim()}: ${invalid.validationMessage}`;
  const halved = [
    ["limit_column", "limit", "A cart’s limit needs both a column and a number."],
    ["start_x", "start_y", "The start needs both x and y."],
    ["end_x", "end_y", "The end needs both x and y."],
  ].find(([first, second]) => first in typed !== second in typed);
  return halved?.[2] ?? "";
}

/** @param {Typed} typed */
export function settingsOf({ time_limit: _, limit_column: column, limit, start_x, start_y, end_x, end_y, skip_unreachable, ...plain }) {
  const isNumber = (/** @type {string} */ name) => form.querySelector(`[name="${name}"][type="number"]`);
  return {
    ...Object.fromEntries(Object.entries(plain).map(([name, text]) => [name, isNumber(name) ? Number(text) : text])),
    cart_limit: column && { [column]: Number(limit) },
    start: start_x && [Number(start_x), Number(start_y)],
    end: end_x && [Number(end_x), Number(end_y)],
    skip_unreachable: skip_unreachable && true,
  };
}

/** Names the form's controls where a message names the command's flags. Text in quotes is the user's own. @param {string} message */
export const inFormsWords = (message) =>
  message.replace(/"(?:[^"\\]|\\.)*"|(?<!\S)--([a-z-]+)/g, (whole, /** @type {string} */ flag = "") => {
    const name = flag.replaceAll("-", "_");
    const label = document.querySelector(`label:has([name="${name}"]), [data-table="${name}"] strong`)?.firstChild?.textContent;
    return label ? `“${label.trim()}”` : whole;
  });
