import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { host } from "./host.js";

host({
  instantiate: async (imports) => WebAssembly.instantiate(await readFile(new URL("./gridtour.wasm", import.meta.url)), imports),
  listen: (obey) => parentPort?.on("message", obey),
  post: (reply) => parentPort?.postMessage(reply),
  later: (callback) => setImmediate(callback),
});
