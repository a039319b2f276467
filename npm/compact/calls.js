import { Buffer } from "node:buffer";
import { Reader, number } from "./binary.js";

const call = 0x10;

/** Returns a function's body with each direct call's target renumbered. */
export function renumberCalls(body, renumber) {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]); // the locals
  const parts = [];
  let copied = 0;
  while (!reader.ended) {
    const opcode = reader.byte();
    if (opcode === call) {
      parts.push(body.subarray(copied, reader.at), number(renumber(reader.number())));
      copied = reader.at;
    } else {
      skipOperands(reader, opcode);
    }
  }
  return Buffer.concat([...parts, body.subarray(copied)]);
}

/** It knows the instructions that Go emits, and throws at any other. */
function skipOperands(reader, opcode) {
  const within = (first, last) => opcode >= first && opcode <= last;
  if (within(0x02, 0x04) || within(0x0c, 0x0d) || within(0x20, 0x24) || within(0x3f, 0x42)) {
    reader.number(); // blocks, branches, variables, the memory's size, and integers
  } else if (opcode === 0x11 || within(0x28, 0x3e)) {
    reader.number(); // call_indirect, loads and stores
    reader.number();
  } else if (opcode === 0x0e) {
    reader.list(reader.number); // br_table
    reader.number();
  } else if (within(0x43, 0x44)) {
    reader.take(opcode === 0x43 ? 4 : 8); // floats
  } else if (opcode === 0xfc) {
    const operands = [0, 0, 0, 0, 0, 0, 0, 0, undefined, undefined, 2, 1][reader.number()]; // conversions, copy and fill
    if (operands === undefined) throw new Error("an instruction after 0xfc is unknown");
    reader.take(operands);
  } else if (!within(0x45, 0xc4) && ![0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(opcode)) {
    throw new Error(`the instruction 0x${opcode.toString(16)} is unknown`);
  }
}
