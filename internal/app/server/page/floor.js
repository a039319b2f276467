// @ts-check
// A map's cells, and where they lie in the world.

export const FLOOR = 0;
export const WALL = 1;
export const UNKNOWN = 2;

/** The direction of each one-way terrain. @type {Record<string, Cell | undefined>} */
export const ARROWS = { "<": [-1, 0], ">": [1, 0], "^": [0, -1], v: [0, 1] };

/** A floor changes only until it becomes part of a plan. */
export class Floor {
  /**
   * @param {string} name For files.
   * @param {number} width
   * @param {number} height
   * @param {Frame | null} frame Null where positions are cells.
   */
  constructor(name, width, height, frame = null) {
    this.name = name;
    this.width = width;
    this.height = height;
    this.frame = frame;
    /** What each number in terrain stands for, as the API spells it. */
    this.symbols = [".", "#", "unknown"];
    /** By cell, in reading order. */
    this.terrain = new Uint16Array(width * height);
  }

  /** @param {string} name @param {Cells} cells @param {Frame | null} frame */
  static fromCells(name, cells, frame) {
    const floor = new Floor(name, cells.width, cells.height, frame);
    expandRuns(cells, cells.kinds.map((kind) => floor.numberOf(kind.terrain)), floor.terrain);
    return floor;
  }

  copy() {
    const copy = new Floor(this.name, this.width, this.height, this.frame);
    copy.symbols = [...this.symbols];
    copy.terrain.set(this.terrain);
    return copy;
  }

  /** Numbers a terrain if it is new. @param {string} symbol */
  numberOf(symbol) {
    return this.symbols.includes(symbol) ? this.symbols.indexOf(symbol) : this.symbols.push(symbol) - 1;
  }

  /** The characters that need a cost. */
  pricedSymbols() {
    return this.symbols.slice(UNKNOWN + 1).filter((symbol) => !ARROWS[symbol]);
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
   * Fills the part of a rectangle that is on the map.
   * @param {number} left @param {number} top @param {number} width @param {number} height @param {number} terrain
   */
  fill(left, top, width, height, terrain) {
    const from = Math.max(left, 0);
    const to = Math.max(from, Math.min(left + width, this.width));
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      this.terrain.fill(terrain, y * this.width + from, y * this.width + to);
    }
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

  /** A cell's side in the map's units. */
  get cellSize() {
    return this.frame?.resolution ?? 1;
  }

  /** A cell's centre, to a hundredth of a cell or better. @param {Cell} cell @returns {Point} */
  centre([x, y]) {
    if (!this.frame) return [x, y];
    const { resolution, origin, yaw, y_down: yDown } = this.frame;
    const [right, up] = [(x + 0.5) * resolution, (yDown ? y + 0.5 : this.height - y - 0.5) * resolution];
    const decimals = Math.max(0, 2 + Math.ceil(-Math.log10(resolution)));
    const rounded = (/** @type {number} */ value) => Number(value.toFixed(decimals));
    return [rounded(origin[0] + right * Math.cos(yaw) - up * Math.sin(yaw)), rounded(origin[1] + right * Math.sin(yaw) + up * Math.cos(yaw))];
  }

  /** The cell that holds a position, as the server finds it. It may be off the map. @param {Point} point @returns {Cell} */
  locate([x, y]) {
    if (!this.frame) return [Math.round(x), Math.round(y)];
    const nudge = 1e-9;
    const { resolution, origin, yaw, y_down: yDown } = this.frame;
    const [dx, dy] = [x - origin[0], y - origin[1]];
    const [right, up] = [dx * Math.cos(yaw) + dy * Math.sin(yaw), dy * Math.cos(yaw) - dx * Math.sin(yaw)];
    const row = Math.floor(up / resolution + nudge);
    return [Math.floor(right / resolution + nudge), yDown ? row : this.height - 1 - row];
  }
}

/**
 * Gives each cell the value for its kind.
 * @param {Cells} cells
 * @param {number[]} values
 * @param {Uint8Array | Uint16Array} into
 */
export function expandRuns({ runs }, values, into) {
  for (let run = 0, cell = 0; run < runs.length; cell += runs[run + 1], run += 2) {
    into.fill(values[runs[run]], cell, cell + runs[run + 1]);
  }
}
