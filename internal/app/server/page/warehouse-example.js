// @ts-check
// A small warehouse to try the view on.

/** @param {string} name @param {(string | number)[][]} rows */
const table = (name, rows) => new File([rows.map((row) => row.join(",")).join("\n")], name, { type: "text/csv" });

/** Six aisles of twelve bays, and eighteen orders. */
export function exampleTables() {
  const things = ["Hinge", "Bracket", "Cable", "Pulley", "Washer", "Hook", "Clamp"];
  const bins = [..."ABCDEF"].flatMap((aisle, a) =>
    Array.from({ length: 24 }, (_, i) => [`${aisle}-${String(i + 1).padStart(2, "0")}`, 3 + 4.5 * a + 3 * (i % 2), 4.5 + 1.5 * (i >> 1)]),
  );
  const lines = Array.from({ length: 54 }, (_, i) => {
    const bin = (i * i * 7 + i * 61) % bins.length;
    return [1001 + Math.floor(i / 3), things[bin % things.length], 1 + ((i * 5) % 6), bins[bin][0]];
  });
  return {
    orders: table("example-orders.csv", [["order", "description", "quantity", "bin"], ...lines]),
    bins: table("example-bins.csv", [["bin", "x", "y"], ...bins]),
  };
}
