// @ts-check
// The list of stops in serving order, vehicle by vehicle, with those that cannot be served first, and why.

import { badgeOf } from "./badges.js";
import { reveal } from "./camera.js";
import { find, formatted, make, onClick, spelledTime } from "./dom.js";
import { markersOf, removeAllStops, sameOwner, scatterStops, stopOf, titleOf } from "./places.js";
import { usesClock } from "./problem.js";
import { state, update, watch } from "./state.js";
import { inPlainWords } from "./wording.js";

/** Rows are made this many at a time, as the list is scrolled. */
const BATCH = 100;

/** A marker, with a visit if it is served there. The first of a vehicle's has its trip. @typedef {import("./places.js").Marker & {visit?: Visit, heads?: Trip}} Row */

const list = find("#stop-list", HTMLOListElement);

/** @type {Row[]} */
let rows = [];
/** Those of the first rows. @type {HTMLButtonElement[]} */
let buttons = [];
let clock = false;
let carries = false;

/** The marker of the row that has the focus. */
export const focusedMarker = () => rows[buttons.findIndex((button) => button === document.activeElement)]?.handle;

/** @returns {Row[]} */
function listRows() {
  const markers = markersOf(state.plan).filter(({ handle }) => handle.place === 0 || handle.kind === "vehicle");
  const ofKind = (/** @type {Handle["kind"]} */ kind) => markers.filter(({ handle }) => handle.kind === kind);
  const [stops, depots] = [ofKind("stop"), ofKind("depot")];
  const stopsByName = new Map(stops.map((marker) => [titleOf(marker.handle), marker]));
  const served = state.search.trips.flatMap((trip) =>
    trip.visits
      .flatMap((visit) => {
        const marker = visit.depot === undefined ? stopsByName.get(visit.name) : depots[visit.depot];
        return marker ? [{ ...marker, visit }] : [];
      })
      .map((row, order) => (order === 0 && trip.colour ? { ...row, heads: trip } : row)),
  );
  const listed = new Set(served.map(({ handle }) => handle));
  const others = [...stops, ...depots].filter(({ handle }) => !listed.has(handle));
  const [skipped, waiting] = [true, false].map((wanted) => others.filter(({ handle }) => Boolean(badgeOf(handle).reason) === wanted));
  return [...ofKind("start"), ...skipped, ...served, ...waiting, ...ofKind("end"), ...ofKind("vehicle"), ...ofKind("link")];
}

/** @param {number} cost */
const spelledCost = (cost) => formatted(cost, cost < 1000 ? 1 : 0);

/** @param {Trip} trip */
function headingOf({ walk: { name = "", cost, finish }, colour }) {
  const finishes = finish === undefined || finish === cost ? "" : ` · done at ${spelledTime(finish, clock)}`;
  const heading = make("h2", "", make("span", "vehicle", /^\d+$/.test(name) ? `Vehicle ${name}` : name), make("span", "", `cost ${spelledCost(cost)}${finishes}`));
  heading.style.setProperty("--vehicle", colour);
  return heading;
}

/** @param {Row} row */
function addRow({ handle, place, cell, visit, heads }) {
  const { text, colour, reason } = badgeOf(handle);
  const { route } = state.search;
  const choices = stopOf(handle)?.any_of;
  const total = handle.kind === "end" && !route?.routes ? route?.cost : visit?.cost;
  const mark = make("span", "badge", text);
  mark.style.background = colour;
  if (handle.kind !== "stop") mark.style.borderRadius = "6px";
  const where = choices ? `any of ${choices.length}` : state.plan.site.spell(place);
  const button = make("button", "", mark, make("span", "name", titleOf(handle)), make("span", "where", where));
  button.append(make("span", "total", total === undefined ? "" : spelledCost(total)));
  if (reason) button.append(make("small", "", inPlainWords(reason, state.plan)));
  const notes = [
    visit?.time !== undefined && visit.time !== visit.cost && `at ${spelledTime(visit.time, clock)}`,
    carries && visit?.load !== undefined && `${[visit.load].flat().map((amount) => formatted(amount)).join(" / ")} aboard`,
  ].filter(Boolean);
  if (notes.length) button.append(make("span", "notes", notes.join(" · ")));
  button.addEventListener("click", ({ detail }) => {
    update({ selected: sameOwner(state.selected, handle) && detail < 2 ? null : handle });
    reveal(cell);
  });
  Object.assign(button, { ariaCurrent: String(sameOwner(state.selected, handle)), tabIndex: -1 });
  buttons.push(button);
  list.append(make("li", "", ...(heads ? [headingOf(heads)] : []), button));
}

/** @param {number} count */
function showFirst(count) {
  for (const row of rows.slice(buttons.length, count)) addRow(row);
}

/** A row that had the focus hands it on to its marker's new row, or else to the row that takes its place. */
function showRows() {
  const index = buttons.findIndex((button) => button === document.activeElement);
  const [focused, count, { scrollTop }] = [buttons[index]?.querySelector(".name")?.textContent, Math.max(buttons.length, BATCH), list];
  [rows, buttons, clock] = [listRows(), [], usesClock(state.plan.problem)];
  carries = state.search.trips.some(({ visits }) => visits.some(({ load }) => [load].flat().some(Boolean)));
  list.replaceChildren();
  showFirst(count);
  list.scrollTop = scrollTop;
  markSelected();
  if (index < 0) return;
  const moved = rows.findIndex(({ handle }) => titleOf(handle) === focused);
  showFirst(moved + 1);
  buttons[moved < 0 ? Math.min(index, buttons.length - 1) : moved]?.focus({ preventScroll: true });
}

/** The list is one stop for the Tab key. It scrolls by itself, where scrollIntoView would move a phone's whole page. */
function markSelected() {
  const index = rows.findIndex(({ handle }) => sameOwner(state.selected, handle));
  showFirst(index + 2);
  buttons.forEach((button, i) => Object.assign(button, { ariaCurrent: String(sameOwner(state.selected, rows[i].handle)), tabIndex: i === Math.max(index, 0) ? 0 : -1 }));
  if (index < 0) return;
  const [row, frame] = [buttons[index].getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(row.top - frame.top, 0) || Math.max(row.bottom - frame.bottom, 0);
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const index = buttons.findIndex((button) => button === event.target);
  const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  showFirst(next + 1);
  buttons[next]?.focus();
}

export function startStopList() {
  /** @type {unknown[]} */
  let shown = [];
  watch(["openings"], () => {
    buttons = [];
    list.scrollTop = 0;
    shown = [];
  });
  watch(["plan", "search", "openings"], () => {
    const inputs = [state.plan, state.search.trips, state.search.unserved];
    if (inputs.some((input, i) => input !== shown[i])) showRows();
    shown = inputs;
  });
  watch(["selected"], markSelected);
  list.addEventListener("scroll", () => list.scrollHeight - list.scrollTop < 3 * list.clientHeight && showFirst(buttons.length + BATCH));
  list.addEventListener("keydown", moveFocus);
  onClick("#scatter", () => scatterStops(50));
  onClick("#clear", removeAllStops);
}
