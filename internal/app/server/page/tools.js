// @ts-check
// What each tool does at a cell, whether a pointer or a key applies it, and the toolbar.

import { beginStroke, finishStroke, isBrush } from "./brushes.js";
import { fit, zoom } from "./camera.js";
import { find, notify, onClick, setText } from "./dom.js";
import { WALL } from "./floor.js";
import { addStops, handleOf, markerOf, moveMarker, removeMarker } from "./places.js";
import { lacksStart } from "./problem.js";
import { editProblem, redo, state, undo, update, watch } from "./state.js";

export const ZOOM_STEP = 1.6;

/** In the map's units. */
const LINK_COST = 5;

/** @type {Record<Tool, string>} */
const HINTS = {
  stop: "Click to add a stop. Drag to move or pan.",
  start: "Click where the route starts.",
  end: "Click where the route ends.",
  depot: "Click where vehicles may unload and charge.",
  link: "Click both ends of a lift, a stair or a teleporter.",
  wall: "Drag to draw a wall. Shift-drag pans.",
  slow: "Drag to draw slow ground. Begin on it to remove it.",
  arrow: "Drag along a one-way lane. Click an arrow to turn or remove it.",
  keepout: "Drag to close an area, or choose a mask under Map.",
  erase: "Drag over walls, or click a stop.",
};

/**
 * Uses the tool once.
 * @param {Cell} cell @param {Handle | null} marker The one that is touched. @param {number} side A brush's, in cells.
 */
export function useTool(cell, marker, side) {
  const { site } = state.plan;
  if (state.tool === "stop" && marker) return update({ selected: marker });
  if (!isBrush(state.tool)) return site.contains(cell) ? placeMarker(cell) : update({ selected: null });
  if (state.tool === "erase" && marker && site.at(cell) !== WALL) {
    cell = markerOf(marker)?.cell ?? cell;
    if (site.at(cell) !== WALL) return removeMarker(marker);
  }
  beginStroke(cell, side);
  finishStroke();
}

/** A plan's first marker is its start. @param {Cell} cell */
function placeMarker(cell) {
  const { plan: { site, problem }, tool, linkFrom } = state;
  const { stops, depots = [], links = [] } = problem;
  const at = site.centre(cell);
  const select = (/** @type {Handle["kind"]} */ kind, index = 0) => update({ selected: handleOf(kind, index), tool: "stop" });
  notify("");
  if (tool === "link") {
    if (!linkFrom || String(linkFrom) === String(cell)) return update({ linkFrom: cell });
    editProblem({ links: [...links, { from: site.centre(linkFrom), to: at, cost: LINK_COST }] });
    select("link", links.length);
  } else if (tool === "depot") {
    editProblem({ depots: [...depots, { at }] });
    select("depot", depots.length);
  } else if (tool !== "stop" || lacksStart(problem)) {
    moveMarker(handleOf(tool === "end" ? "end" : "start"), at);
    select(tool === "end" ? "end" : "start");
  } else if (problem.cover) {
    notify("A route that covers the floor has no stops. To add some, clear the tool’s width under Rules.");
  } else {
    addStops([cell]);
    select("stop", stops.length);
  }
}

export function startTools() {
  for (const tool of /** @type {Tool[]} */ (Object.keys(HINTS))) {
    const button = find(`[data-tool=${tool}]`, HTMLButtonElement);
    button.addEventListener("click", () => update({ tool }));
    watch(["tool"], () => (button.ariaPressed = String(state.tool === tool)));
  }
  watch(["tool"], () => {
    finishStroke();
    update({ linkFrom: null });
    setText("#hint", HINTS[state.tool]);
    // It lies over the map, so it goes once it has been read.
    find("#hint", HTMLElement).animate({ opacity: [1, 1, 0], offset: [0, 0.95, 1] }, { duration: 6000, fill: "forwards" });
  });
  watch(["past", "future"], () => {
    find("#undo", HTMLButtonElement).disabled = !state.past.length;
    find("#redo", HTMLButtonElement).disabled = !state.future.length;
  });
  onClick("#undo", undo);
  onClick("#redo", redo);
  onClick("#zoom-in", () => zoom(ZOOM_STEP, undefined, true));
  onClick("#zoom-out", () => zoom(1 / ZOOM_STEP, undefined, true));
  onClick("#fit", () => fit(true));
}
