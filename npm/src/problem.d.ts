/** `[x, y]`, in cells from 0 at the top left. With floors, `[x, y, floor]`. */
export type Position = readonly number[];

/** An amount, or one for each kind of load. */
export type Load = number | readonly number[];

/** A number in the unit of `speed`. Text such as `"14:30"` stands for a number of seconds. */
export type Time = number | string;

/** `[opens, closes]`. `null` leaves an end open. */
export type TimeWindow = readonly (Time | null)[];

/** Give `rows` or `floors`. `start`, `end` and `stops` each replace what the map draws. */
export interface Problem extends Limits {
  /** A text map: `.` is floor, `#` a wall, `S` the start, `E` the end and `*` a stop. */
  rows?: readonly string[];
  floors?: readonly Floor[];
  /** The characters that the map uses for walls, whatever they mean otherwise. */
  walls?: string;
  /** The characters that the map uses for plain floor. */
  free?: string;
  /** Read the map as a puzzle: `@` is the start, each small letter a stop, and its capital that stop's door. */
  keys?: boolean;

  start?: Position;
  /** In place of `start`: begin at whichever stop is best. */
  any_start?: boolean;
  /** With neither this nor `return`, the route ends at its last stop. */
  end?: Position;
  /** End at the start. */
  return?: boolean;
  stops?: readonly (Position | Stop)[];
  /** Serve the stops as listed. */
  ordered?: boolean;
  /** Let the map's digits be served in any order. */
  any_order?: boolean;
  /** Pairs of stops' names. The first is served before the second. */
  before?: readonly (readonly string[])[];
  /** Leave out, and list, each stop that cannot be served. */
  skip_unreachable?: boolean;
  /** Move a blocked start, end or stop to the nearest free cell within this distance. */
  snap?: number;

  /** The default is 4. */
  moves?: 4 | 8;
  /** What a diagonal needs of the two cells that it passes between: both free (the default), one, or neither. */
  corners?: "strict" | "cut" | "squeeze";
  /** From 1 to 2. The default is the square root of 2. */
  diagonal_cost?: number;
  /** The route is the shortest line of straight segments. It has `waypoints`, and no `path`. */
  any_angle?: boolean;
  /** The cost of turning 90 degrees. */
  turn_cost?: number;
  /** Among the cheapest paths, take the straightest. */
  fewest_turns?: boolean;
  /** At the start, in degrees anticlockwise from the x axis: 90 is up. */
  heading?: number;
  end_heading?: number;

  /** The price of entering a cell, by its character, such as `{ "~": 5 }`. */
  costs?: Readonly<Record<string, number>>;
  /** A price for being near a wall, which falls evenly to 0 at `wall_distance`. */
  wall_cost?: number;
  wall_distance?: number;
  /** Walls for this problem alone. */
  blocked?: readonly Position[];
  /** Keep more than this far from walls. */
  radius?: number;
  /** The traveller is a square of this many cells a side, placed by its top left cell. */
  size?: number;
  links?: readonly Link[];
  doors?: readonly Door[];

  /** In place of stops, sweep the floor with a tool of this width. */
  cover?: number;
  /** This share of the floor is enough. */
  cover_share?: number;
  /** The corners of the polygon to sweep. */
  cover_area?: readonly Position[];

  /** A count of equal vehicles, or a list. The result then has `routes`. */
  vehicles?: number | readonly Vehicle[];
  depots?: readonly (Position | Depot)[];
  shipments?: readonly Shipment[];
  /** All costs and fixed costs (the default), or the latest finish. Penalties are added to either. */
  objective?: "total" | "longest";
}

/** It has either `at` or `any_of`. */
export interface Stop {
  /** Unique. The default is the stop's number, from 1. */
  name?: string;
  at?: Position;
  /** Serve it from any one of these. */
  any_of?: readonly Position[];
  /** Serve it from any free cell this near. */
  within?: number;
  /** With `within`: only from cells that can see it. */
  sight?: boolean;
  /** If it cannot be reached, serve it from the nearest cell that can. */
  nearest?: boolean;
  heading?: number;
  load?: Load;
  service?: Time;
  /** When its service may begin. */
  window?: TimeWindow;
  /** Lets the stop be left out, which adds this to the objective. */
  penalty?: number;
  /** The names of those that may serve it. */
  vehicles?: readonly string[];
}

/** A vehicle's, or in a problem the defaults for all. */
export interface Limits {
  capacity?: Load;
  /** The most cost from the start or a depot to the next depot or the finish. */
  range?: number;
  /** The most cost for the whole route. */
  max_cost?: number;
  /** `[leaves, finishes by]`. */
  window?: TimeWindow;
  /** The cost covered in one unit of time. The default is 1. */
  speed?: number;
  /** Added to the objective if the vehicle has a route. */
  fixed_cost?: number;
}

/** A field that it does not give is the problem's. */
export interface Vehicle extends Limits {
  name?: string;
  count?: number;
  start?: Position;
  end?: Position;
  return?: boolean;
}

/** A call there empties the stops' loads, and restores the range. */
export interface Depot {
  name?: string;
  at: Position;
  service?: Time;
}

/** One vehicle serves the two named stops in this order, with the load aboard in between. */
export interface Shipment {
  from: string;
  to: string;
  load?: Load;
}

export interface Floor {
  name?: string;
  rows: readonly string[];
}

/** A lift, a stair or a teleporter. */
export interface Link {
  from: Position;
  to: Position;
  cost: number;
  one_way?: boolean;
}

/** Cells that are walls until the stop named `key` is served. */
export interface Door {
  key: string;
  cells: readonly Position[];
}
