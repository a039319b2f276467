// @ts-check
// The HTTP API. Addresses are relative, so the page also works under a proxy's prefix.

import { send } from "./transport.js";

export class Refusal extends Error {
  /** @param {ErrorDetails} problem */
  constructor({ status, detail, missing }) {
    super(detail);
    this.status = status;
    this.missing = missing;
  }
}

/** The server did not answer, or stopped before it had finished. */
export class Outage extends Error {
  constructor() {
    super("The server does not answer. Is gridtour serve still running?");
  }
}

/**
 * Returns a successful reply. It waits out a server that is busy for a moment.
 * @param {string} route
 * @param {RequestInit} [request]
 */
export async function call(route, request) {
  const mostTries = 5;
  for (let tries = 1; ; tries++) {
    const reply = await send(route, request).catch((error) => {
      throw request?.signal?.aborted ? error : new Outage();
    });
    if (reply.ok) return reply;
    if (reply.status === 502 || reply.status === 504) throw new Outage();
    const problem = await reply.json().catch(() => ({ detail: `The server replied with status ${reply.status}.` }));
    if (reply.headers.get("Retry-After") !== "1" || tries === mostTries) throw new Refusal({ ...problem, status: reply.status });
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

/** @param {string} route @param {object} body @param {AbortSignal} [signal] */
function post(route, body, signal) {
  return call(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

/** @returns {Promise<LoadedMap[]>} */
export async function listMaps() {
  return (await (await call("v1/maps")).json()).maps;
}

/** Waits until the server answers. It says false if it is called off first. @param {AbortSignal} signal */
export async function serverIsBack(signal) {
  for (let pause = 200; !signal.aborted; pause = Math.min(1.5 * pause, 2000)) {
    await new Promise((resume) => setTimeout(resume, pause));
    if (await send("healthz", { signal }).then((reply) => reply.ok, () => false)) return true;
  }
  return false;
}

/** @param {File[]} files @returns {Promise<LoadedMap>} */
export async function uploadMap(files) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return (await call("v1/maps", { method: "POST", body: form })).json();
}

/** @param {Chosen[]} files @param {string} as @param {ProblemFile} [problem] The one that a stop list is for. @returns {Promise<Opened>} */
export async function openFiles(files, as, problem) {
  const form = new FormData();
  for (const { path, file } of files) form.append("file", file, path);
  if (problem) form.append("problem", JSON.stringify(problem));
  return (await call(`v1/open${as && `?as=${as}`}`, { method: "POST", body: form })).json();
}

/** @param {string} name @returns {Promise<Opened>} */
export async function openLoadedMap(name) {
  return (await call(`v1/open?map=${encodeURIComponent(name)}`, { method: "POST" })).json();
}

/** It goes out even while the page closes. Failure is harmless: the server drops stale maps itself. @param {string} name */
export function deleteMap(name) {
  send(`v1/maps/${encodeURIComponent(name)}`, { method: "DELETE", keepalive: true }).catch(() => {});
}

/** @param {ProblemFile} problem @param {AbortSignal} [signal] @returns {Promise<Cells>} */
export async function getCells(problem, signal) {
  return (await post("v1/cells", problem, signal)).json();
}

/** @param {string} format @param {ProblemFile} problem @param {Route} result @param {string} vehicle Empty for all. */
export async function exportRoute(format, problem, result, vehicle) {
  return (await post(`v1/export?${new URLSearchParams(vehicle ? { format, vehicle } : { format })}`, { problem, result })).blob();
}

/** The headers come joined by commas, each quoted as Go quotes text. @param {Response} reply */
function warningsOf(reply) {
  const unescaped = (/** @type {string} */ escape) => (escape.length > 2 ? String.fromCodePoint(parseInt(escape.slice(2), 16)) : /[a-z]/.test(escape) ? " " : escape[1]);
  const quoted = reply.headers.get("Gridtour-Warning")?.match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  return quoted.map((text) => text.slice(1, -1).replace(/\\(x.{2}|u.{4}|U.{8}|.)/g, unescaped));
}

/**
 * @param {ProblemFile} problem
 * @param {string} timeLimit Empty for the server's default.
 * @param {AbortSignal} signal
 * @param {{warn: (warnings: string[]) => Promise<void>, hear: (event: StreamEvent) => void}} listener Hears of progress and better routes.
 * @returns {Promise<Result>}
 */
export async function solve(problem, timeLimit, signal, { warn, hear }) {
  const reply = await post(`v1/solve?stream=true${timeLimit && `&time_limit=${timeLimit}`}`, problem, signal);
  await warn(warningsOf(reply));
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {Result | undefined} */
  let result;
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read().catch(() => undefined))?.value) !== undefined; ) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      /** @type {StreamEvent} */
      const event = JSON.parse(line);
      if (event.error) throw event.error.detail === "the server is stopping" ? new Outage() : new Refusal(event.error);
      if (event.result) result = event.result;
      else hear(event);
    }
  }
  signal.throwIfAborted();
  if (!result) throw new Outage();
  return result;
}
