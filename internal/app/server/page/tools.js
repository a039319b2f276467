// @ts-check
// What each tool does at a cell, whether a pointer or a key applies it, and the toolbar.

import { fit, zoom } from "./camera.js";
import { find, notify, onClick, setText } from "./dom.js";
import { FLOOR, WALL } from "./floor.js";
import { invalidate } from "./ground.js";
import { addStops, moveMarker } from "./places.js";
import { redraw } from "./scene.js";
import { editPlan, redo, state, timeline, undo, update, watch } from "./state.js";

export const ZOOM_STEP = 1.6;

/** @type {Record<Tool, string>} */
const HINTS = {
  stop: "Click to add a stop. Drag to move or pan.",
  start: "Click where the route starts.",
  end: "Click where the route ends.",
  wall: "Drag to draw a wall. Shift-drag pans.",
  erase: "Drag over walls, or click a stop.",
};

export const isBrush = () => state.tool === "wall" || state.tool === "erase";

/** Uses the stop, start or end tool. A plan's first marker is its start. @param {Cell} cell */
export function placeMarker(cell) {
  const { floor, problem } = state.plan;
  if (!floor.contains(cell)) return;
  if (state.tool === "stop" && problem.start) {
    addStops([cell]);
    return update({ selected: { kind: "stop", index: problem.stops.length, place: 0 } });
  }
  const kind = state.tool === "end" ? "end" : "start";
  moveMarker({ kind }, floor.centre(cell));
  update({ selected: { kind }, tool: "stop" });
  notify("");
}

/**
 * Brushes a line onto the sketch. It moves along one axis at a time, so no diagonal step can slip through the wall.
 * @param {Cell} from @param {Cell} to @param {number} side The brush's, in cells.
 */
export function brush(from, to, side) {
  const sketch = state.sketch ?? state.plan.floor.copy();
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  for (let i = 0, j = 0; i + j <= across + down; (i + 0.5) * down < (j + 0.5) * across ? i++ : j++) {
    const left = from[0] + i * Math.sign(to[0] - from[0]) - (side >> 1);
    const top = from[1] + j * Math.sign(to[1] - from[1]) - (side >> 1);
    sketch.fill(left, top, side, side, state.tool === "wall" ? WALL : FLOOR);
    invalidate(left, top, side);
  }
  update({ sketch });
  redraw();
}

/** Makes the sketch the plan's floor, if it differs. */
export function finishStroke() {
  const { sketch, plan } = state;
  if (sketch?.terrain.some((terrain, cell) => terrain !== plan.floor.terrain[cell])) editPlan({ floor: sketch });
  update({ sketch: null });
}

export function startTools() {
  for (const tool of /** @type {Tool[]} */ (Object.keys(HINTS))) {
    const button = find(`[data-tool=${tool}]`, HTMLButtonElement);
    button.addEventListener("click", () => update({ tool }));
    watch(["tool"], () => (button.ariaPressed = String(state.tool === tool)));
  }
  watch(["tool"], () => setText("#hint", HINTS[state.tool]));
  watch(["plan"], () => {
    find("#undo", HTMLButtonElement).disabled = !timeline.past.length;
    find("#redo", HTMLButtonElement).disabled = !timeline.future.length;
  });
  onClick("#undo", undo);
  onClick("#redo", redo);
  onClick("#zoom-in", () => zoom(ZOOM_STEP, undefined, true));
  onClick("#zoom-out", () => zoom(1 / ZOOM_STEP, undefined, true));
  onClick("#fit", () => fit(true));
}
