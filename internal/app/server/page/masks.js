// @ts-check
// Laying one map over another as its mask.

import { WALL } from "./floor.js";

/**
 * Gives each cell of a floor what a mask has at its centre, as the solver would. Null says that no cell is touched.
 * @param {Floor} floor @param {Floor} mask @param {MaskKind} kind
 */
export function sampleMask(floor, mask, kind) {
  if (!floor.frame !== !mask.frame) {
    throw new Error(`The mask is in ${mask.frame ? "metres, and the map in cells" : "cells, and the map in metres"}, so it cannot be laid on it.`);
  }
  const layer = new Uint8Array(floor.terrain.length);
  for (let y = 0, cell = 0; y < floor.height; y++) {
    for (let x = 0; x < floor.width; x++, cell++) {
      const under = mask.locate(floor.position([x, y]));
      if (!mask.contains(under)) continue;
      layer[cell] = kind === "keepout" ? Number(mask.at(under) === WALL) : (mask.speed_mask?.[under[1] * mask.width + under[0]] ?? 0);
    }
  }
  return layer.some(Boolean) ? layer : null;
}

/** @param {Uint8Array | Uint16Array | null} a @param {Uint8Array | Uint16Array | null} b */
export const sameCells = (a, b) => a === b || Boolean(a && b && a.every((value, cell) => value === b[cell]));
