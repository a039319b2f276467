// The API's JSON, as openapi.json describes it, and the page's own records. Only the type checker reads this file.

/** [x, y] in the map's units. */
type Point = [number, number];
/** [column, row] from the top left. */
type Cell = [number, number];

interface Stop {
  name: string;
  at?: Point;
  within?: number;
  any_of?: Point[];
}

/** A problem without its map and mask. On the page every stop has a name, and nothing is left to what the map draws. */
interface Problem {
  start?: Point;
  end?: Point;
  return?: boolean;
  stops: Stop[];
  ordered?: boolean;
  before?: [string, string][];
  moves: number;
  corners?: string;
  diagonal_cost?: number;
  costs?: Record<string, number>;
  fewest_turns?: boolean;
  skip_unreachable?: boolean;
  radius?: number;
  unknown?: string;
  snap?: number;
}

/** The fields by which a problem names its maps. */
interface MapFields {
  map?: string;
  rows?: string[];
  keepout?: string;
}

interface Notation {
  walls?: string;
  free?: string;
  wall_layers?: string[];
}

interface ProblemFile extends Partial<Omit<Problem, "stops">>, MapFields, Notation {
  stops?: (Partial<Stop> | Point)[];
  any_order?: boolean;
}

interface Progress {
  cost: number;
  lower_bound: number;
  gap: number;
}

interface Route extends Progress {
  status: "optimal" | "feasible";
  steps: number;
  turns: number;
  visits: { stop: number; name: string; cell: Cell; step: number; cost: number }[];
  path: Cell[];
  skipped: { stop: number; name: string; reason: string }[];
}

interface NoRoute {
  status: "infeasible" | "timeout";
  reason: string;
}

type Result = Route | NoRoute;

interface StreamEvent {
  progress?: Progress;
  route?: Route;
  result?: Result;
  error?: { status: number; detail: string };
}

interface Frame {
  resolution: number;
  origin: Point;
  yaw: number;
  /** As on a Valetudo map, whose origin and yaw are 0. */
  y_down?: boolean;
}

interface LoadedMap {
  name: string;
  uploaded: boolean;
  info: Partial<Frame> & { moves: number; warnings?: string[] };
}

interface Cells {
  width: number;
  height: number;
  kinds: { terrain: string; blocked_by?: string }[];
  runs: number[];
  drawn: Partial<Pick<Problem, "start" | "end" | "stops" | "before">>;
}

/** All that undo restores. It never changes: an edit makes a new one. */
interface Plan {
  floor: import("./floor.js").Floor;
  mask: import("./floor.js").Floor | null;
  problem: Problem;
}

/** A marker: the start, the end, or one place of a stop. */
type Handle = { kind: "start" | "end" } | { kind: "stop"; index: number; place: number };

type Tool = "stop" | "start" | "end" | "wall" | "erase";

/** What is known of a plan's route. While the search for it has found none, route is the last plan's. */
interface Search {
  plan: Plan | null;
  state: Result["status"] | "searching" | "idle" | "failed";
  reason: string;
  route: Route | null;
  /** Whether route is this plan's. */
  fresh: boolean;
  /** The last sample is the best known. */
  samples: (Progress & { seconds: number })[];
}
