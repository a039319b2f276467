// @ts-check
// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, so that screen readers do not repeat it. @param {string} selector @param {string} text */
export function setText(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} selector @param {() => void} action */
export function onClick(selector, action) {
  find(selector, HTMLElement).addEventListener("click", action);
}

/** Shows a message over the map, or with "" hides it. @param {string} message */
export function notify(message) {
  find("#notice", HTMLElement).hidden = !message;
  setText("#notice p", message);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Shows why some work failed, unless it was called off. @param {unknown} error */
export function report(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(messageOf(error));
}

/** @param {number} value @param {number} decimals */
export const formatted = (value, decimals = 2) => value.toLocaleString("en", { maximumFractionDigits: decimals });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
