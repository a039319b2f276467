// @ts-check
// Playing the route, and scrubbing through it.

import { badgeOf } from "./badges.js";
import { follow } from "./camera.js";
import { clamp, counted, find, formatted, setText } from "./dom.js";
import { ROUTE_COLOURS } from "./palette.js";
import { state, update, watch } from "./state.js";
import { stepsOf, whereAfter } from "./trips.js";

const button = find("#play", HTMLButtonElement);
const slider = find("#timeline", HTMLInputElement);

/** The pending animation frame, or 0 while paused. */
let frame = 0;

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  button.classList.remove("playing");
  button.ariaLabel = "Play the route";
}

/** Goes on from the playhead. A whole route takes from 2 to 20 seconds. */
function play() {
  const steps = stepsOf(state.search.trips);
  const stepsPerSecond = steps / clamp(steps / 30, 2, 20);
  const [from, began] = [state.playhead ?? 0, performance.now()];
  const advance = () => {
    const playhead = from + ((performance.now() - began) / 1000) * stepsPerSecond;
    frame = requestAnimationFrame(advance);
    if (playhead >= steps) pause();
    update({ playhead: playhead < steps ? playhead : null });
  };
  button.classList.add("playing");
  button.ariaLabel = "Pause";
  advance();
}

function show() {
  const { playhead, search: { trips } } = state;
  if (playhead === null) pause();
  const steps = stepsOf(trips);
  button.disabled = slider.disabled = !steps;
  slider.max = String(steps);
  slider.valueAsNumber = playhead ?? steps;
  slider.style.setProperty("--route", `linear-gradient(to right, ${trips[0]?.colour ? "var(--edge), var(--edge)" : ROUTE_COLOURS})`);
  if (!trips.length) setText("#clock", "");
  else if (trips[0].anyAngle) setText("#clock", `${Math.floor((100 * (playhead ?? steps)) / (steps || 1))}% of the way`);
  else if (playhead === null) setText("#clock", counted(steps, "step"));
  else setText("#clock", `step ${formatted(Math.floor(playhead))} of ${formatted(steps)}`);
}

/** Of several vehicles, it follows the one that serves the selected stop, or else the one that goes furthest. */
function followWalker() {
  const { playhead, selected, search: { trips } } = state;
  const trip = (selected && badgeOf(selected).trip) ?? trips.find(({ path }) => path.length - 1 === stepsOf(trips));
  if (trip && playhead !== null) follow(whereAfter(trip, playhead));
}

export function startPlayer() {
  button.addEventListener("click", () => (frame ? pause() : play()));
  slider.addEventListener("input", () => {
    pause();
    update({ playhead: slider.value === slider.max ? null : slider.valueAsNumber });
  });
  let { trips } = state.search;
  watch(["search"], () => {
    if (trips !== state.search.trips) update({ playhead: null });
    trips = state.search.trips;
  });
  watch(["search", "playhead"], show);
  watch(["playhead"], followWalker);
}
