// @ts-check
// Writing a floor and its masks in formats that gridtour reads back cell for cell.

import { FLOOR, UNKNOWN, WALL } from "./floor.js";

/** @type {MaskKind[]} */
export const MASK_KINDS = ["keepout", "speed_mask"];

/** Those of ROS's map saver. */
const GREYS = { [FLOOR]: 254, [WALL]: 0, [UNKNOWN]: 205 };

/** Whether a text map can hold the floor. No character draws an unknown cell, and S and E would be marks. @param {Floor} floor */
export const fitsText = (floor) =>
  !floor.frame?.yaw && !floor.frame?.y_down && !floor.specialSymbols().some((symbol) => ["unknown", "S", "E"].includes(symbol));

/** Only a Moving AI map has terrains that need no cost. @param {Floor} floor */
const isMovingAI = (floor) => !floor.frame && /^[GSBE]+$/.test(floor.specialSymbols().join(""));

/** Whether a problem can give the floor as its rows. @param {Floor} floor */
export const fitsRows = (floor) => !floor.frame && fitsText(floor) && !isMovingAI(floor);

/** @param {Floor} floor */
export function rowsOf({ width, height, symbols, terrain }) {
  const row = new Array(width);
  return Array.from({ length: height }, (_, y) => {
    for (let x = 0; x < width; x++) row[x] = symbols[terrain[y * width + x]];
    return row.join("");
  });
}

/** A file name that is safe in YAML and on any system. @param {string} name */
export const stemOf = (name) => name.replace(/[^\p{L}\p{N}_-]+/gu, "_") || "map";

/**
 * The file to name in a problem comes first.
 * @param {Floor} floor @param {"terrain" | MaskKind} layer @param {string} stem
 * @returns {File[]}
 */
export function filesOf(floor, layer, stem) {
  const { width, height, frame, terrain } = floor;
  if (layer === "keepout") return imageFiles(floor, stem, "trinary", (cell) => GREYS[floor.keepout?.[cell] ? WALL : FLOOR]);
  if (layer === "speed_mask") return imageFiles(floor, stem, "raw", (cell) => floor.speed_mask?.[cell] ?? 0);
  if (frame?.y_down) return [new File([valetudoText(floor, frame)], `${stem}.valetudo`)];
  if (isMovingAI(floor)) {
    const header = `type octile\nheight ${height}\nwidth ${width}\nmap\n`;
    return [new File([header, rowsOf(floor).join("\n").replaceAll("#", "@"), "\n"], `${stem}.map`)];
  }
  if (fitsText(floor) && (!frame || floor.specialSymbols().length)) {
    const scale = frame ? `gridtour scale: cell ${frame.resolution} m / top left ${frame.origin[0]} ${frame.origin[1] + frame.resolution * height}\n` : "";
    return [new File([scale, rowsOf(floor).join("\n"), "\n"], `${stem}.txt`)];
  }
  const greys = Object.values(GREYS);
  return imageFiles(floor, stem, "trinary", (cell) => greys[terrain[cell]]);
}

/** @param {Floor} floor @param {string} stem @param {string} mode @param {(cell: number) => number} greyOf */
function imageFiles({ width, height, frame }, stem, mode, greyOf) {
  const pixels = new Uint8Array(width * height);
  for (let y = 0, pixel = 0; y < height; y++) {
    const first = (frame?.y_down ? height - 1 - y : y) * width;
    for (let cell = first; cell < first + width; cell++) pixels[pixel++] = greyOf(cell);
  }
  const image = new File([`P5\n${width} ${height}\n255\n`, pixels], `${stem}.pgm`);
  if (!frame) return [image];
  const description = [
    `image: "${image.name}"`,
    `mode: ${mode}`,
    `resolution: ${frame.resolution}`,
    `origin: [${frame.origin[0]}, ${frame.origin[1]}, ${frame.yaw}]`,
    "negate: 0",
    "occupied_thresh: 0.65",
    "free_thresh: 0.196",
  ];
  return [new File([description.join("\n"), "\n"], `${stem}.yaml`), image];
}

/** @param {Floor} floor @param {Frame} frame */
function valetudoText({ width, height, terrain, rooms }, { resolution }) {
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
  const segments = Object.entries(rooms).map(([name, cells]) => ({ type: "segment", metaData: { name }, pixels: cells?.flat() ?? [] }));
  const pixelSize = Number((100 * resolution).toPrecision(12));
  const size = { x: width * pixelSize, y: height * pixelSize };
  return JSON.stringify({ metaData: { version: 2 }, size, pixelSize, layers: [layer("floor", FLOOR), layer("wall", WALL), ...segments], entities: [] });
}

/**
 * Puts the fields of a site's floors as a problem has them.
 * @param {Site} site @param {FloorFields[]} floors @returns {MapFields}
 */
export const mapFieldsOf = (site, floors) =>
  site.building ? { floors: floors.map((fields, index) => ({ name: site.floors[index].name || undefined, ...fields })) } : floors[0];
