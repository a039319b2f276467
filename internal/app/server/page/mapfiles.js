// @ts-check
// Writing a floor in a format that gridtour reads back cell for cell.

import { FLOOR, UNKNOWN, WALL } from "./floor.js";

/** @typedef {import("./floor.js").Floor} Floor */

/** S and E are terrains in a Moving AI map, and marks in a text map. @param {Floor} floor */
const needsMovingAI = (floor) => floor.symbols.includes("S") || floor.symbols.includes("E");

/** Whether a text map can hold the floor. No character draws an unknown cell. @param {Floor} floor */
export const fitsText = (floor) => !floor.frame && !needsMovingAI(floor) && !floor.terrain.includes(UNKNOWN);

/** @param {Floor} floor */
export function rowsOf({ width, height, symbols, terrain }) {
  const row = new Array(width);
  return Array.from({ length: height }, (_, y) => {
    for (let x = 0; x < width; x++) row[x] = symbols[terrain[y * width + x]];
    return row.join("");
  });
}

/** A file name that is safe in YAML and on any system. @param {Floor} floor */
export const stemOf = (floor) => floor.name.replace(/[^\p{L}\p{N}_-]+/gu, "_") || "map";

/**
 * The file to name in a problem comes first.
 * @param {Floor} floor
 * @param {string} stem
 * @returns {File[]}
 */
export function filesOf(floor, stem = stemOf(floor)) {
  if (fitsText(floor)) return [new File([rowsOf(floor).join("\n"), "\n"], `${stem}.txt`)];
  if (needsMovingAI(floor)) {
    const header = `type octile\nheight ${floor.height}\nwidth ${floor.width}\nmap\n`;
    return [new File([header, rowsOf(floor).join("\n").replaceAll("#", "@"), "\n"], `${stem}.map`)];
  }
  if (floor.frame?.y_down) return [new File([valetudoText(floor)], `${stem}.valetudo`)];
  const image = new File([`P5\n${floor.width} ${floor.height}\n255\n`, greysOf(floor)], `${stem}.pgm`);
  if (!floor.frame) return [image];
  const { resolution, origin, yaw } = floor.frame;
  const description = [
    `image: "${image.name}"`,
    "mode: trinary",
    `resolution: ${resolution}`,
    `origin: [${origin[0]}, ${origin[1]}, ${yaw}]`,
    "negate: 0",
    "occupied_thresh: 0.65",
    "free_thresh: 0.196",
  ];
  return [new File([description.join("\n"), "\n"], `${stem}.yaml`), image];
}

/** @param {Floor} floor */
function valetudoText({ width, height, cellSize, terrain }) {
  /** @param {string} type @param {number} wanted */
  const layer = (type, wanted) => {
    const compressedPixels = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const first = x;
        while (x < width && terrain[y * width + x] === wanted) x++;
        if (x > first) compressedPixels.push(first, y, x - first);
      }
    }
    return { type, compressedPixels };
  };
  const pixelSize = Number((100 * cellSize).toPrecision(12));
  const size = { x: width * pixelSize, y: height * pixelSize };
  return JSON.stringify({ metaData: { version: 2 }, size, pixelSize, layers: [layer("floor", FLOOR), layer("wall", WALL)], entities: [] });
}

/** The greys are those of ROS's map saver. @param {Floor} floor */
function greysOf({ terrain }) {
  const greys = new Uint8Array(3);
  [greys[FLOOR], greys[WALL], greys[UNKNOWN]] = [254, 0, 205];
  const pixels = new Uint8Array(terrain.length);
  for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = greys[terrain[cell]];
  return pixels;
}
