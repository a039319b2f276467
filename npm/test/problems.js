const field = (side) => Array(side).fill(".".repeat(side));

const scattered = (count) => Array.from({ length: count }, (_, i) => [(i * 7919) % 401, (i * i * 31) % 397]);

const pillars = (side) => field(side).map((row, y) => [...row].map((_, x) => ((x * x + 7 * y * y + x * y) % 53 === 1 ? "#" : ".")).join(""));

export const small = { rows: ["*..S.*.....*"] };

/** No search proves these while a test runs. */
export const endless = {
  tour: { rows: field(401), moves: 8, start: [0, 0], stops: scattered(6000) },
  fleet: { rows: field(401), start: [0, 0], return: true, vehicles: 60, capacity: 50, stops: scattered(400).map((at, i) => ({ at, load: 1 + (i % 9) })) },
  cover: { rows: pillars(160), moves: 8, start: [0, 0], cover: 5, turn_cost: 2 },
};
