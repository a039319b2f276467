// @ts-check
// A map, or a building's floors side by side, as one field of cells. A site never changes.

import { clamp } from "./dom.js";

export class Site {
  /**
   * @param {string} name For files.
   * @param {Floor[]} floors
   * @param {boolean} building Whether positions have a floor.
   */
  constructor(name, floors, building = floors.length > 1) {
    this.name = name;
    this.floors = floors;
    this.building = building;
    const gap = Math.max(2, Math.round(floors[0].width / 12));
    this.width = -gap;
    /** The column at which each floor begins. */
    this.lefts = floors.map(({ width }) => (this.width += gap + width) - width);
    this.height = Math.max(...floors.map(({ height }) => height));
    this.inMetres = Boolean(floors[0].frame);
    /** A cell's side in the map's units. */
    this.cellSize = floors[0].frame?.resolution ?? 1;
  }

  /** @param {number} index @param {Floor} floor */
  with(index, floor) {
    return new Site(this.name, this.floors.with(index, floor), this.building);
  }

  /** The floor that a cell is on or beside, and the cell as that floor counts it. @param {Cell} cell */
  resolve([x, y]) {
    const index = Math.max(0, this.lefts.findLastIndex((left) => left <= x));
    const floor = this.floors[index];
    /** @type {Cell} */
    const own = [x - this.lefts[index], y];
    return { index, floor, own, offset: y * floor.width + own[0] };
  }

  /** @param {Cell} cell */
  contains(cell) {
    const { floor, own } = this.resolve(cell);
    return floor.contains(own);
  }

  /** The terrain of a cell, if it is on a floor. @param {Cell} cell */
  at(cell) {
    const { floor, own } = this.resolve(cell);
    return floor.contains(own) ? floor.at(own) : undefined;
  }

  /** The nearest cell of the floor that a cell is beside. @param {Cell} cell @returns {Cell} */
  confine(cell) {
    const { index, floor, own } = this.resolve(cell);
    return [this.lefts[index] + clamp(own[0], 0, floor.width - 1), clamp(own[1], 0, floor.height - 1)];
  }

  /** A cell's centre, to a hundredth of a cell or better. @param {Cell} cell @returns {Place} */
  centre(cell) {
    const { index, floor, own } = this.resolve(cell);
    const decimals = Math.max(0, 2 + Math.ceil(-Math.log10(this.cellSize)));
    const [x, y] = floor.position(own).map((value) => Number(value.toFixed(decimals)));
    return this.building ? [x, y, index] : [x, y];
  }

  /** The cell that holds a position. It may be off the map. @param {Place} place */
  locate(place) {
    return this.join(this.floors[place[2] ?? 0].locate(place), place[2]);
  }

  /** Like locate, with fractions. @param {Place} place */
  coordinates(place) {
    return this.join(this.floors[place[2] ?? 0].coordinates(place), place[2]);
  }

  /** Turns a floor's cell into the site's. @param {Place} cell @returns {Cell} */
  join([x, y], floor = 0) {
    return [x + (this.lefts[floor] ?? 0), y];
  }

  /** The left, top, right and bottom edges of the cells that are not unknown. */
  knownBounds() {
    return this.building ? [0, 0, this.width, this.height] : this.floors[0].knownBounds();
  }

  /** The cells of each floor and its masks. @returns {(Uint16Array | Uint8Array | null)[]} */
  layers() {
    return this.floors.flatMap((floor) => [floor.terrain, floor.keepout, floor.speed_mask]);
  }

  /** The characters that need a cost. */
  pricedSymbols() {
    return [...new Set(this.floors.flatMap((floor) => floor.pricedSymbols()))];
  }

  /** @param {number} index */
  floorTitle(index) {
    return this.floors[index]?.name || `Floor ${index}`;
  }

  /** A position as people read it. @param {Place} place */
  spell([x, y, floor], decimals = 2) {
    const numbers = [x, y].map((value) => Number(value.toFixed(decimals))).join(", ");
    return floor === undefined ? numbers : `${this.floorTitle(floor)}: ${numbers}`;
  }
}
