// @ts-check
// Puts the layers on the canvas, once a frame at most and only after a change.

import { camera, resize, toScreen } from "./camera.js";
import { find } from "./dom.js";
import { drawFeatures } from "./features.js";
import { drawGround } from "./ground.js";
import { drawMarkers } from "./markers.js";
import { mapColour, onThemeChange } from "./palette.js";
import { state, watch } from "./state.js";
import { drawSwept, drawTracks, drawWalker } from "./track.js";

export const canvas = find("#canvas", HTMLCanvasElement);

let due = false;

export function redraw() {
  if (!due) requestAnimationFrame(draw);
  due = true;
}

function draw() {
  due = false;
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  const [width, height] = [Math.round(camera.width * devicePixelRatio), Math.round(camera.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(context, { fillStyle: mapColour("back"), lineCap: "round", lineJoin: "round" });
  context.fillRect(0, 0, camera.width + 1, camera.height + 1);
  drawGround(context);

  const { plan: { site, problem }, search: { trips, fresh }, playhead } = state;
  if (problem.cover && fresh) drawSwept(context, trips, playhead ?? Infinity, problem.cover / site.cellSize);
  drawFeatures(context);
  drawTracks(context, trips, Infinity, !fresh ? 0.6 : playhead === null ? 1 : 0.22);
  if (playhead !== null) drawTracks(context, trips, playhead, 1);
  drawCursor(context);
  drawMarkers(context);
  if (playhead !== null) for (const trip of trips) drawWalker(context, trip, playhead);
}

/** Outlines the cell under the pointer. The keyboard's cursor has cross hairs too. @param {CanvasRenderingContext2D} context */
function drawCursor(context) {
  if (!state.cursor) return;
  const [[x, y], half] = [toScreen(state.cursor), Math.max(camera.scale, 6) / 2];
  const typing = canvas.classList.contains("typing");
  context.beginPath();
  context.rect(x - half, y - half, 2 * half, 2 * half);
  for (const [dx, dy] of typing ? [[1, 0], [-1, 0], [0, 1], [0, -1]] : []) {
    context.moveTo(x + dx * half, y + dy * half);
    context.lineTo(x + dx * (half + 18), y + dy * (half + 18));
  }
  Object.assign(context, { strokeStyle: mapColour("ink") + (typing ? "" : "77"), lineWidth: typing ? 2 : 1 });
  context.stroke();
}

export function startScene() {
  camera.onMove = redraw;
  onThemeChange(redraw);
  watch(["plan", "search", "sketch", "tooNear", "linkFrom", "selected", "cursor", "playhead"], redraw);
  new ResizeObserver(([{ contentRect }]) => {
    resize(contentRect.width, contentRect.height);
    draw();
  }).observe(canvas);
}
