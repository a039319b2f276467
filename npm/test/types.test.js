import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import ts from "typescript";

const description = `${process.env.GRIDTOUR_REPOSITORY}/internal/app/server/openapi.json`;
const { schemas } = JSON.parse(readFileSync(description, "utf8")).components;

/** These speak of files, which the package does not read. */
const leftOut = ["map", "keepout", "speed_mask", "wall_layers", "unknown"];

test("the types have the fields of the HTTP API", () => {
  const entry = "node_modules/gridtour/src/index.d.ts";
  const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  for (const name of ["Problem", "Stop", "Vehicle", "Depot", "Shipment", "Floor", "Link", "Door", "Result", "Route", "Visit", "Skip"]) {
    const type = checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name));
    const fields = Object.keys(schemas[name].properties).filter((field) => !leftOut.includes(field));
    assert.deepEqual(type.getProperties().map((field) => field.name).sort(), fields.sort(), name);
  }
});
