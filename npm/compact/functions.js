import assert from "node:assert/strict";
import { Reader, join, list, number, sectionIds, sized } from "./binary.js";
import { renumberCalls } from "./calls.js";
import { readOffset } from "./data.js";

/**
 * Puts the instances of each generic function side by side, where gzip's 32 KiB window sees that they are alike.
 * Go's program counters index the table, which keeps its order.
 * @param {Map<number, Buffer>} sections Is changed.
 * @param {string[]} names One for each function that has a body.
 */
export function gatherInstances(sections, names) {
  const read = (section) => new Reader(sections.get(sectionIds[section]));
  const write = (section, bytes) => sections.set(sectionIds[section], bytes);
  const imported = read("imports").number();
  const types = read("functions").list((reader) => reader.number());
  const bodies = read("code").list((reader) => reader.sized());
  assert.equal(names.length, bodies.length);

  const families = new Map();
  names.map(genericName).forEach((name, i) => families.set(name, [...(families.get(name) ?? []), i]));
  const order = [...families.values()].flatMap((family) => family.sort((a, b) => bodies[a].length - bodies[b].length));
  const moved = new Map(order.map((old, now) => [imported + old, imported + now]));
  const renumber = (index) => moved.get(index) ?? index;

  write("functions", list(order.map((i) => number(types[i]))));
  write("code", list(order.map((i) => sized(renumberCalls(bodies[i], renumber)))));
  write("exports", list(read("exports").list((reader) => renumberExport(reader, renumber))));
  write("elements", list(read("elements").list((reader) => renumberElements(reader, renumber))));
}

/** Drops the type arguments from a name such as plan.search_go.shape.int_.order. */
const genericName = (name) => name.replace(/go\.shape\.(.*_\.|.*)/, "");

function renumberExport(reader, renumber) {
  const functionKind = 0;
  const [name, kind, index] = [reader.sized(), reader.byte(), reader.number()];
  return join(sized(name), kind, number(kind === functionKind ? renumber(index) : index));
}

function renumberElements(reader, renumber) {
  const start = reader.at;
  readOffset(reader);
  return join(reader.bytes.subarray(start, reader.at), list(reader.list(() => number(renumber(reader.number())))));
}
