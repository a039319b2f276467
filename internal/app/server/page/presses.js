// @ts-check
// Makes a click hit what it was aimed at, in a panel that changes with every edit and every result.

import { holdWatchers } from "./state.js";

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a, summary, label, input, select") : null);

export function startPresses() {
  /** What the first click of a double click hit. @type {Element | null} */
  let aimedAt = null;
  const strays = (/** @type {MouseEvent} */ event) => event.detail > 1 && controlOf(event) !== aimedAt;

  addEventListener("mousedown", (event) => {
    if (event.detail <= 1) aimedAt = controlOf(event);
    if (strays(event)) event.preventDefault();
    // The press ends any typing, and that edit must not move or replace the control before the release.
    else if (event.button === 0 && controlOf(event)?.matches("button, a, summary, [type=checkbox], label:has([type=checkbox])")) holdWatchers(true);
  }, true);
  addEventListener("click", (event) => {
    // A label passes its click on to its field.
    if (!strays(event) || aimedAt?.contains(controlOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  // A checkbox changes only after its click, so it waits for the timer.
  addEventListener("click", (event) => controlOf(event)?.matches("button") && holdWatchers(false));
  for (const type of ["mouseup", "dragend", "contextmenu", "blur"]) addEventListener(type, () => setTimeout(() => holdWatchers(false)));
}
