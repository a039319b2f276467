// @ts-check
// Making the page's floors known to the server. The page holds every cell, so whatever the
// server lacks, because a floor was edited or an upload was dropped, it can send again.

import { deleteMap, Refusal, uploadMap } from "./api.js";
import { filesOf, fitsText, rowsOf } from "./mapfiles.js";

/** @typedef {import("./floor.js").Floor} Floor */

/** The floors that the server was started with. @type {WeakMap<Floor, string>} */
const given = new WeakMap();
/** @type {Map<Floor, Promise<string>>} */
const uploads = new Map();

/** Notes that the server has a floor already. @param {Floor} floor @param {LoadedMap} map */
export function adopt(floor, { name, uploaded }) {
  if (uploaded) uploads.set(floor, Promise.resolve(name));
  else given.set(floor, name);
}

/** @param {Floor} floor */
function nameOf(floor) {
  const known = given.get(floor) ?? uploads.get(floor);
  if (known) return known;
  const upload = uploadMap(filesOf(floor)).then((map) => map.name);
  uploads.set(floor, upload);
  upload.catch(() => uploads.delete(floor));
  return upload;
}

/** @param {Plan} plan @returns {Promise<MapFields>} */
async function fieldsOf({ floor, mask }) {
  const mostInlineCells = 100_000;
  const inline = !given.has(floor) && floor.terrain.length <= mostInlineCells && fitsText(floor);
  return { ...(inline ? { rows: rowsOf(floor) } : { map: await nameOf(floor) }), keepout: mask ? await nameOf(mask) : undefined };
}

/**
 * Makes a request that names a plan's maps, and makes it again if the server turns out to lack one.
 * @template T
 * @param {Plan} plan
 * @param {(maps: MapFields) => Promise<T>} request
 */
export async function withMaps(plan, request) {
  const mostTries = 4;
  for (let tries = 1; ; tries++) {
    try {
      return await request(await fieldsOf(plan));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404) || tries === mostTries) throw error;
      for (const floor of plan.mask ? [plan.floor, plan.mask] : [plan.floor]) {
        given.delete(floor);
        uploads.delete(floor);
      }
    }
  }
}

/** Deletes this page's uploads, but for those that a plan uses. @param {Plan | null} plan */
export function releaseUploads(plan) {
  for (const [floor, upload] of uploads) {
    if (floor === plan?.floor || floor === plan?.mask) continue;
    uploads.delete(floor);
    upload.then(deleteMap, () => {});
  }
}
