// @ts-check
// Shortcuts, and a cursor that does on the map all that a pointer can.

import { beginStroke, extendStroke, finishStroke, isBrush } from "./brushes.js";
import { camera, fit, reveal, toCell, toScreen, zoom } from "./camera.js";
import { clamp, find, notify } from "./dom.js";
import { markerAt } from "./markers.js";
import { markersOf, moveMarker, removeMarker } from "./places.js";
import { canvas } from "./scene.js";
import { redo, state, undo, update } from "./state.js";
import { focusedMarker } from "./stoplist.js";
import { useTool, ZOOM_STEP } from "./tools.js";

/** @type {Record<string, Cell | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The marker that the cursor has picked up. @type {{handle: Handle, moved: boolean} | null} */
let carried = null;

/** @param {Cell} cell @returns {Cell} */
const onMap = ([x, y]) => [clamp(x, 0, state.plan.site.width - 1), clamp(y, 0, state.plan.site.height - 1)];

/** The cursor, which starts in the middle of the view. */
const cursor = () => state.cursor ?? onMap(toCell([camera.width / 2, camera.height / 2]));

const markerUnderCursor = () => markerAt(toScreen(cursor()), 0);

/** @param {Cell} cell */
function putCursor(cell) {
  canvas.classList.add("typing");
  find("#readout", HTMLElement).ariaLive = "polite";
  update({ cursor: cell });
  reveal(cell);
}

/** A step is one cell, or a few pixels where cells are too small to see. @param {Cell} direction @param {number} steps */
function moveCursor([dx, dy], steps) {
  const [from, cells] = [cursor(), steps * Math.max(1, Math.round(3 / camera.scale))];
  const to = onMap([from[0] + dx * cells, from[1] + dy * cells]);
  extendStroke(to);
  if (carried && carried.handle === state.selected) {
    moveMarker(carried.handle, state.plan.site.centre(state.plan.site.confine(to)), carried.moved);
    carried.moved = true;
  }
  putCursor(to);
}

const pressEnter = () => (state.sketch ? finishStroke() : useTool(cursor(), markerUnderCursor(), 1));

/** Picks up or drops a marker, or puts the brush down or lifts it. */
function toggleHold() {
  if (state.sketch) return finishStroke();
  if (isBrush(state.tool)) return beginStroke(cursor(), 1);
  const handle = carried?.handle === state.selected ? null : markerUnderCursor();
  carried = handle && { handle, moved: false };
  update({ selected: handle });
}

/** @param {number} direction 1 or -1. */
function visitMarker(direction) {
  const markers = markersOf(state.plan);
  const current = markers.findIndex(({ handle }) => JSON.stringify(handle) === JSON.stringify(state.selected));
  const next = markers.at((current < 0 ? Math.min(direction, 0) : current + direction) % markers.length);
  if (!next) return;
  update({ selected: next.handle });
  putCursor(next.cell);
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function mapAction({ key, shiftKey }) {
  const direction = DIRECTIONS[key];
  if (direction) return () => moveCursor(direction, shiftKey ? 10 : 1);
  if (key.toLowerCase() === "n") return () => visitMarker(shiftKey ? -1 : 1);
  return key === "Enter" ? pressEnter : key === " " ? toggleHold : undefined;
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function pageAction({ key, target }) {
  const about = state.cursor ? toScreen(state.cursor) : undefined;
  switch (key) {
    case "+":
    case "=":
      return () => zoom(ZOOM_STEP, about, true);
    case "-":
      return () => zoom(1 / ZOOM_STEP, about, true);
    case "0":
      return () => fit(true);
    case "Delete":
    case "Backspace": {
      const marker = focusedMarker() ?? ((target === canvas && state.cursor && markerUnderCursor()) || state.selected);
      return marker ? () => removeMarker(marker) : undefined;
    }
    case "Escape":
      return () => {
        update({ selected: null, sketch: null, linkFrom: null, playhead: null });
        notify("");
      };
  }
  const button = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  return button instanceof HTMLElement ? () => button.click() : undefined;
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const { target, key } = event;
  if (target instanceof HTMLInputElement && target.type !== "range" && target.type !== "checkbox") return undefined;
  if (event.ctrlKey || event.metaKey) return key.toLowerCase() === "z" ? (event.shiftKey ? redo : undo) : undefined;
  if (event.altKey || target instanceof HTMLSelectElement) return undefined;
  return (target === canvas && mapAction(event)) || pageAction(event);
}

export function startKeyboard() {
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && putCursor(cursor()));
  canvas.addEventListener("blur", () => {
    finishStroke();
    find("#readout", HTMLElement).ariaLive = "off";
    update({ cursor: null });
  });
}
