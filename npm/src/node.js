// The package's entry in Node.
import { Worker } from "node:worker_threads";
import { bind } from "./api.js";

export { InputError } from "./input.js";

export const { solve, matrix, check } = bind((hear) => {
  // Some of the process's own flags, such as --input-type, would keep a worker from starting.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", hear);
  worker.on("error", (error) => hear({ kind: "crash", value: String(error) }));
  worker.on("exit", (code) => hear({ kind: "crash", value: `exit code ${code}` }));
  return {
    post: (order) => worker.postMessage(order),
    keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
});
