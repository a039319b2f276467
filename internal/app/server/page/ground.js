// @ts-check
// Draws the map's cells. They are painted once into tiles of a pixel a cell, so a frame costs the same on any map.

import { camera, toCell, toScreen } from "./camera.js";
import { clamp } from "./dom.js";
import { ARROWS, WALL } from "./floor.js";
import { channelsOf, mapColour, terrainColours } from "./palette.js";
import { KEPT_OUT, TOO_NEAR } from "./solver.js";
import { state } from "./state.js";

/** @typedef {import("./floor.js").Floor} Floor */

const TILE = 512;

/** Each tile, and then ever smaller copies of it, by "left,top". @type {Map<string, HTMLCanvasElement[]>} */
const tiles = new Map();
/** What the tiles show. @type {{floor: Floor | null, blocked: Uint8Array | null, colours: string}} */
let painted = { floor: null, blocked: null, colours: "" };

/** Has a square of cells painted anew. @param {number} left @param {number} top @param {number} side */
export function invalidate(left, top, side) {
  for (let y = Math.floor(top / TILE) * TILE; y < top + side; y += TILE) {
    for (let x = Math.floor(left / TILE) * TILE; x < left + side; x += TILE) tiles.delete(`${x},${y}`);
  }
}

/** @param {string[]} colours */
const pixelsOf = (colours) => new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...channelsOf(colour), 255])).buffer);

/** @param {number} width @param {number} height */
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** @param {Floor} floor @param {string[]} colours @param {number} left @param {number} top */
function paintTile(floor, colours, left, top) {
  const [width, height] = [Math.min(TILE, floor.width - left), Math.min(TILE, floor.height - top)];
  const image = new ImageData(width, height);
  const [pixels, plain, shades] = [new Uint32Array(image.data.buffer), pixelsOf(colours), new Uint32Array(3)];
  [shades[KEPT_OUT], shades[TOO_NEAR]] = pixelsOf([mapColour("keepout"), mapColour("radius")]);
  const { blocked } = state;
  for (let y = 0, pixel = 0; y < height; y++) {
    const first = (top + y) * floor.width + left;
    for (let cell = first; cell < first + width; cell++) {
      const terrain = floor.terrain[cell];
      // The shading may be older than a wall.
      const shade = blocked && terrain !== WALL ? blocked[cell] : 0;
      pixels[pixel++] = shade ? shades[shade] : plain[terrain];
    }
  }
  const tile = newCanvas(width, height);
  tile.getContext("2d")?.putImageData(image, 0, 0);
  return tile;
}

/** Halving averages all the cells, so thin walls fade from afar and do not flicker. @param {HTMLCanvasElement} tile */
function halved(tile) {
  const half = newCanvas(Math.ceil(tile.width / 2), Math.ceil(tile.height / 2));
  half.getContext("2d")?.drawImage(tile, 0, 0, half.width, half.height);
  return half;
}

/** @param {CanvasRenderingContext2D} context */
export function drawGround(context) {
  const floor = state.sketch ?? state.plan.floor;
  const colours = terrainColours(state.plan);
  if (painted.floor !== floor || painted.blocked !== state.blocked || painted.colours !== colours.join()) tiles.clear();
  painted = { floor, blocked: state.blocked, colours: colours.join() };

  const [from, to] = [toCell([0, 0]), toCell([camera.width, camera.height])];
  const seen = [clamp(from[0], 0, floor.width), clamp(from[1], 0, floor.height), clamp(to[0] + 1, 0, floor.width), clamp(to[1] + 1, 0, floor.height)];
  const density = camera.scale * devicePixelRatio;
  const level = clamp(Math.floor(-Math.log2(density)), 0, Math.log2(TILE));
  // Edges on whole device pixels leave no seams between tiles.
  const edge = (/** @type {number} */ origin, /** @type {number} */ cells) => Math.round((origin + cells * camera.scale) * devicePixelRatio) / devicePixelRatio;
  context.imageSmoothingEnabled = density < 1.5;
  for (let top = seen[1] - (seen[1] % TILE); top < seen[3]; top += TILE) {
    for (let left = seen[0] - (seen[0] % TILE); left < seen[2]; left += TILE) {
      const levels = tiles.get(`${left},${top}`) ?? [paintTile(floor, colours, left, top)];
      tiles.set(`${left},${top}`, levels);
      while (levels.length <= level) levels.push(halved(levels[levels.length - 1]));
      const [x, y] = [edge(camera.left, left), edge(camera.top, top)];
      context.drawImage(levels[level], x, y, edge(camera.left, left + levels[0].width) - x, edge(camera.top, top + levels[0].height) - y);
    }
  }
  drawGridLines(context, seen, edge);
  drawOneWays(context, floor, seen);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} seen The edges of the cells in view.
 * @param {(origin: number, cells: number) => number} edge
 */
function drawGridLines(context, [left, top, right, bottom], edge) {
  const opacity = clamp((camera.scale - 7) / 50, 0, 0.14);
  if (!opacity) return;
  const [x, y, thickness] = [edge(camera.left, left), edge(camera.top, top), 1 / devicePixelRatio];
  context.fillStyle = `rgb(100 116 139 / ${opacity})`;
  for (let column = left + 1; column < right; column++) context.fillRect(edge(camera.left, column), y, thickness, (bottom - top) * camera.scale);
  for (let row = top + 1; row < bottom; row++) context.fillRect(x, edge(camera.top, row), (right - left) * camera.scale, thickness);
}

/** @param {CanvasRenderingContext2D} context @param {Floor} floor @param {number[]} seen */
function drawOneWays(context, floor, [left, top, right, bottom]) {
  const arrows = floor.symbols.map((symbol) => ARROWS[symbol]);
  if (camera.scale < 7 || !arrows.some(Boolean)) return;
  const size = camera.scale / 6;
  context.beginPath();
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const arrow = arrows[floor.at([column, row])];
      if (!arrow) continue;
      const [[x, y], dx, dy] = [toScreen([column, row]), arrow[0] * size, arrow[1] * size];
      context.moveTo(x - dx / 2 - dy, y - dy / 2 - dx);
      context.lineTo(x + dx / 2, y + dy / 2);
      context.lineTo(x - dx / 2 + dy, y - dy / 2 + dx);
    }
  }
  Object.assign(context, { strokeStyle: mapColour("arrow"), lineWidth: Math.max(1, size / 3) });
  context.stroke();
}
