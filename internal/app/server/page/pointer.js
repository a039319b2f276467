// @ts-check
// The mouse, the pen and fingers on the map.

import { beginStroke, extendStroke, finishStroke, isBrush } from "./brushes.js";
import { camera, pan, toCell, zoom } from "./camera.js";
import { clamp } from "./dom.js";
import { markerAt } from "./markers.js";
import { markerOf, moveMarker, removeMarker } from "./places.js";
import { canvas } from "./scene.js";
import { state, update } from "./state.js";
import { useTool } from "./tools.js";

/**
 * What one press does: click if it ends where it began, and otherwise drag for each move and then drop.
 * @typedef {{click?: () => void, drag: (from: Point, to: Point) => void, drop?: () => void}} Gesture
 */

/** Where each pointer that is down last acted. @type {Map<number, Point>} */
const pressed = new Map();
/** @type {Gesture | null} */
let gesture = null;
let dragging = false;

/** @param {MouseEvent} event @returns {Point} */
function positionOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {PointerEvent} event */
const slackOf = (event) => (event.pointerType === "touch" ? 9 : 3);

/** @type {Gesture} */
const panning = { drag: (from, to) => pan(to[0] - from[0], to[1] - from[1]) };

/** @param {Handle} handle @returns {Gesture} */
function carrying(handle) {
  let moved = false;
  update({ selected: handle });
  return {
    drag(_, to) {
      const { site } = state.plan;
      const point = site.centre(site.confine(toCell(to)));
      // A key may remove the marker, or undo it, while it is carried.
      if (state.selected !== handle || String(point) === String(markerOf(handle)?.place)) return;
      moveMarker(handle, point, moved);
      moved = true;
    },
  };
}

/** The brush is never finer than the eye. @param {Point} at @param {Handle | null} marker @returns {Gesture} */
function brushing(at, marker) {
  const side = Math.max(1, Math.round((state.tool === "wall" ? 5 : 10) / camera.scale));
  const { tool } = state;
  let begun = false;
  return {
    click: () => tool === state.tool && useTool(toCell(at), marker, side),
    drag(_, to) {
      if (!begun && tool === state.tool) beginStroke(toCell(at), side);
      begun = true;
      extendStroke(toCell(to));
    },
    drop: finishStroke,
  };
}

/** @param {PointerEvent} event @returns {Gesture} */
function gestureFor(event) {
  const at = positionOf(event);
  const marker = markerAt(at, slackOf(event));
  if (event.button === 2) return { ...panning, click: () => marker && removeMarker(marker) };
  if (event.button !== 0 || event.shiftKey) return panning;
  if (isBrush(state.tool)) return brushing(at, marker);
  if (marker && state.tool === "stop") return carrying(marker);
  return { ...panning, click: () => useTool(toCell(at), null, 1) };
}

/** @param {PointerEvent} event */
function press(event) {
  // What is being typed belongs to the marker that is selected now.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  canvas.setPointerCapture(event.pointerId);
  canvas.classList.remove("typing");
  pressed.set(event.pointerId, positionOf(event));
  // A second finger turns whatever the first began into a pinch.
  dragging = pressed.size > 1;
  if (dragging) update({ sketch: null });
  gesture = dragging ? panning : gestureFor(event);
}

/** @param {Point} from @param {Point} to @param {Point} other */
function pinch(from, to, other) {
  const spread = (/** @type {Point} */ [x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
  pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
  zoom(spread(to) / spread(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
}

/** @param {PointerEvent} event */
function move(event) {
  const [from, to] = [pressed.get(event.pointerId), positionOf(event)];
  if (event.pointerType !== "touch") hover(to, Boolean(from));
  if (!from || (!dragging && Math.hypot(to[0] - from[0], to[1] - from[1]) <= slackOf(event))) return;
  dragging = true;
  const other = [...pressed.values()].find((point) => point !== from);
  if (other) pinch(from, to, other);
  else gesture?.drag(from, to);
  pressed.set(event.pointerId, to);
}

/** @param {Point} at @param {boolean} down */
function hover(at, down) {
  const cell = toCell(at);
  const cursor = state.plan.site.contains(cell) ? cell : null;
  canvas.classList.remove("typing");
  if (String(cursor) !== String(state.cursor)) update({ cursor });
  if (down) canvas.style.cursor = dragging && !state.sketch ? "grabbing" : canvas.style.cursor;
  else canvas.style.cursor = state.tool === "stop" && markerAt(at, 3) ? "grab" : "crosshair";
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pressed.delete(event.pointerId) || pressed.size) return;
  if (dragging) gesture?.drop?.();
  else if (event.type === "pointerup") gesture?.click?.();
  gesture = null;
}

/** A pinch on a touchpad comes as a wheel with Ctrl, in small steps. @param {WheelEvent} event */
function turnWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
  zoom(Math.exp(clamp(-pixels / (event.ctrlKey ? 100 : 450), -0.35, 0.35)), positionOf(event));
}

export function startPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => update({ cursor: null }));
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
