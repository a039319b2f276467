/** A position or a cell in a result. It has a floor if the problem has floors. */
export type Point = [x: number, y: number] | [x: number, y: number, floor: number];

/** `status` tells the two kinds apart. */
export type Result = ByStatus<Solved> | ByStatus<Unsolved>;

/** A member for each status, so that any test of it narrows the type. */
type ByStatus<Kind extends { status: string }, Status = Kind["status"]> = Status extends string ? Kind & { status: Status } : never;

export interface Solved {
  /** `optimal` is proven, and `feasible` is the best found. */
  status: "optimal" | "feasible";
  cost: number;
  /** What was minimised, with loads, time or vehicles. `status`, `lower_bound` and `gap` then speak of it. */
  objective?: number;
  /** No legal route costs less. */
  lower_bound: number;
  /** (cost - lower_bound) / cost. */
  gap: number;
  steps: number;
  turns: number;
  /** With `cover`, the share of the floor that is swept. */
  covered?: number;
  /** With an objective, the latest time at which a route finishes. */
  finish?: number;
  heading?: number;
  end_heading?: number;
  /** With `vehicles`, in place of `visits`, `path` and `waypoints`: one for each vehicle that is used. */
  routes?: Route[];
  /** In serving order. */
  visits?: Visit[];
  /** Every cell walked. With `any_angle` there is none. */
  path?: Point[];
  /** The path's ends, corners and visits. */
  waypoints?: Point[];
  skipped: Skip[];
  snapped?: Snap[];
  /** The vehicles and depots that are blocked or shut off. */
  warnings?: string[];
  reason?: undefined;
  unserved?: undefined;
}

export interface Unsolved extends Partial<Record<Exclude<keyof Solved, Shared>, undefined>> {
  /** `infeasible` is a proof that there is no route. With `timeout`, time ran out before any was found. */
  status: "infeasible" | "timeout";
  reason: string;
  /** Every stop that no route can go to, where that is the reason. */
  unserved?: Skip[];
  skipped: Skip[];
  snapped?: Snap[];
  warnings?: string[];
}

type Shared = "status" | "reason" | "unserved" | "skipped" | "snapped" | "warnings";

/** One vehicle's part of a result. */
export interface Route {
  /** Its index, with counts expanded. */
  vehicle: number;
  name: string;
  cost: number;
  steps: number;
  turns: number;
  finish: number;
  visits: Visit[];
  path?: Point[];
  waypoints?: Point[];
}

/** It has either `stop` or `depot`, an index into the problem's list. */
export interface Visit {
  stop?: number;
  depot?: number;
  name: string;
  cell: Point;
  at: Point;
  heading?: number;
  /** Indexes `path` or, with `any_angle`, `waypoints`. */
  step: number;
  /** The route's cost so far. */
  cost: number;
  /** When the service begins. */
  time?: number;
  load?: number | number[];
}

export interface Skip {
  stop: number;
  name: string;
  reason: string;
}

/** A position that `snap` or `nearest` moved. */
export interface Snap {
  what: "start" | "end" | "stop" | "depot";
  name?: string;
  from: Point;
  to: Point;
  distance: number;
}

export {};
