// @ts-check
// Draws the map's cells. They are painted once into tiles of a pixel a cell, so a frame costs the same on any map.

import { camera, toCell, toScreen } from "./camera.js";
import { clamp } from "./dom.js";
import { ARROWS, UNKNOWN, WALL } from "./floor.js";
import { channelsOf, costColour, mapColour, slowedCost, terrainColours } from "./palette.js";
import { state } from "./state.js";

const TILE = 512;

/**
 * A floor's tiles, each with ever smaller copies of it, by "left,top", and what they were painted with.
 * @typedef {{tiles: Map<string, HTMLCanvasElement[]>, tooNear: Uint8Array | null, colours: string[]}} Painting
 */

/** @type {Map<Floor, Painting>} */
const paintings = new Map();

/** Has a square of a floor's cells painted anew. @param {Floor} floor @param {number} left @param {number} top @param {number} side */
export function invalidate(floor, left, top, side) {
  for (let y = Math.floor(top / TILE) * TILE; y < top + side; y += TILE) {
    for (let x = Math.floor(left / TILE) * TILE; x < left + side; x += TILE) paintings.get(floor)?.tiles.delete(`${x},${y}`);
  }
}

/** @param {string[]} colours */
const pixelsOf = (colours) => new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...channelsOf(colour), 255])).buffer);

/** @param {number} width @param {number} height */
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** @param {Floor} floor @param {Painting} painting @param {number} left @param {number} top */
function paintTile(floor, { colours, tooNear }, left, top) {
  const [width, height] = [Math.min(TILE, floor.width - left), Math.min(TILE, floor.height - top)];
  const image = new ImageData(width, height);
  const [pixels, plain] = [new Uint32Array(image.data.buffer), pixelsOf(colours)];
  const [closed, cramped] = pixelsOf([mapColour("keepout"), mapColour("radius")]);
  const slowed = pixelsOf(Array.from({ length: 100 }, (_, slowdown) => costColour(slowedCost(slowdown))));
  const { terrain, keepout, speed_mask: slowdowns } = floor;
  for (let y = 0, pixel = 0; y < height; y++) {
    const first = (top + y) * floor.width + left;
    for (let cell = first; cell < first + width; cell++, pixel++) {
      if (terrain[cell] === WALL) pixels[pixel] = plain[WALL];
      else if (keepout?.[cell]) pixels[pixel] = closed;
      else if (tooNear?.[cell]) pixels[pixel] = cramped;
      else pixels[pixel] = slowdowns?.[cell] && terrain[cell] !== UNKNOWN ? slowed[slowdowns[cell]] : plain[terrain[cell]];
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
  const site = state.sketch ?? state.plan.site;
  for (const floor of paintings.keys()) if (!site.floors.includes(floor)) paintings.delete(floor);
  site.floors.forEach((floor, index) => {
    const [known, colours, tooNear] = [paintings.get(floor), terrainColours(floor, state.plan.problem), state.tooNear[index] ?? null];
    const painting = known && known.tooNear === tooNear && String(known.colours) === String(colours) ? known : { tiles: new Map(), tooNear, colours };
    paintings.set(floor, painting);
    drawFloor(context, floor, site.lefts[index], painting);
  });
}

/** @param {CanvasRenderingContext2D} context @param {Floor} floor @param {number} offset The column at which it begins. @param {Painting} painting */
function drawFloor(context, floor, offset, painting) {
  const [from, to] = [toCell([0, 0]), toCell([camera.width, camera.height])];
  const seen = [clamp(from[0] - offset, 0, floor.width), clamp(from[1], 0, floor.height), clamp(to[0] + 1 - offset, 0, floor.width), clamp(to[1] + 1, 0, floor.height)];
  if (seen[0] === seen[2]) return;
  const density = camera.scale * devicePixelRatio;
  const level = clamp(Math.floor(-Math.log2(density)), 0, Math.log2(TILE));
  // Edges on whole device pixels leave no seams between tiles.
  const edge = (/** @type {number} */ origin, /** @type {number} */ cells) => Math.round((origin + cells * camera.scale) * devicePixelRatio) / devicePixelRatio;
  context.imageSmoothingEnabled = density < 1.5;
  for (let top = seen[1] - (seen[1] % TILE); top < seen[3]; top += TILE) {
    for (let left = seen[0] - (seen[0] % TILE); left < seen[2]; left += TILE) {
      const levels = painting.tiles.get(`${left},${top}`) ?? [paintTile(floor, painting, left, top)];
      painting.tiles.set(`${left},${top}`, levels);
      while (levels.length <= level) levels.push(halved(levels[levels.length - 1]));
      const [x, y] = [edge(camera.left, offset + left), edge(camera.top, top)];
      context.drawImage(levels[level], x, y, edge(camera.left, offset + left + levels[0].width) - x, edge(camera.top, top + levels[0].height) - y);
    }
  }
  drawGridLines(context, [offset + seen[0], seen[1], offset + seen[2], seen[3]], edge);
  drawOneWays(context, floor, offset, seen);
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

/** @param {CanvasRenderingContext2D} context @param {Floor} floor @param {number} offset @param {number[]} seen */
function drawOneWays(context, floor, offset, [left, top, right, bottom]) {
  const arrows = floor.symbols.map((symbol) => ARROWS[symbol]);
  if (camera.scale < 7 || !arrows.some(Boolean)) return;
  const size = camera.scale / 6;
  context.beginPath();
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const arrow = arrows[floor.at([column, row])];
      if (!arrow) continue;
      const [[x, y], dx, dy] = [toScreen([offset + column, row]), arrow[0] * size, arrow[1] * size];
      context.moveTo(x - dx / 2 - dy, y - dy / 2 - dx);
      context.lineTo(x + dx / 2, y + dy / 2);
      context.lineTo(x - dx / 2 + dy, y - dy / 2 + dx);
    }
  }
  Object.assign(context, { strokeStyle: mapColour("arrow"), lineWidth: Math.max(1, size / 3) });
  context.stroke();
}
