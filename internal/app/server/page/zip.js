// @ts-check
// Packs files into one ZIP archive, without compression.

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    return value;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** Each field is its size in bytes and its value, written low byte first. @param {[number, number][]} fields */
function record(...fields) {
  return Uint8Array.from(fields.flatMap(([size, value]) => Array.from({ length: size }, (_, byte) => (byte < 4 ? value >>> (8 * byte) : 0))));
}

/** @param {File[]} files */
export async function zip(files) {
  const [version, utf8Names, stored, firstOf1980] = [20, 1 << 11, 0, 0x21];
  /** @type {BlobPart[]} */
  const entries = [];
  /** @type {BlobPart[]} */
  const directory = [];
  for (const file of files) {
    const [name, data] = [new TextEncoder().encode(file.name), new Uint8Array(await file.arrayBuffer())];
    const header = record([2, version], [2, utf8Names], [2, stored], [2, 0], [2, firstOf1980], [4, crc32(data)], [4, data.length], [4, data.length], [2, name.length], [2, 0]);
    directory.push(record([4, 0x02014b50], [2, version]), header, record([10, 0], [4, new Blob(entries).size]), name);
    entries.push(record([4, 0x04034b50]), header, name, file);
  }
  const end = record([4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, new Blob(directory).size], [4, new Blob(entries).size], [2, 0]);
  return new Blob([...entries, ...directory, end], { type: "application/zip" });
}
