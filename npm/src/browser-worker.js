import { host } from "./host.js";

// A message comes back at once, where setTimeout would wait 4 ms, and far longer in a hidden tab.
const { port1: bell, port2: rope } = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
bell.onmessage = () => waiting.shift()?.();

host({
  async instantiate(imports) {
    const reply = await fetch(new URL("./gridtour.wasm", import.meta.url));
    if (!reply.ok) throw new Error(`${reply.url} has the status ${reply.status}`);
    // Compiling during the download needs this type, which not every server gives.
    return reply.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.instantiateStreaming(reply, imports)
      : WebAssembly.instantiate(await reply.arrayBuffer(), imports);
  },
  listen: (obey) => addEventListener("message", (event) => obey(event.data)),
  post: (reply) => postMessage(reply),
  later(callback) {
    waiting.push(callback);
    rope.postMessage(null);
  },
});
