/** @type {import("./protocol.js").Spawn} */
export function spawn(hear) {
  // Bundlers find the worker only if it is written just so.
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "crash", value: event.message || "its script did not load" });
  };
  return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
}
