// @ts-check
// Keeps work in the browser's database. A floor is stored once, however many of a work's plans have it.

import { Floor } from "./floor.js";
import { Site } from "./site.js";
import { outcome } from "./storage.js";

/** @typedef {Omit<Plan, "site"> & {name: string, building: boolean, floorIds: string[]}} StoredPlan */
/**
 * The revision counts a work's saves, by any tab. The route is one that a search ended with, short of a proof.
 * The origin is the content name of the server's map that the work began on.
 * @typedef {{id: string, title: string, revision: number, route: Route | null, origin?: string}} Label
 */
/** @typedef {Label & {plans: StoredPlan[], current: number}} StoredWork */

const MOST_STORED_UNDOS = 50;

/** Servers under different prefixes of one origin keep their work apart. */
const NAME = `gridtour maps ${new URL("..", import.meta.url).pathname}`;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function openDatabase() {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("works", { keyPath: "id" });
    request.result.createObjectStore("floors");
  };
  return outcome(request);
}

/**
 * Returns once all that an action did is stored.
 * @template T
 * @param {IDBTransactionMode} mode @param {(works: IDBObjectStore, floors: IDBObjectStore) => Promise<T>} action
 */
async function transact(mode, action) {
  const transaction = (await (database ??= openDatabase())).transaction(["works", "floors"], mode);
  const done = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  const [answer] = await Promise.all([action(transaction.objectStore("works"), transaction.objectStore("floors")), done]);
  return answer;
}

/** A floor's key is its work's id and its own. @param {string} id */
const floorKeysOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Label[]>} */
export const listWorks = () => transact("readonly", (works) => outcome(works.getAll()));

/** @param {string} id @returns {Promise<{label: Label, work: Work} | undefined>} */
export const loadWork = (id) => transact("readonly", async (works, floors) => {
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
export const saveWork = (label, { plan, past, future }) => transact("readwrite", async (works, floors) => {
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
export const deleteWork = (id) => transact("readwrite", async (works, floors) => {
  works.delete(id);
  floors.delete(floorKeysOf(id));
});

/** The id of the work that was last open: in this tab, or else in any. */
export function lastOpened() {
  try {
    return sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);
  } catch {
    return null;
  }
}

/** @param {string} id */
export function noteOpened(id) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(NAME, id);
  } catch {
    // The page then starts on its first example.
  }
}
