// @ts-check
// The list of stops in serving order, with those that cannot be served first, and why.

import { badgeOf } from "./badges.js";
import { reveal } from "./camera.js";
import { counted, find, formatted, make, onClick, setText } from "./dom.js";
import { markersOf, pointOf, removeAllStops, sameOwner, scatterStops, stopOf, titleOf } from "./places.js";
import { state, update, watch } from "./state.js";

const MOST_ROWS = 300;

const list = find("#stop-list", HTMLOListElement);

/** @type {Map<HTMLButtonElement, Handle>} */
const handles = new Map();

/** @param {Handle} handle @param {import("./badges.js").Badge} badge */
function rowOf(handle, { text, colour, visit, reason }) {
  const choices = stopOf(handle)?.any_of;
  const where = choices ? `any of ${choices.length}` : (pointOf(handle)?.map((value) => Number(value.toFixed(2))).join(", ") ?? "");
  const total = handle.kind === "end" ? state.search.route?.cost : visit?.cost;
  const mark = make("span", "badge", text);
  mark.style.background = colour;
  if (handle.kind !== "stop") mark.style.borderRadius = "6px";
  const button = make("button", "", mark, make("span", "name", titleOf(handle)), make("span", "where", where));
  button.append(make("span", "total", total === undefined ? "" : formatted(total, total < 1000 ? 1 : 0)));
  if (reason) button.append(make("small", "", reason));
  button.addEventListener("click", () => {
    update({ selected: sameOwner(state.selected, handle) ? null : handle });
    const point = pointOf(handle);
    if (point) reveal(state.plan.floor.locate(point));
  });
  handles.set(button, handle);
  return make("li", "", button);
}

/** A row that had the focus hands it on to its successor. */
function showRows() {
  const focused = document.activeElement instanceof HTMLButtonElement ? handles.get(document.activeElement) : undefined;
  const rows = markersOf(state.plan)
    .filter(({ handle }) => handle.kind !== "stop" || handle.place === 0)
    .map(({ handle }) => ({ handle, badge: badgeOf(handle) }))
    .sort((a, b) => a.badge.rank - b.badge.rank);
  handles.clear();
  list.replaceChildren(...rows.slice(0, MOST_ROWS).map(({ handle, badge }) => rowOf(handle, badge)));
  setText("#more", rows.length > MOST_ROWS ? `${counted(rows.length - MOST_ROWS, "more stop")} on the map and in downloads` : "");
  markSelected();
  const buttons = [...handles];
  if (focused) (buttons.find(([, handle]) => sameOwner(focused, handle)) ?? buttons.at(0))?.[0].focus({ preventScroll: true });
}

/** The list is one stop for the Tab key. It scrolls by itself, where scrollIntoView would move a phone's whole page. */
function markSelected() {
  const [current] = [...handles].find(([, handle]) => sameOwner(state.selected, handle)) ?? [];
  const entry = current ?? [...handles.keys()][0];
  for (const button of handles.keys()) Object.assign(button, { ariaCurrent: String(button === current), tabIndex: button === entry ? 0 : -1 });
  if (!current) return;
  const [row, frame] = [current.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(row.top - frame.top, 0) || Math.max(row.bottom - frame.bottom, 0);
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const buttons = [...handles.keys()];
  const index = buttons.findIndex((button) => button === event.target);
  const next = buttons[{ ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: buttons.length - 1 }[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function startStopList() {
  /** @type {unknown[]} */
  let shown = [];
  watch(["plan", "search"], () => {
    const inputs = [state.plan, state.search.route, state.search.reason];
    if (inputs.some((input, i) => input !== shown[i])) showRows();
    shown = inputs;
  });
  watch(["selected"], markSelected);
  list.addEventListener("keydown", moveFocus);
  onClick("#scatter", () => scatterStops(50));
  onClick("#clear", removeAllStops);
}
