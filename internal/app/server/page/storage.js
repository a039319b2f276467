// @ts-check
// Keeps values over a reload, in the browser's own database. Where that is switched off or full, the page works without.

const STORE = "work";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const outcome = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  if (!opened) {
    const request = indexedDB.open(`gridtour ${new URL("..", import.meta.url).pathname}`);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    opened = outcome(request);
  }
  return (await opened).transaction(STORE, mode).objectStore(STORE);
}

/** Resolves to whether the value was kept. @param {string} key @param {unknown} value */
export const keep = (key, value) =>
  store("readwrite").then((values) => outcome(values.put(value, key))).then(() => true, () => false);

/** @param {string} key @returns {Promise<unknown>} */
export const recall = (key) => store("readonly").then((values) => outcome(values.get(key))).catch(() => undefined);
