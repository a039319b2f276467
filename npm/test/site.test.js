import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openFolder } from "./browsers.js";
import { endless } from "./problems.js";

const repository = process.env.GRIDTOUR_REPOSITORY;

test("the static site", async (t) => {
  const page = await openFolder(t, `${repository}/dist/site`);
  const proven = () => page.locator("#status", { hasText: "Proven shortest" }).waitFor();

  await t.test("proves an example", proven);

  await t.test("opens a map file, and downloads a picture", async () => {
    await page.setInputFiles("#files", { name: "hall.csv", mimeType: "text/csv", buffer: Buffer.from("S,#,*\n.,.,.\n") });
    await page.locator("#cost", { hasText: /^4$/ }).waitFor();
    await proven();
    await page.click("#tab-download");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("[data-format=png]")]);
    assert.equal(readFileSync(await download.path()).toString("latin1", 1, 4), "PNG");
  });

  await t.test("has no broken link", async () => {
    for (const address of await page.$$eval("a[href]", (links) => links.map((link) => link.href))) {
      if (address.startsWith(new URL(page.url()).origin)) assert.equal((await fetch(address)).status, 200, address);
    }
  });

  await t.test("streams a search, and aborts it, as fetch would", async () => {
    const outcome = await page.evaluate(async (problem) => {
      const { send } = await import("./page/transport.js");
      const controller = new AbortController();
      const reply = await send("v1/solve?stream=true&time_limit=0", { method: "POST", body: JSON.stringify(problem), signal: controller.signal });
      const reader = reply.body.getReader();
      const first = new TextDecoder().decode((await reader.read()).value);
      controller.abort();
      const refusal = await send("v1/solve", { method: "POST", body: "{}" });
      return [first.slice(0, 11), await reader.read().catch((error) => error.name), refusal.status, refusal.headers.get("Content-Type")];
    }, endless.tour);
    assert.deepEqual(outcome, ['{"progress"', "AbortError", 400, "application/problem+json"]);
  });

  await t.test("ends the grouping of picks at its time limit", async () => {
    const bins = Array.from({ length: 600 }, (_, i) => ({ bin: `B${i}`, x: 2 + (i % 20) * 3, y: 1 + Math.floor(i / 20) }));
    const orders = Array.from({ length: 3000 }, (_, i) => ({ order: i % 500, bin: `B${(i * i * 31 + i * 7919) % 599}` }));
    const rows = Array.from({ length: 32 }, (_, y) => (y % 31 ? "..#" : "...").repeat(20) + ".");
    const plan = await page.evaluate(async (body) => {
      const { send } = await import("./page/transport.js");
      return (await send("v1/picks?time_limit=2s", { method: "POST", body })).json();
    }, JSON.stringify({ rows: rows.with(0, `S${rows[0].slice(1)}`), bins, orders, cart: 10 }));
    assert.equal(plan.trips?.flatMap((trip) => trip.orders).length, 500, JSON.stringify(plan).slice(0, 300));
  });
});
