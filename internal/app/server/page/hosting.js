// @ts-check
// Making the page's floors known to the server, always under names that their content decides. The page holds
// every cell, so whatever the server lacks, after an edit or a restart, it can send again.

import { deleteMap, Refusal, uploadMap } from "./api.js";
import { filesOf, fitsRows, mapFieldsOf, MASK_KINDS, rowsOf } from "./mapfiles.js";
import { state, update } from "./state.js";

/** By the cells of a floor or of its mask. @type {Map<Uint16Array | Uint8Array, Promise<LoadedMap>>} */
const uploads = new Map();
/** The names that the server was started with, and may no longer have. @type {Set<string>} */
const doubted = new Set();

/** @param {Floor} floor @param {"terrain" | MaskKind} layer */
function upload(floor, layer) {
  const cells = floor[layer];
  if (!cells) return undefined;
  const loaded = uploads.get(cells) ?? uploadMap(filesOf(floor, layer, `drawn-${layer}`));
  uploads.set(cells, loaded);
  loaded.catch(() => uploads.delete(cells));
  return loaded;
}

/** @param {Floor} floor @returns {Promise<FloorFields>} */
export async function hostedFields(floor) {
  const mostInlineCells = 100_000;
  /** @type {FloorFields} */
  const fields = {};
  if (floor.loadedAs && !doubted.has(floor.loadedAs)) fields.map = floor.loadedAs;
  else if (floor.terrain.length <= mostInlineCells && fitsRows(floor)) fields.rows = rowsOf(floor);
  else fields.map = (await upload(floor, "terrain"))?.name;
  for (const kind of MASK_KINDS) fields[kind] = (await upload(floor, kind))?.name;
  return fields;
}

/**
 * Makes a request that names a site's maps, and makes it again if the server turns out to lack one.
 * @template T
 * @param {Site} site
 * @param {(maps: MapFields) => Promise<T>} request
 */
export async function withMaps(site, request) {
  const mostTries = 4;
  for (let tries = 1; ; tries++) {
    try {
      const floors = [];
      for (const floor of site.floors) floors.push(await hostedFields(floor));
      return await request(mapFieldsOf(site, floors));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404) || tries === mostTries) throw error;
      for (const layer of site.layers()) if (layer) uploads.delete(layer);
      const lost = site.floors.filter(({ loadedAs }) => loadedAs && !doubted.has(loadedAs) && (tries > 1 || error.message.startsWith("map")));
      for (const { loadedAs } of lost) doubted.add(loadedAs);
      if (lost.length) update({ reconnections: state.reconnections + 1 });
    }
  }
}

/** Leaves out the warnings about the files that the page wrote, which the user never sees. @param {string[]} warnings */
export async function withoutOwnWarnings(warnings) {
  const maps = await Promise.all([...uploads.values()].map((loaded) => loaded.catch(() => null)));
  const own = maps.flatMap((map) => map?.info.warnings ?? []);
  return warnings.filter((warning) => !own.some((text) => warning.endsWith(text)));
}

/** Deletes this page's uploads, but for those that a site uses. @param {Site | null} site */
export function releaseUploads(site) {
  const used = site?.layers() ?? [];
  for (const [cells, loaded] of uploads) {
    if (used.includes(cells)) continue;
    uploads.delete(cells);
    loaded.then(({ name }) => deleteMap(name), () => {});
  }
}
