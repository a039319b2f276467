// The page's main flows in Firefox, behind the server and as the static site.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { resolve } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram, serve } from "./browsers.js";

async function startServer(t) {
  const server = spawn("./gridtour", ["serve", "--addr", "127.0.0.1:0"], { stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stderr)) {
    const address = line.match(/http:\/\/[\d.:]+\//)?.[0];
    if (address) return server.stderr.resume(), address;
  }
  assert.fail("the server did not start");
}

/** Waits until the elements that match have these texts, joined by |. */
async function shows(page, selector, want) {
  const texts = (selector) => [...globalThis.document.querySelectorAll(selector)].map((found) => found.textContent).join("|");
  let got;
  for (const began = Date.now(); got !== want && Date.now() - began < 60_000; await new Promise((resume) => setTimeout(resume, 30))) {
    got = await page.evaluate(texts, selector).catch(String);
  }
  assert.equal(got, want);
}

const proves = (page, cost) => shows(page, "#cost, #status", `${cost}|Proven shortest`);

async function clickCell(page, cell) {
  const [x, y] = await page.evaluate(async (cell) => {
    const { toScreen } = await import(new URL("page/camera.js", globalThis.location.href).href);
    const [[x, y], { left, top }] = [toScreen(cell), globalThis.document.querySelector("#canvas").getBoundingClientRect()];
    return [left + x, top + y];
  }, cell);
  await page.mouse.click(x, y);
}

/** Returns the text of the file that a button saves. */
async function download(page, format) {
  await page.evaluate(() => {
    globalThis.saved = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "")));
    globalThis.HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click("#tab-download");
  await page.click(`[data-format=${format}]`);
  return page.evaluate(async () => (await globalThis.saved).text());
}

async function planARoute(page) {
  await proves(page, 312);
  const map = resolve(mkdtempSync("firefox"), "ring.txt");
  writeFileSync(map, "S..*...\n.#####.\n.......\n");
  await (await page.$("#files")).uploadFile(map);
  await proves(page, 3);
  await clickCell(page, [6, 1]);
  await proves(page, 7);
  await page.click("[data-tool=wall]");
  await clickCell(page, [5, 0]);
  await proves(page, 15);
  await page.reload();
  await proves(page, 15);
  await page.click("#undo");
  await proves(page, 7);
  assert.match(await download(page, "svg"), /<svg/);
}

async function printPickSheets(page) {
  await Promise.all([page.waitForNavigation(), page.click("a[href^=warehouse]")]);
  await shows(page, "#status", "No orders yet");
  await page.click("#example");
  await shows(page, "#status", "3 trips for 18 orders (54 lines), up to 6 orders a cart");
  await page.waitForFunction(() => globalThis.sheets.contentDocument.querySelectorAll("section").length === 3);
}

test("in Firefox", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "firefox") });
  t.after(() => browser.close());
  const hosts = { "the server": startServer, "the static site": (t) => serve(t, `${process.env.GRIDTOUR_REPOSITORY}/dist/site`) };
  for (const [name, host] of Object.entries(hosts)) {
    await t.test(`${name} plans a route, keeps it, and makes pick sheets`, async (t) => {
      const [page, errors] = [await browser.newPage(), []];
      page.on("pageerror", (error) => errors.push(error));
      await page.setViewport({ width: 1200, height: 800 });
      await page.goto(await host(t));
      await planARoute(page);
      await printPickSheets(page);
      await page.close();
      assert.deepEqual(errors, []);
    });
  }
});
