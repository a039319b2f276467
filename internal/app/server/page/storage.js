// @ts-check
// Keeps work in the browser's databases. Of a map's work, a floor is stored once, however many of its plans have it.

import { Floor } from "./floor.js";
import { Site } from "./site.js";

/** @typedef {Omit<Plan, "site"> & {name: string, building: boolean, floorIds: string[]}} StoredPlan */
/**
 * The revision counts a work's saves, by any tab. The route is one that a search ended with, short of a proof.
 * The origin is the content name of the server's map that the work began on.
 * @typedef {{id: string, title: string, revision: number, route: Route | null, origin?: string}} Label
 */
/** @typedef {Label & {plans: StoredPlan[], current: number}} StoredWork */

const MOST_STORED_UNDOS = 50;

/** Servers under different prefixes of one origin keep their work apart. */
const PREFIX = new URL("..", import.meta.url).pathname;
const MAPS_NAME = `gridtour maps ${PREFIX}`;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) => new Promise((resolve, reject) => {
  Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
});

/** @typedef {Record<string, IDBObjectStoreParameters>} Stores By name. */

/** @param {string} name @param {Stores} stores */
function openDatabase(name, stores) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => {
    for (const [store, parameters] of Object.entries(stores)) request.result.createObjectStore(store, parameters);
  };
  return outcome(request);
}

/**
 * Returns a function that runs an action on a database's stores, and resolves once all that it did is stored.
 * @param {string} name @param {Stores} stores
 * @returns {<T>(mode: IDBTransactionMode, action: (...stores: IDBObjectStore[]) => Promise<T>) => Promise<T>}
 */
function database(name, stores) {
  const names = Object.keys(stores);
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  return async (mode, action) => {
    const transaction = (await (opened ??= openDatabase(name, stores))).transaction(names, mode);
    const done = new Promise((resolve, reject) => {
      Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) });
    });
    const [answer] = await Promise.all([action(...names.map((store) => transaction.objectStore(store))), done]);
    return answer;
  };
}

// Users' work lies under these names, so they must not change.
const inMaps = database(MAPS_NAME, { works: { keyPath: "id" }, floors: {} });
const inValues = database(`gridtour ${PREFIX}`, { work: {} });

/** Where the database is switched off or full, the value is not kept. @param {string} key @param {unknown} value */
export const keep = (key, value) => inValues("readwrite", (values) => outcome(values.put(value, key))).catch(() => {});

/** @param {string} key @returns {Promise<unknown>} */
export const recall = (key) => inValues("readonly", (values) => outcome(values.get(key))).catch(() => undefined);

/** A floor's key is its work's id and its own. @param {string} id */
const floorKeysOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Label[]>} */
export const listWorks = () => inMaps("readonly", (works) => outcome(works.getAll()));

/** @param {string} id @returns {Promise<{label: Label, work: Work} | undefined>} */
export const loadWork = (id) => inMaps("readonly", async (works, floors) => {
  /** @type {[StoredWork | undefined, Floor[]]} */
  const [stored, records] = await Promise.all([outcome(works.get(id)), outcome(floors.getAll(floorKeysOf(id)))]);
  if (!stored) return undefined;
  const floorsById = Object.fromEntries(records.map((record) => [record.id, Object.assign(new Floor(0, 0), record)]));
  /** @type {Record<string, Site>} */
  const sites = {};
  const plans = stored.plans.map(({ name, building, floorIds, ...rest }) => (
    { ...rest, site: (sites[String([building, floorIds])] ??= new Site(name, floorIds.map((floorId) => floorsById[floorId]), building)) }
  ));
  return { label: stored, work: { plan: plans[stored.current], past: plans.slice(0, stored.current), future: plans.slice(stored.current + 1) } };
});

/**
 * Stores the revision after the label's. If another tab has stored one meanwhile, it stores nothing, and says false.
 * @param {Label} label @param {Work} work
 */
export const saveWork = (label, { plan, past, future }) => inMaps("readwrite", async (works, floors) => {
  const { id } = label;
  /** @type {[StoredWork | undefined, IDBValidKey[]]} */
  const [stored, keys] = await Promise.all([outcome(works.get(id)), outcome(floors.getAllKeys(floorKeysOf(id)))]);
  if (stored && stored.revision !== label.revision) return false;
  const earlier = past.slice(-MOST_STORED_UNDOS);
  const plans = [...earlier, plan, ...future.slice(-MOST_STORED_UNDOS)];
  const unstored = new Map(plans.flatMap(({ site }) => site.floors.map((floor) => [floor.id, floor])));
  for (const key of keys) if (!unstored.delete(/** @type {string[]} */ (key)[1])) floors.delete(key);
  for (const floor of unstored.values()) floors.put(floor, [id, floor.id]);
  const flat = plans.map(({ site: { name, building, floors: own }, ...rest }) => ({ ...rest, name, building, floorIds: own.map((floor) => floor.id) }));
  works.put({ ...label, revision: label.revision + 1, plans: flat, current: earlier.length });
  return true;
});

/** @param {string} id */
export const deleteWork = (id) => inMaps("readwrite", async (works, floors) => {
  works.delete(id);
  floors.delete(floorKeysOf(id));
});

/** The id of the work that was last open: in this tab, or else in any. */
export function lastOpened() {
  try {
    return sessionStorage.getItem(MAPS_NAME) ?? localStorage.getItem(MAPS_NAME);
  } catch {
    return null;
  }
}

/** @param {string} id */
export function noteOpened(id) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(MAPS_NAME, id);
  } catch {
    // The page then starts on its first example.
  }
}
