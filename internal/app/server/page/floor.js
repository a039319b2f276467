// @ts-check
// One floor's cells with its masks laid on them, and where they lie in the world.

import { uniqueId } from "./dom.js";

export const FLOOR = 0;
export const WALL = 1;
export const UNKNOWN = 2;

/** The direction of each one-way terrain, clockwise. @type {Record<string, Cell | undefined>} */
export const ARROWS = { ">": [1, 0], v: [0, 1], "<": [-1, 0], "^": [0, -1] };

/** @type {WeakMap<Uint16Array, string[]>} */
const symbolsByTerrain = new WeakMap();

/** A floor changes only until it becomes part of a plan. */
export class Floor {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Frame | null} frame Null where positions are cells.
   */
  constructor(width, height, frame = null) {
    this.id = uniqueId();
    this.name = "";
    this.width = width;
    this.height = height;
    this.frame = frame;
    /** What each number in terrain stands for, as the API spells it. */
    this.symbols = [".", "#", "unknown"];
    /** By cell, in reading order. */
    this.terrain = new Uint16Array(width * height);
    /** By cell, 1 where it is closed. Null if none is. @type {Uint8Array | null} */
    this.keepout = null;
    /** By cell, the percentage that is taken off the speed. Null if none is slowed. @type {Uint8Array | null} */
    this.speed_mask = null;
    /** The id of the menu's entry whose walls the keep-out cells follow. */
    this.keepoutFrom = "";
    /** The name by which the server has had this terrain from its start. */
    this.loadedAs = "";
    /** The cells of the rooms that the problem names. @type {Record<string, Cell[] | null>} */
    this.rooms = {};
  }

  /** @param {FloorCells} cells */
  static fromCells(cells) {
    const floor = Object.assign(new Floor(cells.width, cells.height, cells.frame), { name: cells.name, rooms: cells.rooms ?? {} });
    expandRuns(cells, cells.kinds.map((kind) => floor.numberOf(kind.terrain)), floor.terrain);
    const layer = (/** @type {number[]} */ values) => (values.some(Boolean) ? expandRuns(cells, values, new Uint8Array(floor.terrain.length)) : null);
    floor.keepout = layer(cells.kinds.map((kind) => Number(kind.keepout ?? 0)));
    floor.speed_mask = layer(cells.kinds.map((kind) => kind.slowdown ?? 0));
    return floor;
  }

  /** A floor that shares with this one whatever is not changed. @param {Partial<Floor>} changes @returns {Floor} */
  with(changes) {
    return Object.assign(new Floor(0, 0), this, { id: uniqueId() }, changes);
  }

  /** Numbers a terrain if it is new. @param {string} symbol */
  numberOf(symbol) {
    return this.symbols.includes(symbol) ? this.symbols.indexOf(symbol) : this.symbols.push(symbol) - 1;
  }

  /** The terrains that some cell has, other than floor and wall. Ask only once the floor has stopped changing. */
  specialSymbols() {
    let special = symbolsByTerrain.get(this.terrain);
    if (!special) {
      special = this.symbols.filter((_, terrain) => terrain > WALL && this.terrain.includes(terrain));
      symbolsByTerrain.set(this.terrain, special);
    }
    return special;
  }

  /** The characters that need a cost. */
  pricedSymbols() {
    return this.specialSymbols().filter((symbol) => symbol !== "unknown" && !ARROWS[symbol]);
  }

  /** @param {Cell} cell */
  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Cell} cell */
  at([x, y]) {
    return this.terrain[y * this.width + x];
  }

  /**
   * Visits the index of each cell of a rectangle that is on the floor.
   * @param {number} left @param {number} top @param {number} width @param {number} height @param {(index: number) => void} visit
   */
  eachIn(left, top, width, height, visit) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) visit(y * this.width + x);
    }
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height @param {number} terrain */
  fill(left, top, width, height, terrain) {
    this.eachIn(left, top, width, height, (index) => (this.terrain[index] = terrain));
  }

  /** The left, top, right and bottom edges of the cells that are not unknown. */
  knownBounds() {
    let [left, top, right, bottom] = [this.width, this.height, 0, 0];
    for (let y = 0; y < this.height; y++) {
      const row = this.terrain.subarray(y * this.width, (y + 1) * this.width);
      const first = row.findIndex((terrain) => terrain !== UNKNOWN);
      if (first < 0) continue;
      const last = row.findLastIndex((terrain) => terrain !== UNKNOWN);
      [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, last + 1), y + 1];
    }
    return right ? [left, top, right, bottom] : [0, 0, this.width, this.height];
  }

  /** A cell's centre. @param {Cell} cell @returns {Point} */
  position([x, y]) {
    if (!this.frame) return [x, y];
    const { resolution, origin, yaw, y_down: yDown } = this.frame;
    const [right, up] = [(x + 0.5) * resolution, (yDown ? y + 0.5 : this.height - y - 0.5) * resolution];
    return [origin[0] + right * Math.cos(yaw) - up * Math.sin(yaw), origin[1] + right * Math.sin(yaw) + up * Math.cos(yaw)];
  }

  /** A position's column and row, as real numbers that are whole at the centres of cells. @param {Place} place @returns {Cell} */
  coordinates([x, y]) {
    if (!this.frame) return [x, y];
    const { resolution, origin, yaw, y_down: yDown } = this.frame;
    const [dx, dy] = [x - origin[0], y - origin[1]];
    const [right, up] = [dx * Math.cos(yaw) + dy * Math.sin(yaw), dy * Math.cos(yaw) - dx * Math.sin(yaw)];
    return [right / resolution - 0.5, yDown ? up / resolution - 0.5 : this.height - 0.5 - up / resolution];
  }

  /** The cell that holds a position, as the server finds it. It may be off the floor. @param {Place} place @returns {Cell} */
  locate(place) {
    const [[x, y], nudge] = [this.coordinates(place), 1e-9];
    return [Math.round(x + nudge), Math.round(this.frame && !this.frame.y_down ? y - nudge : y + nudge)];
  }
}

/**
 * Gives each cell the value for its kind.
 * @template {Uint8Array | Uint16Array} Values
 * @param {Cells} cells
 * @param {number[]} values
 * @param {Values} into
 */
export function expandRuns({ runs }, values, into) {
  for (let run = 0, cell = 0; run < runs.length; cell += runs[run + 1], run += 2) {
    into.fill(values[runs[run]], cell, cell + runs[run + 1]);
  }
  return into;
}
