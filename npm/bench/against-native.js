// Times the package against one thread of the command, on problems that both prove, and checks that they agree.
// Usage, in a folder where the package is installed: node against-native.js PATH_OF_GRIDTOUR
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { argv } from "node:process";
import { solve } from "gridtour";

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

function tour(side, count, rough = "#") {
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, () => (below(20) ? "." : rough)).join(""));
  const [start, ...stops] = Array.from({ length: count + 1 }, () => [below(side), below(side)]);
  return { rows, start, stops, moves: 8, snap: 2, return: true };
}

const loaded = (problem) => ({ ...problem, vehicles: 8, capacity: 30, stops: problem.stops.map((at) => ({ at, load: 1 + below(9) })) });

const problems = {
  "10 stops on 32x32": tour(32, 10),
  "100 stops on 256x256": tour(256, 100),
  "30 stops on 1024x1024": tour(1024, 30),
  "100 stops on priced ground": { ...tour(256, 100, "~"), costs: { "~": 3 } },
  "a fleet with 30 stops": loaded(tour(128, 30)),
};

/** Returns the median in milliseconds, and the last result. */
async function time(run, count) {
  const times = [];
  let result;
  while (times.length < count) {
    const began = performance.now();
    result = await run();
    times.push(performance.now() - began);
  }
  return [Number(times.sort((a, b) => a - b)[count >> 1].toFixed(1)), result];
}

const tiny = () => solve({ rows: ["S.*"] });
console.log(`the first call: ${(await time(tiny, 1))[0]} ms; a later one: ${(await time(tiny, 501))[0]} ms`);
const flags = ["solve", "-", "--format", "json", "--threads", "1", "--time-limit", "0"];
const rows = {};
for (const [name, problem] of Object.entries(problems)) {
  const input = JSON.stringify(problem);
  const [native, expected] = await time(() => JSON.parse(execFileSync(argv[2], flags, { input, stdio: "pipe" })), 5);
  const [wasm, result] = await time(() => solve(problem, { timeLimit: 30 }), 5);
  assert.deepEqual([result.status, result.cost], ["optimal", expected.cost], name);
  rows[name] = { native, wasm, ratio: Number((wasm / native).toFixed(1)) };
}
console.table(rows);
