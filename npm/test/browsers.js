import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const prefix = "/some/prefix/";

/** Serves a folder on loopback, under a prefix, as a plain file server would. */
export async function serve(t, folder, moreTypes) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ...moreTypes };
  const server = createServer(async (request, reply) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const content = path.startsWith(prefix) && (await readFile(join(folder, path.slice(prefix.length))).catch(() => false));
    reply.writeHead(content ? 200 : 404, { "Content-Type": types[extname(path)] ?? "application/octet-stream" });
    reply.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

/** The path of the first of some programs that is on PATH. */
export function findProgram(...names) {
  const path = names.flatMap((name) => process.env.PATH.split(delimiter).map((place) => join(place, name))).find(existsSync);
  assert.ok(path, `there is no ${names[0]} on PATH`);
  return path;
}

/** Opens a folder's index.html in the Chromium on PATH. An uncaught exception fails the test. */
export async function openFolder(t, folder, moreTypes = {}) {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome", "chrome");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(await serve(t, folder, moreTypes));
  return page;
}
