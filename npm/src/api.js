import { Client } from "./client.js";
import { InputError, checkOptions, toJSON } from "./input.js";

/** @import * as api from "./index.js" */
/** @import { Method, Spawn } from "./protocol.js" */

/** @param {string} warning */
const warnOnConsole = (warning) => console.warn(`gridtour: ${warning}`);

/**
 * Returns the package's functions, on a platform's kind of worker. index.d.ts has their contracts.
 * @param {Spawn} spawn
 * @returns {Pick<typeof api, "solve" | "matrix" | "check">}
 */
export function bind(spawn) {
  const client = new Client(spawn);

  /** @param {Method} method @param {object} texts @param {api.SolveOptions} options */
  async function ask(method, texts, { timeLimit, gap, seed, signal, onProgress, onWarning = warnOnConsole }) {
    const input = { ...texts, timeLimit, gap, seed, progress: onProgress !== undefined };
    const { kind, value } = await client.call(method, input, signal, (news) => {
      if (news.kind === "progress") onProgress?.(JSON.parse(news.value));
      if (news.kind === "warning") onWarning(news.value);
    });
    switch (kind) {
      case "done":
        return value;
      case "refused":
        throw new InputError(value);
      case "aborted":
        throw signal?.reason;
      case "late":
        throw new DOMException("the time limit came before the distances were known; raise timeLimit", "TimeoutError");
      case "failed":
        throw new Error(`gridtour: ${value}`);
    }
  }

  return {
    async solve(problem, options = {}) {
      checkOptions(options, ["timeLimit", "gap", "seed", "signal", "onProgress", "onWarning"]);
      return JSON.parse(await ask("solve", { problem: toJSON("problem", problem) }, options));
    },

    async matrix(problem, options = {}) {
      checkOptions(options, ["timeLimit", "signal", "onWarning"]);
      return JSON.parse(await ask("matrix", { problem: toJSON("problem", problem) }, options));
    },

    async check(problem, result, options = {}) {
      checkOptions(options, ["onWarning"]);
      const fault = await ask("check", { problem: toJSON("problem", problem), result: toJSON("result", result) }, options);
      return fault ? { ok: false, fault } : { ok: true };
    },
  };
}
