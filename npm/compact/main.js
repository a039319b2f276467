// Lays a Go WebAssembly module out again so that it compresses better. It runs the same instructions as before.
// Usage: node main.js INPUT OUTPUT. The input needs its functions' names, and the output has none.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { Reader, join, sectionIds, sized } from "./binary.js";
import { joinSegments } from "./data.js";
import { gatherInstances } from "./functions.js";

/** Returns undefined for a custom section other than that of names. */
function functionNames(section) {
  const functionsPart = 1;
  const reader = new Reader(section);
  if (reader.sized().toString() !== "name") return undefined;
  assert.equal(reader.byte(), functionsPart);
  return new Reader(reader.sized()).list((part) => {
    part.number(); // its index
    return part.sized().toString();
  });
}

const reader = new Reader(readFileSync(argv[2]));
const header = reader.take(8);
const sections = new Map();
let names;
while (!reader.ended) {
  const [id, section] = [reader.byte(), reader.sized()];
  if (id === sectionIds.custom) names ??= functionNames(section);
  else sections.set(id, section);
}

gatherInstances(sections, names);
sections.set(sectionIds.data, joinSegments(sections.get(sectionIds.data)));
const module = join(header, ...[...sections].map(([id, section]) => join(id, sized(section))));
assert.ok(WebAssembly.validate(module), "the new module is not valid");
writeFileSync(argv[3], module);
