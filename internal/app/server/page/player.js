// @ts-check
// Playing the route, and scrubbing through it.

import { clamp, counted, find, formatted, setText } from "./dom.js";
import { ROUTE_COLOURS } from "./palette.js";
import { state, update, watch } from "./state.js";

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

/** Goes on from the playhead. A whole route takes from 2 to 20 seconds. @param {Route} route */
function play({ steps }) {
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
  const { playhead } = state;
  const { route } = state.search;
  if (playhead === null) pause();
  const steps = route?.steps ?? 0;
  button.disabled = slider.disabled = !steps;
  slider.max = String(steps);
  slider.valueAsNumber = playhead ?? steps;
  if (!route) setText("#clock", "");
  else if (playhead === null) setText("#clock", counted(steps, "step"));
  else setText("#clock", `step ${formatted(Math.floor(playhead))} of ${formatted(steps)}`);
}

export function startPlayer() {
  slider.style.setProperty("--route", `linear-gradient(to right, ${ROUTE_COLOURS})`);
  button.addEventListener("click", () => (frame ? pause() : state.search.route && play(state.search.route)));
  slider.addEventListener("input", () => {
    pause();
    update({ playhead: slider.value === slider.max ? null : slider.valueAsNumber });
  });
  let path = state.search.route?.path;
  watch(["search"], () => {
    if (path !== state.search.route?.path) update({ playhead: null });
    path = state.search.route?.path;
  });
  watch(["search", "playhead"], show);
}
