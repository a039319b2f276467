// The API's JSON, as openapi.json describes it, and the page's own records. Only the type checker reads this file.

/** [x, y] on the screen, or any other pair of real numbers. */
type Point = [number, number];
/** [column, row] from the top left of a site, whose floors lie side by side. */
type Cell = [number, number];
/** [x, y] in the map's units, and in a building the floor. A result's cells have this form too. */
type Place = [number, number, number?];

/** A number, or a time on a clock such as "14:30". */
type Time = number | string;
type TimeWindow = [Time | null, Time | null];
type Load = number | number[];

interface Stop {
  name: string;
  at?: Place;
  any_of?: Place[];
  within?: number;
  load?: Load;
  service?: Time;
  window?: TimeWindow;
  penalty?: number;
}

interface Depot {
  name?: string;
  at: Place;
  service?: Time;
}

interface Link {
  from: Place;
  to: Place;
  cost: number;
  one_way?: boolean;
}

interface Vehicle {
  name?: string;
  count?: number;
  start?: Place;
  end?: Place;
  window?: TimeWindow;
}

/**
 * A problem without its maps and masks. Every stop has a name, and nothing is left to what a map draws.
 * It also keeps whatever other fields its file had.
 */
interface Problem {
  start?: Place;
  any_start?: boolean;
  end?: Place;
  return?: boolean;
  stops: Stop[];
  ordered?: boolean;
  before?: [string, string][];
  moves: number;
  any_angle?: boolean;
  corners?: string;
  diagonal_cost?: number;
  turn_cost?: number;
  costs?: Record<string, number>;
  wall_cost?: number;
  fewest_turns?: boolean;
  skip_unreachable?: boolean;
  radius?: number;
  size?: number;
  unknown?: string;
  snap?: number;
  blocked?: Place[];
  links?: Link[];
  doors?: { key: string; cells: Place[] }[];
  cover?: number;
  cover_share?: number;
  cover_area?: string | (string | Point)[];
  vehicles?: number | Vehicle[];
  objective?: string;
  capacity?: Load;
  window?: TimeWindow;
  depots?: Depot[];
  shipments?: { from: string; to: string; load?: Load }[];
}

/** The fields by which a problem names one floor's map and masks. */
interface FloorFields {
  name?: string;
  map?: string;
  rows?: string[];
  keepout?: string;
  speed_mask?: string;
}

interface MapFields extends FloorFields {
  floors?: FloorFields[];
}

type ProblemFile = Partial<Problem> & MapFields;

interface Progress {
  cost: number;
  objective?: number;
  lower_bound: number;
  gap: number;
}

interface Visit {
  stop?: number;
  depot?: number;
  name: string;
  cell: Place;
  step: number;
  cost: number;
  time?: number;
  load?: Load;
}

interface Skip {
  stop: number;
  name: string;
  reason: string;
}

/** One traveller's part of a result. At any angle it has no path. */
interface Walk {
  name?: string;
  cost: number;
  finish?: number;
  visits?: Visit[];
  path?: Place[];
  waypoints?: Place[];
}

interface Remarks {
  warnings?: string[];
  snapped?: { what: string; name?: string; from: Place; to: Place }[];
}

interface Route extends Progress, Walk, Remarks {
  status: "optimal" | "feasible";
  turns: number;
  covered?: number;
  routes?: Walk[];
  skipped: Skip[];
}

interface NoRoute extends Remarks {
  status: "infeasible" | "timeout";
  reason: string;
  unserved?: Skip[];
}

type Result = Route | NoRoute;

interface ErrorDetails {
  status: number;
  detail: string;
  missing?: string;
}

interface StreamEvent {
  progress?: Progress;
  route?: Route;
  result?: Result;
  error?: ErrorDetails;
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
  info: { warnings?: string[] };
}

interface Cells {
  width: number;
  height: number;
  kinds: { terrain: string; blocked_by?: string; keepout?: boolean; slowdown?: number }[];
  runs: number[];
}

interface FloorCells extends Cells {
  name: string;
  frame?: Frame;
  rooms?: Record<string, Cell[] | null>;
}

interface OpenedDocument {
  name: string;
  is_map: boolean;
  problem: Problem;
  building: boolean;
  floors: FloorCells[];
  loaded_as?: string;
  warnings?: string[];
}

interface Opened {
  documents: OpenedDocument[];
  stop_list?: { stops: Stop[]; warnings?: string[] };
}

/** A file, under the path by which others may name it. */
interface Chosen {
  path: string;
  file: Blob;
}

type Floor = import("./floor.js").Floor;
type Site = import("./site.js").Site;
type MaskKind = "keepout" | "speed_mask";

/** All that undo restores. It never changes: an edit makes a new one. */
interface Plan {
  site: Site;
  problem: Problem;
  /** From the reading of its files. */
  warnings: string[];
}

/** A plan, with the plans that undo and redo lead to. */
interface Work {
  plan: Plan;
  past: Plan[];
  future: Plan[];
}

/** A marker. Its place counts a stop's choices, a link's two ends, and a vehicle's start and end. */
interface Handle {
  kind: "start" | "end" | "stop" | "depot" | "link" | "vehicle";
  index: number;
  place: number;
}

type Brush = "wall" | "slow" | "arrow" | "keepout" | "erase";
type Tool = "stop" | "start" | "end" | "depot" | "link" | Brush;

/** One traveller's way, as it is drawn and played. */
interface Trip {
  walk: Walk;
  /** A vehicle's. A lone traveller's changes along the way. */
  colour: string | null;
  /** At any angle, points about a cell apart. */
  path: Cell[];
  anyAngle: boolean;
  /** The steps that take a link. */
  jumps: Set<number>;
  /** Their steps index path. */
  visits: Visit[];
}

/** The value is the objective, which is mostly the cost. */
interface Sample {
  value: number;
  bound: number;
  seconds: number;
}

/** What is known of a plan's route. While the search for it has found none, route and trips are an earlier plan's. */
interface Search {
  plan: Plan | null;
  /** The plan that was sent, which differs from plan at most in names. Each search has its own record. */
  sent: { plan: Plan } | null;
  state: Result["status"] | "searching" | "idle" | "failed";
  /** Whether the search is to go on once the server answers again. */
  interrupted: boolean;
  reason: string;
  unserved: Skip[];
  warnings: string[];
  route: Route | null;
  trips: Trip[];
  /** Whether route is this plan's. */
  fresh: boolean;
  /** The last sample is the best known. */
  samples: Sample[];
}
