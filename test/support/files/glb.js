/** Reads and edits GLB files without the code under test. */

function readGlb(bytes) {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const textEnd = 20 + buffer.readUInt32LE(12);
  return { json: JSON.parse(buffer.toString('utf8', 20, textEnd)), binary: buffer.subarray(textEnd + 8) };
}

function editGlb(bytes, edit) {
  const { json, binary } = readGlb(bytes);
  const copy = Buffer.from(binary);
  edit(json, copy);
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + padded.length + copy.length, padded.length, 0x4e4f534a);
  return Buffer.concat([header, padded, words(copy.length, 0x004e4942), copy]);
}

/** For tightly packed float accessors. Gives one array for each element. */
function elementsOf({ json, binary }, index) {
  const { bufferView, byteOffset = 0, count, type } = json.accessors[index];
  const size = { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
  const start = (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset;
  const element = (_, i) => Array.from({ length: size }, (_, k) => binary.readFloatLE(start + 4 * (i * size + k)));
  return Array.from({ length: count }, element);
}

module.exports = { readGlb, editGlb, elementsOf };
