import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Reader, join, list, sized } from "./binary.js";

const [active, i32Const, end] = [0x00, 0x41, 0x0b];

/** Reads the head of a segment of data or of elements, and returns its offset. */
export function readOffset(reader) {
  assert.deepEqual([reader.byte(), reader.byte()], [active, i32Const]);
  const offset = reader.number();
  assert.equal(reader.byte(), end);
  return offset;
}

/**
 * Returns the data section as one segment. Go's linker skips each run of zeros by starting another,
 * and 100,000 heads compress far worse than the zeros would.
 */
export function joinSegments(section) {
  const segments = new Reader(section).list((reader) => ({ offset: readOffset(reader), bytes: reader.sized() }));
  const memory = Buffer.alloc(segments.reduce((most, { offset, bytes }) => Math.max(most, offset + bytes.length), 0));
  for (const { offset, bytes } of segments) memory.set(bytes, offset);
  return list([join(active, i32Const, 0, end, sized(memory))]);
}
