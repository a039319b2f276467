/** @import { Ending, Method, News, Reply, Spawn, Thread } from "./protocol.js" */

/** Makes calls on one worker, which it starts when first needed, and again after a crash. */
export class Client {
  #spawn;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<number, { hear: (news: News) => void, end: (ending: Ending) => void }>} */
  #calls = new Map();
  #lastId = 0;

  /** @param {Spawn} spawn */
  constructor(spawn) {
    this.#spawn = spawn;
  }

  /**
   * The signal asks the call to end soon. If hear throws, the call is aborted and rejects with that error.
   * @param {Method} method
   * @param {object} input
   * @param {AbortSignal | undefined} signal
   * @param {(news: News) => void} hear
   * @returns {Promise<Ending>}
   */
  async call(method, input, signal, hear) {
    signal?.throwIfAborted();
    const thread = (this.#thread ??= this.#start());
    const id = ++this.#lastId;
    const abort = () => thread.post({ id, method: "abort" });
    try {
      return await new Promise((end, fail) => {
        /** @param {News} news */
        const hearOrFail = (news) => {
          try {
            hear(news);
          } catch (error) {
            this.#calls.delete(id);
            abort();
            fail(error);
          }
        };
        this.#calls.set(id, { hear: hearOrFail, end });
        thread.keepAlive?.(true);
        thread.post({ id, method, input });
        signal?.addEventListener("abort", abort);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#calls.delete(id);
      this.#thread?.keepAlive?.(this.#calls.size > 0);
    }
  }

  #start() {
    const thread = this.#spawn((reply) => {
      if (thread === this.#thread) this.#receive(reply);
    });
    return thread;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    switch (reply.kind) {
      case "crash":
        this.#thread?.terminate();
        this.#thread = undefined;
        for (const { end } of this.#calls.values()) end({ kind: "failed", value: `the worker stopped: ${reply.value}` });
        break;
      case "progress":
      case "warning":
      case "head":
      case "chunk":
        this.#calls.get(reply.id)?.hear(reply);
        break;
      default:
        this.#calls.get(reply.id)?.end(reply);
    }
  }
}
