// @ts-check
// Questions about a problem as a whole, and changes that reach through all of its fields.

/** The fields that a problem's other choices switch off. They stay in the plan, for when those are taken back. @param {Problem} problem */
export function overruled({ any_angle, any_start, cover, turn_cost, links, doors, costs = {} }) {
  const rules = {
    start: any_start,
    fewest_turns: any_angle || turn_cost || links?.length || doors?.length,
    corners: any_angle,
    turn_cost: any_angle,
    costs: any_angle && Object.values(costs).every((cost) => cost === 1),
    before: cover,
    shipments: cover,
    cover_share: !cover,
    cover_area: !cover,
  };
  return Object.entries(rules).flatMap(([field, off]) => (off ? [field] : []));
}

/** @type {WeakMap<Problem, Problem>} */
const posedByProblem = new WeakMap();

/** The problem as it is shown, solved and saved. @param {Problem} problem */
export function posed(problem) {
  let asked = posedByProblem.get(problem);
  if (!asked) {
    const dropped = Object.fromEntries(overruled(problem).map((field) => [field, undefined]));
    posedByProblem.set(problem, (asked = { ...problem, ...dropped, stops: problem.cover ? [] : problem.stops }));
  }
  return asked;
}

/** @param {Problem} problem */
export const vehiclesOf = ({ vehicles }) => (Array.isArray(vehicles) ? vehicles : []);

/** Whether someone has nowhere to begin. @param {Problem} problem */
export const lacksStart = (problem) =>
  !problem.start && !problem.any_start && (!vehiclesOf(problem).length || vehiclesOf(problem).some(({ start }) => !start));

/** Whether any time is written like 14:30. @param {Problem} problem */
export function usesClock(problem) {
  /** @type {{window?: TimeWindow, service?: Time}[]} */
  const timed = [problem, ...problem.stops, ...vehiclesOf(problem), ...(problem.depots ?? [])];
  return timed.some(({ window = [], service }) => [...window, service].some((time) => typeof time === "string"));
}

/** @template T @param {T[] | undefined} list */
export const orNone = (list) => (list?.length ? list : undefined);

/**
 * The problem with other stops. The rules that name a stop follow its new name, and go if it has none.
 * @param {Problem} problem @param {Stop[]} stops @param {(name: string) => string} renamed
 * @returns {Problem}
 */
export function withStops(problem, stops, renamed = (name) => name) {
  const names = new Set(stops.map(({ name }) => name));
  const before = problem.before?.map(([first, second]) => /** @type {[string, string]} */ ([renamed(first), renamed(second)]));
  const doors = problem.doors?.map((door) => ({ ...door, key: renamed(door.key) }));
  const shipments = problem.shipments?.map((shipment) => ({ ...shipment, from: renamed(shipment.from), to: renamed(shipment.to) }));
  return {
    ...problem,
    stops,
    before: orNone(before?.filter((pair) => pair.every((name) => names.has(name)))),
    doors: orNone(doors?.filter(({ key }) => names.has(key))),
    shipments: orNone(shipments?.filter(({ from, to }) => names.has(from) && names.has(to))),
  };
}

/** Whether a route for one plan is as good a route for the other, once its stops, depots and floors are renamed. @param {Plan} a @param {Plan} b */
export function differOnlyInNames(a, b) {
  const unnamed = (/** @type {Problem} */ problem) => {
    const numbers = new Map(problem.stops.map(({ name }, index) => [name, String(index)]));
    const stops = problem.stops.map((stop, index) => ({ ...stop, name: String(index) }));
    const depots = problem.depots?.map(({ at, service }) => ({ at, service }));
    return JSON.stringify(withStops({ ...problem, depots }, stops, (name) => numbers.get(name) ?? name));
  };
  const [layers, others] = [a.site.layers(), b.site.layers()];
  const sameGround = layers.length === others.length && layers.every((layer, index) => layer === others[index]);
  return sameGround && a.problem.stops.length === b.problem.stops.length && unnamed(a.problem) === unnamed(b.problem);
}

/** The names of a stop and of all that must be served after it. @param {Problem} problem @param {string} name */
export function followersOf({ stops, ordered, before = [], shipments = [] }, name) {
  const listed = ordered ? stops.slice(1).map((stop, index) => [stops[index].name, stop.name]) : [];
  const pairs = Map.groupBy([...before, ...listed, ...shipments.map(({ from, to }) => [from, to])], ([first]) => first);
  const followers = new Set([name]);
  for (const follower of followers) for (const [, next] of pairs.get(follower) ?? []) followers.add(next);
  return followers;
}

/** The problem with each of its positions changed. @param {Problem} problem @param {(place: Place) => Place} moved @returns {Problem} */
export function withPlaces(problem, moved) {
  const ends = (/** @type {Vehicle} */ { start, end }) => ({ start: start && moved(start), end: end && moved(end) });
  return {
    ...problem,
    ...ends(problem),
    stops: problem.stops.map((stop) => ({ ...stop, at: stop.at && moved(stop.at), any_of: stop.any_of?.map(moved) })),
    blocked: problem.blocked?.map(moved),
    depots: problem.depots?.map((depot) => ({ ...depot, at: moved(depot.at) })),
    links: problem.links?.map((link) => ({ ...link, from: moved(link.from), to: moved(link.to) })),
    doors: problem.doors?.map((door) => ({ ...door, cells: door.cells.map(moved) })),
    vehicles: Array.isArray(problem.vehicles) ? problem.vehicles.map((vehicle) => ({ ...vehicle, ...ends(vehicle) })) : problem.vehicles,
  };
}
