// The numbers, lists and sections of WebAssembly's binary format.
import { Buffer } from "node:buffer";

export const sectionIds = { custom: 0, imports: 2, functions: 3, exports: 7, elements: 9, code: 10, data: 11 };

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get ended() {
    return this.at >= this.bytes.length;
  }

  byte = () => this.bytes.readUInt8(this.at++);

  /** Reads LEB128. A signed number reads the same, unless it is negative. */
  number = () => {
    let number = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      number += (byte % 128) * weight;
      if (byte < 128) return number;
    }
  };

  take = (count) => this.bytes.subarray(this.at, (this.at += count));

  sized = () => this.take(this.number());

  list = (readItem) => Array.from({ length: this.number() }, () => readItem(this));
}

/** Joins bytes and buffers. */
export const join = (...parts) => Buffer.concat(parts.map((part) => (typeof part === "number" ? Buffer.of(part) : part)));

export const number = (value) => (value < 128 ? Buffer.of(value) : join(128 + (value % 128), number(value >>> 7)));

export const sized = (bytes) => join(number(bytes.length), bytes);

export const list = (items) => Buffer.concat([number(items.length), ...items]);
