// Runs the Go module inside a worker, and carries messages to and from it.
import "./wasm_exec.js";

/** @import { Calls, GoGlobals, Platform, Reply } from "./protocol.js" */

const { Go, fs } = /** @type {typeof globalThis & GoGlobals} */ (globalThis);

/** @param {Platform} platform */
export function host(platform) {
  /** @param {unknown} cause */
  const crash = (cause) => platform.post({ kind: "crash", value: String(cause) });
  const started = start(platform, crash);
  started.catch((error) => crash(`its WebAssembly module did not load: ${error}`));
  platform.listen((order) => {
    started
      .then((calls) => (order.method === "abort" ? calls.abort(order.id) : calls.start(order.id, order.method, order.input)))
      .catch(crash);
  });
}

/** @param {Platform} platform @param {(cause: string) => void} crash @returns {Promise<Calls>} */
async function start(platform, crash) {
  const go = new Go();
  const lastWords = captureStandardError();
  go.exit = (code) => crash(lastWords() || `exit code ${code}`);
  const { instance } = await platform.instantiate(go.importObject);
  return new Promise((ready, fail) => {
    /** @param {number} id @param {Reply["kind"]} kind @param {unknown} value */
    const reply = (id, kind, value) => platform.post(/** @type {Reply} */ ({ id, kind, value }));
    Object.assign(globalThis, { gridtourHost: { ready, reply, later: platform.later } });
    go.run(instance).catch(fail);
  });
}

/** Go writes there only as it dies. The text belongs in the error, not on the user's console. */
function captureStandardError() {
  const standardError = 2;
  const decoder = new TextDecoder();
  const write = fs.writeSync.bind(fs);
  let text = "";
  fs.writeSync = (descriptor, bytes) => {
    if (descriptor !== standardError) return write(descriptor, bytes);
    text += decoder.decode(bytes, { stream: true });
    return bytes.length;
  };
  return () => text.trim();
}
