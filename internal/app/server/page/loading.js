// @ts-check
// Turns the server's maps and the user's files into plans. The server reads every format, so the page reads none.

import { deleteMap, getCells, uploadMap } from "./api.js";
import { messageOf } from "./dom.js";
import { Floor } from "./floor.js";
import { adopt } from "./hosting.js";

/** A map as loaded. @typedef {{floor: Floor, drawn: Cells["drawn"], moves: number, warnings: string[]}} Source */

/** @param {string} path */
const baseOf = (path) => path.replace(/^.*[/\\]/, "");

/** @param {string} path */
const stemOf = (path) => baseOf(path).replace(/\.[^.]*$/, "");

/** @param {LoadedMap} map @param {string} title @returns {Promise<Source>} */
export async function loadMap(map, title) {
  const { resolution, origin, yaw = 0, y_down, moves, warnings = [] } = map.info;
  const cells = await getCells({ map: map.name });
  const floor = Floor.fromCells(title, cells, resolution && origin ? { resolution, origin, yaw, y_down } : null);
  // No field of a problem takes away an end that the map draws, so such a map is sent again without its marks.
  if (!cells.drawn.end) adopt(floor, map);
  else if (map.uploaded) deleteMap(map.name);
  return { floor, drawn: cells.drawn, moves, warnings };
}

/**
 * Lays a problem file over what a map draws, as the server would.
 * @param {Source} source
 * @param {ProblemFile} file
 * @param {Floor | null} mask
 * @returns {Plan}
 */
export function planOn({ floor, drawn, moves }, file = { skip_unreachable: true }, mask = null) {
  const { map: _map, rows: _rows, keepout: _keepout, walls: _walls, free: _free, wall_layers: _layers, any_order: anyOrder, stops: listed, ...fields } = file;
  const stops = (listed ?? drawn.stops ?? []).map((stop, index) =>
    Array.isArray(stop) ? { name: String(index + 1), at: stop } : { ...stop, name: String(stop.name ?? "") || String(index + 1) },
  );
  const given = (fields.before ?? []).map(([first, second]) => /** @type {[string, string]} */ ([String(first), String(second)]));
  const before = [...given, ...(listed || anyOrder ? [] : (drawn.before ?? []))];
  const costs = { ...Object.fromEntries(floor.pricedSymbols().map((symbol) => [symbol, 1])), ...fields.costs };
  /** @type {Problem} */
  const problem = { start: drawn.start, end: fields.return ? undefined : drawn.end, moves, ...fields, stops };
  problem.before = before.length ? before : undefined;
  problem.costs = Object.keys(costs).length ? costs : undefined;
  return { floor, mask, problem };
}

/** Tells the JSON of Tiled and Valetudo by keys that no problem has. @param {File} file */
async function kindOf(file) {
  if (/\.tm[xj]$/i.test(file.name)) return "tiled";
  if (/\.t(s?[xj])$/i.test(file.name)) return "part";
  if (!/\.json$/i.test(file.name)) return "map";
  const text = await file.text();
  if (/"pixelSize"\s*:/.test(text)) return "map";
  if (!/"(tilewidth|object)"\s*:/.test(text)) return "problem";
  return /"layers"\s*:/.test(text) ? "tiled" : "part";
}

/**
 * Puts each YAML together with the image that it mentions, and each Tiled map with all tilesets and templates.
 * @param {File[]} files
 * @param {Map<File, string>} kinds
 */
async function groupsOf(files, kinds) {
  const groups = new Map(files.map((file) => [file, [file]]));
  const parts = files.filter((file) => kinds.get(file) === "part");
  for (const map of files.filter((file) => kinds.get(file) === "tiled")) {
    groups.set(map, [map, ...parts]);
    for (const part of parts) groups.delete(part);
  }
  for (const yaml of files.filter((file) => /\.ya?ml$/i.test(file.name))) {
    const line = (await yaml.slice(0, 1 << 16).text()).match(/^\s*image\s*:.*$/m)?.[0] ?? "";
    const mentioned = files.filter((file) => file !== yaml && line.includes(file.name));
    const image = mentioned.sort((a, b) => b.name.length - a.name.length).at(0);
    if (!image) continue;
    groups.set(yaml, [yaml, image]);
    groups.delete(image);
  }
  return [...groups.values()];
}

/** Null stands for a field that is not given, so it is dropped. @param {File} file @returns {Promise<ProblemFile>} */
async function readProblem(file) {
  try {
    return JSON.parse(await file.text(), (_, value) => value ?? undefined) ?? {};
  } catch (error) {
    throw new Error(`${file.name} is not valid JSON: ${messageOf(error)}`);
  }
}

const UNSHOWN_FIELDS = [
  "vehicles", "capacity", "range", "max_cost", "window", "speed", "fixed_cost", "depots", "shipments", "objective",
  "blocked", "speed_mask", "any_start", "size", "heading", "end_heading", "any_angle",
  "turn_cost", "floors", "links", "doors", "keys", "cover", "cover_share", "cover_area",
];
const UNSHOWN_STOP_FIELDS = ["load", "service", "window", "penalty", "vehicles", "sight", "nearest", "heading"];

/** The first field that the page cannot show. @param {ProblemFile} file */
function unshownFieldOf(file) {
  const stops = Array.isArray(file.stops) ? file.stops : [];
  const has = (/** @type {unknown} */ owner, /** @type {string} */ field) => field in Object(owner);
  return UNSHOWN_FIELDS.find((field) => has(file, field)) ?? UNSHOWN_STOP_FIELDS.find((field) => stops.some((stop) => has(stop, field)));
}

/**
 * Opens maps, and a problem among them if there is one.
 * @param {File[]} files
 * @param {(stem: string) => Promise<Source> | undefined} findOpen Finds a map that a problem names and the files lack.
 * @returns {Promise<{sources: Source[], problem?: {title: string, plan: Plan, warnings: string[]}}>}
 */
export async function loadFiles(files, findOpen) {
  /** @type {Map<File, string>} */
  const kinds = new Map();
  for (const file of files) kinds.set(file, await kindOf(file));
  const [problemFile, another] = files.filter((file) => kinds.get(file) === "problem");
  if (another) throw new Error(`${problemFile.name} and ${another.name} are both problems; open one at a time`);
  const file = problemFile ? await readProblem(problemFile) : {};
  const unshown = unshownFieldOf(file);
  if (unshown) {
    throw new Error(`${problemFile.name} has ${unshown}, which this page cannot show; use gridtour solve`);
  }
  /** @type {Source[]} */
  const sources = [];
  for (const group of await groupsOf(files.filter((file) => file !== problemFile), kinds)) {
    sources.push(await loadMap(await uploadMap(group, file), stemOf(group[0].name)));
  }
  if (!problemFile) return { sources };

  const title = stemOf(problemFile.name);
  const named = async (/** @type {string} */ path) => {
    // A map that is open already was read without this problem's walls and free.
    const stem = stemOf(String(path));
    const source = sources.find(({ floor }) => floor.name === stem) ?? (file.walls || file.free || file.wall_layers ? undefined : await findOpen(stem));
    if (!source) throw new Error(`${problemFile.name} needs the map ${baseOf(String(path))}; open them together`);
    return source;
  };
  // The server checks the whole file here, so that nothing malformed becomes a plan.
  const cells = await getCells({ ...file, map: undefined, keepout: undefined, rows: file.map ? ["."] : file.rows }).catch((error) => {
    throw new Error(`${problemFile.name}: ${messageOf(error).replace(/^request, line 1: /, "")}`);
  });
  const source = file.map ? await named(file.map) : { floor: Floor.fromCells(title, cells, null), drawn: cells.drawn, moves: 4, warnings: [] };
  const mask = file.keepout ? await named(file.keepout) : undefined;
  const warnings = [...source.warnings, ...(mask?.warnings ?? [])];
  return { sources, problem: { title, plan: planOn(source, file, mask?.floor), warnings } };
}
