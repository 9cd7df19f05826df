/** For making snapshots that are wrong in some way, but pass the checksum. */
const { requireAddon } = require('../../../dist/binding/load');

const HEADER_SIZE = 20;

/** Gives the bytes the checksum that they would have if they were sound. */
function seal(bytes) {
  bytes.writeBigUInt64LE(requireAddon().hash(bytes.subarray(HEADER_SIZE)), HEADER_SIZE - 8);
  return bytes;
}

/** By name, where each section's own bytes begin and end. */
function sectionsOf(bytes) {
  const sections = {};
  for (let at = HEADER_SIZE; at < bytes.length; ) {
    const start = at + 1 + bytes[at] + 4;
    const end = start + bytes.readUInt32LE(start - 4);
    sections[bytes.toString('ascii', at + 1, start - 4)] = [start, end];
    at = end;
  }
  return sections;
}

/** A sealed copy, with other bytes in that section. */
function withSection(bytes, name, contents) {
  const [start, end] = sectionsOf(bytes)[name];
  const forged = Buffer.concat([bytes.subarray(0, start), contents, bytes.subarray(end)]);
  forged.writeUInt32LE(contents.length, start - 4);
  return seal(forged);
}

module.exports = { withSection, seal, sectionsOf };
