// The static site's page/transport.js: the server's own handler answers the page, from the package's worker.
import { spawn } from "../src/browser-spawn.js";
import { Client } from "../src/client.js";

const client = new Client(spawn);

/**
 * Works as fetch does: it resolves at the reply's head, streams the body, and fails either on an abort.
 * @type {(route: string, init?: RequestInit) => Promise<Response>}
 */
export async function send(route, init) {
  const request = new Request(new URL(route, "http://localhost/"), init);
  const { method, url } = request;
  const input = { method, url, headers: [...request.headers], body: new Uint8Array(await request.arrayBuffer()) };
  const dropped = new AbortController();
  const signal = AbortSignal.any(init?.signal ? [init.signal, dropped.signal] : [dropped.signal]);
  return new Promise((resolve, reject) => {
    const body = new ReadableStream({
      cancel: (reason) => dropped.abort(reason),
      start(stream) {
        /** @param {unknown} error */
        const fail = (error) => {
          reject(error);
          stream.error(error);
        };
        const abort = () => fail(signal.reason);
        signal.addEventListener("abort", abort);
        client
          .call("fetch", input, signal, (news) => {
            if (signal.aborted) return;
            if (news.kind === "head") resolve(new Response(news.value.status === 204 ? null : body, news.value));
            if (news.kind === "chunk") stream.enqueue(news.value);
          })
          .then(({ kind, value }) => (kind === "done" ? stream.close() : fail(new TypeError(value))))
          .catch(fail)
          .finally(() => signal.removeEventListener("abort", abort));
      },
    });
  });
}
