import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, check, matrix, solve } from "gridtour";
import { endless, small } from "./problems.js";

test("a result has the JSON's fields", async () => {
  assert.deepEqual(await solve({ rows: ["S*"], end: undefined }), {
    status: "optimal", cost: 1, lower_bound: 1, gap: 0, steps: 1, turns: 0,
    visits: [{ stop: 0, name: "*1", cell: [1, 0], at: [1, 0], step: 1, cost: 1 }],
    path: [[0, 0], [1, 0]], waypoints: [[0, 0], [1, 0]], skipped: [],
  });
});

test("no route is a result", async () => {
  assert.equal((await solve({ rows: ["S#*"] })).status, "infeasible");
});

test("bad input rejects with its cause", async () => {
  const circular = { rows: ["S"] };
  circular.stops = [circular];
  for (const [problem, options, cause] of [
    [{ rows: ["S.?*"] }, {}, /'\?' is not a map character/],
    [{ ...small, stop: [] }, {}, /did you mean "stops"/],
    [{ ...small, start: [40, 0] }, {}, /^start: .*outside/],
    [{ ...small, timeLimit: 2 }, {}, /timeLimit: this is an option of the search, not a field/],
    [{ rows: ["010", "000"] }, {}, /in a problem, "walls": "1", "free": "0"/],
    [{}, {}, /no map/],
    [{ map: "floor.txt" }, {}, /^map: this package reads no files/],
    [{ ...small, keepout: "zones.yaml" }, {}, /keepout: this package reads no files/],
    [{ ...small, stops: [{ at: [1, 0], within: NaN }] }, {}, /^problem: stops\[0\].within: NaN is not a finite number/],
    [{ ...small, costs: new Map([["~", 2]]) }, {}, /costs: expected plain data, not a Map/],
    [{ ...small, stops: [undefined] }, {}, /stops\[0\]: expected plain data, not undefined/],
    [circular, {}, /holds itself/],
    ["S.*", {}, /^problem: expected an object, not string/],
    [small, 2, /^options: expected an object/],
    [small, { time_limit: 2 }, /^time_limit: unknown option; the options are timeLimit/],
    [small, { timeLimit: 0 }, /^timeLimit: expected seconds above 0/],
    [small, { gap: 2 }, /^gap: /],
    [small, { seed: 0.5 }, /^seed: /],
    [small, { signal: new AbortController() }, /^signal: /],
  ]) {
    const error = await solve(problem, options).catch((error) => error);
    assert.ok(error instanceof InputError, `${cause}: ${error}`);
    assert.match(error.message, cause);
  }
});

test("warnings go to onWarning, or else to the console", async (t) => {
  const problem = { ...small, costs: { "~": 2 } };
  const warn = t.mock.method(console, "warn", () => {});
  const warnings = [];
  await solve(problem, { onWarning: (warning) => warnings.push(warning) });
  assert.match(warnings.join(), /~/);
  await solve(problem);
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments), [[`gridtour: ${warnings[0]}`]]);
});

for (const [name, problem] of Object.entries(endless)) {
  test(`a time limit ends the search for a large ${name}, with a legal route`, async () => {
    let result = { status: "timeout" };
    // A slow machine may need longer for a first route.
    for (let timeLimit = 1; result.status === "timeout"; timeLimit *= 2) result = await solve(problem, { timeLimit });
    assert.equal(result.status, "feasible");
    assert.deepEqual(await check(problem, result), { ok: true });
  });

  test(`an abort keeps the best ${name} so far`, async () => {
    const controller = new AbortController();
    let told;
    const onProgress = (progress) => {
      told = progress;
      controller.abort();
    };
    const result = await solve(problem, { timeLimit: Infinity, signal: controller.signal, onProgress });
    assert.equal(result.status, "feasible");
    assert.ok(told.lower_bound <= result.cost && result.cost <= told.cost * (1 + 1e-6));
    assert.deepEqual(await check(problem, result), { ok: true });
  });
}

test("a route too long for the caller's memory is refused", async () => {
  const stops = Array.from({ length: 1001 }, (_, i) => [i % 2 ? 0 : 4000, 0]);
  const problem = { rows: ["S" + ".".repeat(4000)], ordered: true, stops };
  await assert.rejects(solve(problem, { timeLimit: Infinity }), { name: "InputError", message: /4004000 steps/ });
});

test("a gap ends a search", async () => {
  assert.ok((await solve(endless.tour, { timeLimit: Infinity, gap: 0.9 })).gap <= 0.9);
});

test("an abort with nothing to keep rejects with its reason", async () => {
  const reason = new Error("enough");
  await assert.rejects(solve(small, { signal: AbortSignal.abort(reason) }), reason);
  const controller = new AbortController();
  const costs = matrix({ ...endless.tour, any_angle: true, stops: endless.tour.stops.slice(0, 4000) }, { signal: controller.signal });
  controller.abort(reason);
  await assert.rejects(costs, reason);
});

test("a callback that throws fails its call alone", async () => {
  const error = new Error("the caller's own");
  const onProgress = () => {
    throw error;
  };
  await assert.rejects(solve(endless.tour, { timeLimit: Infinity, onProgress }), error);
  assert.equal((await solve(small)).cost, 14);
});

test("calls that overlap take turns", async () => {
  const controller = new AbortController();
  const searches = [];
  const progressOf = (problem) =>
    new Promise((onProgress) => searches.push(solve(problem, { timeLimit: Infinity, signal: controller.signal, onProgress })));
  await Promise.all([progressOf(endless.tour), progressOf(endless.fleet)]);
  const lengths = [1, 2, 3, 4, 5];
  const results = await Promise.all(lengths.map((x) => solve({ rows: ["S....."], stops: [[x, 0]] })));
  assert.deepEqual(results.map((result) => result.cost), lengths);
  controller.abort();
  assert.deepEqual((await Promise.all(searches)).map((result) => result.status), ["feasible", "feasible"]);
});

test("a matrix has null where there is no path", async () => {
  assert.deepEqual(await matrix({ rows: ["S.*#*"] }), {
    names: ["start", "*1", "*2"],
    costs: [[0, 2, null], [2, 0, null], [null, null, 0]],
  });
});

test("a matrix has limits of size and time", async () => {
  await assert.rejects(matrix(endless.tour), { name: "InputError", message: /4000/ });
  await assert.rejects(matrix({ ...endless.tour, any_angle: true, stops: endless.tour.stops.slice(0, 4000) }, { timeLimit: 1e-6 }), {
    name: "TimeoutError",
  });
});

test("check tells a wrong result from one that is none", async () => {
  const verdict = await check(small, { ...(await solve(small)), cost: 13 });
  assert.equal(verdict.ok, false);
  assert.match(verdict.fault, /13/);
  await assert.rejects(check(small, {}), { name: "InputError", message: /no status/ });
});
