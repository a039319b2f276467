// @ts-check
// Which part of the map the canvas shows. Map coordinates here count cells, with fractions; screen ones are CSS pixels.

import { clamp } from "./dom.js";
import { state } from "./state.js";

const MOST_SCALE = 96;

export const camera = {
  /** Where the map's top left corner is on the canvas. */
  left: 0,
  top: 0,
  /** Pixels to a cell. */
  scale: 1,
  width: 1,
  height: 1,
  /** Whether the whole map is to stay in view when the canvas changes size. */
  fitted: true,
  onMove: () => {},
};

/** @typedef {{left: number, top: number, scale: number}} Pose */

/** A cell's centre. @param {Cell} cell @returns {Point} */
export const toScreen = ([x, y]) => [camera.left + (x + 0.5) * camera.scale, camera.top + (y + 0.5) * camera.scale];

/** @param {Point} point @returns {Cell} */
export const toCell = ([x, y]) => [Math.floor((x - camera.left) / camera.scale), Math.floor((y - camera.top) / camera.scale)];

/** @param {Point} point @param {number} margin How far outside the canvas still counts. */
export const inView = ([x, y], margin) => x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;

let glide = 0;

/** Keeps some of the map in view. @param {Pose} pose */
function place({ left, top, scale }) {
  const { width, height } = state.plan.site;
  const kept = 40;
  camera.scale = scale;
  camera.left = clamp(left, kept - width * scale, camera.width - kept);
  camera.top = clamp(top, kept - height * scale, camera.height - kept);
  camera.onMove();
}

/** @param {Pose} to @param {boolean} smoothly */
function moveTo(to, smoothly) {
  cancelAnimationFrame(glide);
  camera.fitted = false;
  if (!smoothly || matchMedia("(prefers-reduced-motion: reduce)").matches) return place(to);
  const [from, began, milliseconds] = [{ ...camera }, performance.now(), 180];
  const step = () => {
    const share = 1 - (1 - Math.min(1, (performance.now() - began) / milliseconds)) ** 3;
    const between = (/** @type {keyof Pose} */ key) => from[key] + (to[key] - from[key]) * share;
    place({ left: between("left"), top: between("top"), scale: between("scale") });
    if (share < 1) glide = requestAnimationFrame(step);
  };
  step();
}

export function fit(smoothly = false) {
  const [left, top, right, bottom] = state.plan.site.knownBounds();
  const margin = clamp(camera.width / 30, 12, 40);
  const room = (/** @type {number} */ pixels) => Math.max(pixels - 2 * margin, 1);
  const forTitles = state.plan.site.building ? 24 : 0;
  const scale = Math.min(room(camera.width) / (right - left), room(camera.height - forTitles) / (bottom - top), MOST_SCALE * 0.75);
  moveTo({ left: (camera.width - (left + right) * scale) / 2, top: (camera.height - (top + bottom) * scale) / 2, scale }, smoothly);
  camera.fitted = true;
}

/** @param {number} width @param {number} height */
export function resize(width, height) {
  const [wider, taller] = [width - camera.width, height - camera.height];
  Object.assign(camera, { width, height });
  if (camera.fitted) fit();
  else pan(wider / 2, taller / 2);
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy, smoothly = false) {
  moveTo({ left: camera.left + dx, top: camera.top + dy, scale: camera.scale }, smoothly);
}

/** @param {number} factor @param {Point} about The point that stays put. */
export function zoom(factor, [x, y] = [camera.width / 2, camera.height / 2], smoothly = false) {
  const { width, height } = state.plan.site;
  const least = Math.min(camera.width / width, camera.height / height, MOST_SCALE) / 3;
  const scale = clamp(camera.scale * factor, least, MOST_SCALE);
  const growth = scale / camera.scale;
  moveTo({ left: x - (x - camera.left) * growth, top: y - (y - camera.top) * growth, scale }, smoothly);
}

/** Pans no further than it takes to have a cell well in view. @param {Cell} cell */
export function reveal(cell) {
  const [x, y] = toScreen(cell);
  const margin = 60;
  if (!inView([x, y], -8)) pan(clamp(x, margin, camera.width - margin) - x, clamp(y, margin, camera.height - margin) - y, true);
}

/** Keeps something that moves in view. @param {Cell} cell May have fractions. */
export function follow(cell) {
  const [x, y] = toScreen(cell);
  const [marginX, marginY] = [camera.width / 4, camera.height / 4];
  const [dx, dy] = [clamp(x, marginX, camera.width - marginX) - x, clamp(y, marginY, camera.height - marginY) - y];
  // It pans only towards cells that are out of view.
  const { width, height } = state.plan.site;
  const within = (/** @type {number} */ shift, /** @type {number} */ near, /** @type {number} */ far) => clamp(shift, Math.min(far - 20, 0), Math.max(20 - near, 0));
  const [across, down] = [within(dx, camera.left, camera.width - camera.left - width * camera.scale), within(dy, camera.top, camera.height - camera.top - height * camera.scale)];
  if (!camera.fitted && (across || down)) pan(across, down);
}
