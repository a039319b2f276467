// What the types must take, and refuse. It is compiled, not run.
import { InputError, check, matrix, solve, type Problem, type Progress } from "gridtour";

const inferred = { rows: ["S.*"], stops: [[1, 0], { name: "tap", at: [2, 0], window: [null, "14:30"] }] };
const constant = { rows: ["S.*"], start: [0, 0], moves: 8 } as const;
export const problems: Problem[] = [inferred, constant];

const result = await solve(inferred, { timeLimit: 2, signal: AbortSignal.timeout(9), onProgress: (p: Progress) => p.gap });
export const perhaps: number | undefined = result.cost;
export const told: number | string = result.status === "optimal" || result.status === "feasible" ? result.cost : result.reason;
await solve({ ...constant, start: result.visits?.[0].at });
export const cost: number | null = (await matrix(constant)).costs[0][1];
const verdict = await check(inferred, result);
export const fault: string = verdict.ok ? "" : verdict.fault;
export const refusal: Error = new InputError("cause");

// @ts-expect-error A result may have no route.
export const surely: number = result.cost;
// @ts-expect-error The package reads no files.
await solve({ map: "floor.txt" });
// @ts-expect-error There are 4 or 8.
await solve({ rows: ["S.*"], moves: 6 });
// @ts-expect-error Options are in camel case.
await solve(inferred, { time_limit: 2 });
