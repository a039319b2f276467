// @ts-check
// The bundled examples. They are drawn here when chosen, the same every time, so the server holds none.

import { Floor, FLOOR, UNKNOWN, WALL } from "./floor.js";

/** Returns a function that gives whole numbers from 0 up to a limit, by Marsaglia's xorshift. @param {number} seed */
function dice(seed) {
  return (/** @type {number} */ limit) => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) % limit;
  };
}

/** @param {string} name @param {number} width @param {number} height */
function walledFloor(name, width, height) {
  const floor = new Floor(name, width, height);
  floor.terrain.fill(WALL);
  floor.fill(1, 1, width - 2, height - 2, FLOOR);
  return floor;
}

/** Three blocks of racks, and a pick list that starts and ends at the packing benches. @returns {Plan} */
function warehouse() {
  const [floor, roll] = [walledFloor("warehouse", 59, 43), dice(20240)];
  const [racks, blocks, bays] = [11, 3, 9];
  /** @type {Stop[]} */
  const stops = [];
  for (let rack = 0; rack < racks; rack++) {
    for (let block = 0; block < blocks; block++) {
      const [left, top, side, bay] = [3 + 5 * rack + (rack > 5 ? 1 : 0), 3 + 11 * block, roll(2), 1 + roll(bays - 2)];
      floor.fill(left, top, 2, bays, WALL);
      const name = `${"ABCDEFGHJKL"[rack]}${block + 1}-${String(2 * bay + side).padStart(2, "0")}`;
      if (roll(10) < 8) stops.push({ name, at: [side ? left + 2 : left - 1, top + bay] });
    }
  }
  for (const left of [3, 11, 19, 34, 42, 50]) floor.fill(left, 38, 6, 2, WALL);
  return { floor, mask: null, problem: { start: [29, 39], return: true, stops, moves: 4, fewest_turns: true, skip_unreachable: true } };
}

/** An occupancy map in metres, as a robot would record it. One door is too narrow for the robot. @returns {Plan} */
function office() {
  const floor = new Floor("office", 440, 320, { resolution: 0.05, origin: [-11, -8], yaw: 0 });
  const fill = (/** @type {number} */ terrain, /** @type {number[][]} */ boxes) => boxes.forEach(([x, y, width, height]) => floor.fill(x, y, width, height, terrain));
  floor.terrain.fill(UNKNOWN);
  const rooms = [[20, 20, 120, 110], [137, 20, 103, 110], [237, 20, 183, 110], [20, 127, 400, 46], [20, 170, 90, 90], [107, 170, 193, 130], [297, 170, 123, 130]];
  for (const [x, y, width, height] of rooms) {
    floor.fill(x, y, width, height, WALL);
    floor.fill(x + 3, y + 3, width - 6, height - 6, FLOOR);
  }
  const doors = [[104, 127, 22, 3], [150, 127, 22, 3], [252, 127, 24, 3], [382, 127, 24, 3], [237, 34, 3, 22], [60, 170, 7, 3], [124, 170, 34, 3], [262, 170, 22, 3], [376, 170, 24, 3], [297, 262, 3, 22]];
  fill(FLOOR, doors);
  const furniture = [[52, 56, 56, 30], [140, 23, 48, 14], [184, 72, 16, 40], [276, 52, 44, 18], [346, 52, 44, 18], [276, 90, 44, 14], [346, 90, 44, 14],
    [146, 204, 18, 62], [196, 204, 18, 62], [246, 204, 18, 46], [330, 214, 56, 30], [403, 200, 14, 97], [23, 190, 12, 67]];
  fill(WALL, furniture);
  fill(UNKNOWN, furniture.map(([x, y, width, height]) => [x + 2, y + 2, width - 4, height - 4]));
  /** @type {Record<string, Cell>} */
  const places = {
    "Meeting room": [40, 40], Printer: [204, 38], Lab: [332, 80], Window: [404, 36], Lifts: [404, 150],
    Kitchen: [386, 274], "Desk 4": [180, 236], "Desk 9": [230, 282], Sofa: [126, 280], "Store room": [70, 222],
  };
  const stops = Object.entries(places).map(([name, cell]) => ({ name, at: floor.centre(cell) }));
  return { floor, mask: null, problem: { start: floor.centre([40, 150]), return: true, stops, moves: 8, radius: 0.25, fewest_turns: true, skip_unreachable: true } };
}

/** One-way streets, a slow market square, and parcels to collect before they are delivered. @returns {Plan} */
function courier() {
  const floor = new Floor("courier", 33, 23);
  floor.terrain.fill(WALL);
  for (let street = 0; street < 5; street++) floor.fill(1, 1 + 5 * street, 31, 1, floor.numberOf(".><>."[street]));
  for (let avenue = 0; avenue < 6; avenue++) {
    floor.fill(1 + 6 * avenue, 1, 1, 21, floor.numberOf(".v^v^."[avenue]));
    for (let street = 0; street < 5; street++) floor.fill(1 + 6 * avenue, 1 + 5 * street, 1, 1, FLOOR);
  }
  floor.fill(13, 7, 7, 9, floor.numberOf("~"));
  /** @type {[string, Point, string, Point][]} */
  const parcels = [["Bakery", [10, 6], "Café", [28, 16]], ["Florist", [25, 3], "Hotel", [4, 11]], ["Market", [16, 9], "School", [10, 21]], ["Pharmacy", [22, 21], "Clinic", [31, 8]]];
  const stops = parcels.flatMap(([sender, from, receiver, to]) => [{ name: sender, at: from }, { name: receiver, at: to }]);
  const before = parcels.map(([sender, , receiver]) => /** @type {[string, string]} */ ([sender, receiver]));
  return { floor, mask: null, problem: { start: [1, 1], end: [31, 21], stops, before, moves: 4, costs: { "~": 4 }, fewest_turns: true, skip_unreachable: true } };
}

/** Four million cells, cut into ever smaller blocks, and enough stops to watch the gap close. @returns {Plan} */
function city() {
  const [side, stopCount] = [2000, 400];
  const [floor, roll] = [new Floor("city", side, side), dice(7919)];
  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  const divide = (x, y, width, height) => {
    const longer = Math.max(width, height);
    if (longer < 70 + roll(70)) return roll(12) ? floor.fill(x, y, width, height, WALL) : undefined;
    const [street, cut] = [9 + Math.floor(longer / 70), Math.floor((longer * (30 + roll(32))) / 100)];
    divide(x, y, width >= height ? cut : width, width >= height ? height : cut);
    if (width >= height) divide(x + cut + street, y, width - cut - street, height);
    else divide(x, y + cut + street, width, height - cut - street);
  };
  divide(20, 20, side - 40, side - 40);
  /** @type {Stop[]} */
  const stops = [];
  while (stops.length < stopCount) {
    /** @type {Cell} */
    const at = [20 + roll(side - 40), 20 + roll(side - 40)];
    if (floor.at(at) === FLOOR) stops.push({ name: `Stop ${stops.length + 1}`, at });
  }
  return { floor, mask: null, problem: { start: [10, 10], return: true, stops, moves: 8, skip_unreachable: true } };
}

export const EXAMPLES = [
  { title: "Warehouse", build: warehouse },
  { title: "Office robot", build: office },
  { title: "Courier", build: courier },
  { title: "City, 2000²", build: city },
];
