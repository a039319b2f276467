// @ts-check
// The bundled examples. They are drawn here when chosen, the same every time, so the server holds none.

import { Floor, FLOOR, UNKNOWN, WALL } from "./floor.js";
import { Site } from "./site.js";

/** Returns a function that gives whole numbers from 0 up to a limit, by Marsaglia's xorshift. @param {number} seed */
function dice(seed) {
  return (/** @type {number} */ limit) => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) % limit;
  };
}

/** @param {string} name @param {Floor[]} floors @param {Problem} problem @returns {Plan} */
const planOn = (name, floors, problem) => ({ site: new Site(name, floors), problem: { ...problem, skip_unreachable: true }, warnings: [] });

/** @param {number} width @param {number} height */
function walledFloor(width, height) {
  const floor = new Floor(width, height);
  floor.terrain.fill(WALL);
  floor.fill(1, 1, width - 2, height - 2, FLOOR);
  return floor;
}

/** Three blocks of racks, and a pick list that starts and ends at the packing benches. @returns {Plan} */
function warehouse() {
  const [floor, roll] = [walledFloor(59, 43), dice(20240)];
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
  return planOn("warehouse", [floor], { start: [29, 39], return: true, stops, moves: 4, fewest_turns: true });
}

/** An occupancy map in metres, as a robot would record it. One door is too narrow for the robot. @returns {Plan} */
function office() {
  const floor = new Floor(440, 320, { resolution: 0.05, origin: [-11, -8], yaw: 0 });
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
  const centre = (/** @type {Cell} */ cell) => new Site("", [floor]).centre(cell);
  const stops = Object.entries(places).map(([name, cell]) => ({ name, at: centre(cell) }));
  return planOn("office", [floor], { start: centre([40, 150]), return: true, stops, moves: 8, radius: 0.25, fewest_turns: true });
}

/** One-way streets, a slow market square, and parcels to collect before they are delivered. @returns {Plan} */
function courier() {
  const floor = new Floor(33, 23);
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
  return planOn("courier", [floor], { start: [1, 1], end: [31, 21], stops, before, moves: 4, costs: { "~": 4 }, fewest_turns: true });
}

/** Four million cells, cut into ever smaller blocks, and enough stops to watch the gap close. @returns {Plan} */
function city() {
  const [side, stopCount] = [2000, 400];
  const [floor, roll] = [new Floor(side, side), dice(7919)];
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
  return planOn("city", [floor], { start: [10, 10], return: true, stops, moves: 8 });
}

/** The warehouse's pick list, shared among carts that fill up and unload at the benches. @returns {Plan} */
function carts() {
  const { site, problem } = warehouse();
  const stops = problem.stops.filter((_, index) => index % 2).map((stop, index) => ({ ...stop, load: 1 + (index % 3), service: "0:01" }));
  const depots = [{ name: "Packing", at: /** @type {Place} */ ([29, 36]), service: "0:02" }];
  return planOn("carts", site.floors, { start: problem.start, return: true, stops, moves: 4, fewest_turns: true, vehicles: 3, capacity: 9, window: ["14:00", "14:08"], depots });
}

/** A round of two floors, with a lift between them and a stair that only leads down. @returns {Plan} */
function clinic() {
  const floors = ["Ground", "Wards"].map((name, level) => {
    const floor = Object.assign(walledFloor(25, 29), { name });
    for (const left of [9, 15]) floor.fill(left, 0, 1, 29, WALL);
    for (let top = 0; top < 28; top += 7) {
      for (const left of [0, 15]) floor.fill(left, top, 10, 1, WALL);
      for (const left of [9, 15]) floor.fill(left, top + 2 + 2 * level, 1, 2, FLOOR);
    }
    return floor;
  });
  /** @type {Record<string, Place>} */
  const places = { Pharmacy: [3, 18, 0], Lab: [20, 11, 0], Laundry: [4, 4, 0], "Ward A": [3, 3, 1], "Ward B": [21, 9, 1], "Ward C": [4, 16, 1], "Ward D": [20, 23, 1] };
  const stops = Object.entries(places).map(([name, at]) => ({ name, at }));
  /** @type {Link[]} */
  const links = [{ from: [12, 1, 0], to: [12, 1, 1], cost: 10 }, { from: [11, 27, 1], to: [14, 27, 0], cost: 6, one_way: true }];
  return planOn("clinic", floors, { start: [11, 26, 0], return: true, stops, before: [["Pharmacy", "Ward A"]], moves: 8, any_angle: true, links });
}

/** A lawn around a shed and two beds, all of it to be mown. @returns {Plan} */
function lawn() {
  const floor = walledFloor(62, 44);
  for (const [x, y, width, height] of [[1, 1, 15, 9], [25, 16, 12, 9], [46, 31, 15, 12]]) floor.fill(x, y, width, height, WALL);
  return planOn("lawn", [floor], { start: [2, 41], stops: [], moves: 4, cover: 3, cover_share: 0.99, turn_cost: 1.5 });
}

export const EXAMPLES = [
  { title: "Warehouse", build: warehouse },
  { title: "Three carts", build: carts },
  { title: "Office robot", build: office },
  { title: "Courier", build: courier },
  { title: "Two floors", build: clinic },
  { title: "Lawn mower", build: lawn },
  { title: "City, 2000²", build: city },
];
