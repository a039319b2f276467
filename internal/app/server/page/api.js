// @ts-check
// The HTTP API. Addresses are relative, so the page also works under a proxy's prefix.

import { send } from "./transport.js";

export class Refusal extends Error {
  /** @param {{status: number, detail: string}} problem */
  constructor({ status, detail }) {
    super(detail);
    this.status = status;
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
      throw request?.signal?.aborted ? error : new Error("The server does not answer. Is gridtour serve still running?");
    });
    if (reply.ok) return reply;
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

/** @param {File[]} files @param {Notation} notation @returns {Promise<LoadedMap>} */
export async function uploadMap(files, { walls = "", free = "", wall_layers: layers = [] } = {}) {
  const parameters = new URLSearchParams(walls || free ? { walls, free } : {});
  for (const layer of [layers].flat()) parameters.append("wall_layer", layer);
  const query = parameters.size ? `?${parameters}` : "";
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return (await call(`v1/maps${query}`, { method: "POST", body: form })).json();
}

/** It goes out even while the page closes. Failure is harmless: the server drops stale maps itself. @param {string} name */
export function deleteMap(name) {
  send(`v1/maps/${encodeURIComponent(name)}`, { method: "DELETE", keepalive: true }).catch(() => {});
}

/** @param {ProblemFile} problem @param {AbortSignal} [signal] @returns {Promise<Cells>} */
export async function getCells(problem, signal) {
  return (await post("v1/cells", problem, signal)).json();
}

/** @param {string} format @param {ProblemFile} problem @param {Route} result */
export async function exportRoute(format, problem, result) {
  return (await post(`v1/export?format=${format}`, { problem, result })).blob();
}

/**
 * @param {ProblemFile} problem
 * @param {string} timeLimit Empty for the server's default.
 * @param {AbortSignal} signal
 * @param {(event: StreamEvent) => void} hear Is told of progress and better routes.
 * @returns {Promise<Result>}
 */
export async function solve(problem, timeLimit, signal, hear) {
  const reply = await post(`v1/solve?stream=true${timeLimit && `&time_limit=${timeLimit}`}`, problem, signal);
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {Result | undefined} */
  let result;
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined; ) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      /** @type {StreamEvent} */
      const event = JSON.parse(line);
      if (event.error) throw new Refusal(event.error);
      if (event.result) result = event.result;
      else hear(event);
    }
  }
  signal.throwIfAborted();
  if (!result) throw new Error("The connection was cut before the result came.");
  return result;
}
