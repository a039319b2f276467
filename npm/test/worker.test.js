import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { solve } from "gridtour";
import { endless, small } from "./problems.js";

const run = (script, ...flags) => execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], { encoding: "utf8" });

test("a crash fails the calls under way, and the next call gets a new worker", async () => {
  const spawned = once(process, "worker");
  const onProgress = async () => (await spawned)[0].terminate();
  const calls = [solve(endless.tour, { timeLimit: Infinity, onProgress }), solve(endless.fleet, { timeLimit: Infinity })];
  await Promise.all(calls.map((call) => assert.rejects(call, /the worker stopped/)));
  assert.equal((await solve(small)).cost, 14);
});

test("a process waits for each call, and then exits by itself", () => {
  const script = `
    import { solve } from "gridtour";
    const print = () => solve({ rows: ["S.*"] }).then((result) => console.log(result.cost));
    print().then(() => setTimeout(print, 50));`;
  assert.equal(run(script), "2\n2\n");
});

test("running out of memory fails one call, with Go's own words", () => {
  const script = `
    import { matrix, solve } from "gridtour";
    const stops = Array.from({ length: 4000 }, (_, i) => [i % 64, i >> 6]);
    await matrix({ rows: Array(64).fill(".".repeat(64)), start: [0, 0], stops }).catch((error) => console.log(/out of memory/.test(error.message)));
    console.log((await solve({ rows: ["S.*"] })).cost);`;
  assert.equal(run(script, "--wasm-max-mem-pages=800"), "true\n2\n");
});
