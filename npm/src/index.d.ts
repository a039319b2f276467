import type { Problem } from "./problem.js";
import type { Result } from "./result.js";

export type * from "./problem.js";
export type * from "./result.js";

/**
 * Finds the cheapest route, and proves it if time allows. Having no route is a result, not an error.
 * Bad input rejects with an {@link InputError}. Calls may overlap, and then share one thread.
 */
export function solve(problem: Problem, options?: SolveOptions): Promise<Result>;

/**
 * Finds the cheapest cost from each of the start and up to 4,000 stops to each other.
 * At the time limit it rejects with a `TimeoutError`, and if aborted with the signal's reason.
 */
export function matrix(problem: Problem, options?: Pick<SolveOptions, "timeLimit" | "signal" | "onWarning">): Promise<Matrix>;

/** Walks a result again, with none of the search code, and tells whether it is legal and rightly priced. */
export function check(
  problem: Problem,
  result: Result,
  options?: Pick<SolveOptions, "onWarning">,
): Promise<{ ok: true; fault?: undefined } | { ok: false; fault: string }>;

/** A problem, a result or an option that makes no sense. The message names the place and the cause. */
export class InputError extends Error {
  name: "InputError";
}

export interface SolveOptions {
  /** In seconds. The default is 10, and `Infinity` sets none. */
  timeLimit?: number;
  /** From 0 to 1. The search ends once the result's gap is no larger. */
  gap?: number;
  /** With the same problem and seed, a search that ends before its time limit gives the same result. */
  seed?: number;
  /** Ends the search. The call then resolves with the best route so far or, with none, rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Hears of better routes and bounds, up to 20 times a second. A quick search may tell of none. */
  onProgress?: (progress: Progress) => void;
  /** Hears of what may not mean what its author thinks, such as a price that no cell has. The default is `console.warn`. */
  onWarning?: (warning: string) => void;
}

export interface Progress {
  cost: number;
  /** What `lower_bound` and `gap` speak of, where that is not the cost. */
  objective?: number;
  lower_bound: number;
  gap: number;
}

export interface Matrix {
  /** The start's, and then each stop's. */
  names: string[];
  /** A row for each place of departure. `null` means that there is no path. */
  costs: (number | null)[][];
}
