import assert from "node:assert/strict";
import { cpSync, renameSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "vite";
import { openFolder } from "./browsers.js";
import { endless, small } from "./problems.js";

const script = `<script type="module">import * as gridtour from "gridtour"; window.gridtour = gridtour;</script>`;

async function useThePackage(page) {
  const outcome = await page.evaluate(
    async ([small, large]) => {
      const { InputError, solve } = globalThis.gridtour;
      const controller = new AbortController();
      return {
        cost: (await solve(small)).cost,
        refused: await solve({ rows: ["S?"] }).catch((error) => error instanceof InputError),
        limited: ["feasible", "timeout"].includes((await solve(large, { timeLimit: 1 })).status),
        aborted: (await solve(large, { timeLimit: Infinity, signal: controller.signal, onProgress: () => controller.abort() })).status,
        sharesMemory: "SharedArrayBuffer" in globalThis,
      };
    },
    [small, endless.tour],
  );
  assert.deepEqual(outcome, { cost: 14, refused: true, limited: true, aborted: "feasible", sharesMemory: false });
}

test("the package runs from a bundle", async (t) => {
  writeFileSync("index.html", script);
  await build({ base: "./", logLevel: "warn", build: { outDir: "bundle" } });
  await useThePackage(await openFolder(t, "bundle", { ".wasm": "application/wasm" }));
});

test("the package runs with no bundler, once its module can be had", async (t) => {
  const imports = { gridtour: "./installed/gridtour/src/browser.js" };
  cpSync("node_modules/gridtour", "plain/installed/gridtour", { recursive: true });
  writeFileSync("plain/index.html", `<script type="importmap">${JSON.stringify({ imports })}</script>${script}`);
  const module = "plain/installed/gridtour/src/gridtour.wasm";
  renameSync(module, "plain/elsewhere");
  const page = await openFolder(t, "plain");
  await assert.rejects(page.evaluate((small) => globalThis.gridtour.solve(small), small), /gridtour.wasm has the status 404/);
  renameSync("plain/elsewhere", module);
  await useThePackage(page);
});
