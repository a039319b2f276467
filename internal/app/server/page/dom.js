// @ts-check
// Finding and making elements. Text only ever enters the page as text.

import { inPlainWords } from "./wording.js";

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

/**
 * Shows a message over the page, or with "" hides it.
 * @param {string} message
 * @param {{label: string, act: () => void}} [remedy] A button beside it.
 */
export function notify(message, remedy) {
  find("#notice", HTMLElement).hidden = !message;
  setText("#notice p", message);
  const button = document.querySelector("#remedy");
  if (button) Object.assign(button, { hidden: !remedy, textContent: remedy?.label ?? "", onclick: remedy?.act ?? null });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Shows why some work failed, unless it was called off. @param {unknown} error */
export function report(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(inPlainWords(messageOf(error)));
}

/** @param {number} value @param {number} decimals */
export const formatted = (value, decimals = 2) => value.toLocaleString("en", { maximumFractionDigits: decimals });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} time @param {boolean} onClock Whether it is in seconds, and to be written like 14:30. */
export function spelledTime(time, onClock) {
  if (!onClock) return formatted(time);
  const seconds = Math.round(time);
  const parts = [Math.floor(seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])];
  return [Math.floor(seconds / 3600), ...parts.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** It does without randomUUID, which only secure origins have. */
export const uniqueId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
