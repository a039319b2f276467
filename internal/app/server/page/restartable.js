// @ts-check

/**
 * Returns a function that starts some work anew. Work that has just begun gets a moment
 * to finish first, so that a drag shows routes as it goes and does not flood the server.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export function restartable(work) {
  const graceMilliseconds = 150;
  let running = new AbortController();
  let [young, wanted] = [false, false];
  async function restart() {
    wanted = young;
    if (young) return;
    running.abort();
    running = new AbortController();
    young = true;
    await Promise.race([work(running.signal), new Promise((resume) => setTimeout(resume, graceMilliseconds))]);
    young = false;
    if (wanted) restart();
  }
  return restart;
}
