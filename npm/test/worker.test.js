import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { solve } from "gridtour";
import { endless, small } from "./problems.js";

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
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { encoding: "utf8" }), "2\n2\n");
});
