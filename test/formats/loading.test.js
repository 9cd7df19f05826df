const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const { autoProfile, encodeGlb, loadModel } = require('tumblebone');
const { scratchFolder } = require('../support/environment');
const { editGlb, readGlb } = require('../support/files/glb');
const { refusal, wrongValue } = require('../support/files/gltf-file');
const { mannequinBytes } = require('../support/mannequins');

const folder = scratchFolder();
let good;
beforeAll(async () => {
  good = await mannequinBytes();
});

const positionsOf = (model) => model.getMeshes()[0].positions;

/** Writes the mannequin as a .gltf that refers to its buffer by this URI. */
function writeWithUri(uri, encode = (text) => text) {
  const { json, binary } = readGlb(good);
  mkdirSync(join(folder, 'inner'), { recursive: true });
  for (const path of ['outer.bin', 'inner/a b ❤.bin']) writeFileSync(join(folder, path), binary);
  json.buffers[0].uri = uri;
  const path = join(folder, 'inner', 'model.gltf');
  writeFileSync(path, encode(JSON.stringify(json, null, 1)));
  return path;
}

describe('external files', () => {
  test.each(['a%20b%20%E2%9D%A4.bin', 'a b ❤.bin', '.\\a b ❤.bin'])(
    'a buffer named %s is read, and embedded on writing',
    async (uri) => {
      const embedded = await encodeGlb(await loadModel(writeWithUri(uri)), []);
      expect(positionsOf(await loadModel(embedded))).toEqual(positionsOf(await loadModel(good)));
    },
  );

  test.each([
    ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['comments and a trailing comma', (text) => `// By hand\n${text.replace(/\n}$/, ',\n}')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('text saved with %s reads the same', async (_, encode) => {
    expect(positionsOf(await loadModel(writeWithUri('a b ❤.bin', encode)))).toEqual(positionsOf(await loadModel(good)));
  });

  test('a path outside the folder needs permission', async () => {
    for (const uri of ['../outer.bin', '%2e%2e/outer.bin', join(folder, 'outer.bin')]) {
      await expect(loadModel(writeWithUri(uri))).rejects.toMatchObject(
        refusal('FILE_ACCESS', /outside its own folder/),
      );
      expect((await loadModel(writeWithUri(uri), { allowOutsideFiles: true })).getMeshes()).toHaveLength(1);
    }
  });

  test('a URL is never opened, and a missing buffer is named', async () => {
    await expect(loadModel(writeWithUri('file:///outer.bin'), { allowOutsideFiles: true })).rejects.toMatchObject(
      refusal('FILE_ACCESS', /URLs are never/),
    );
    await expect(loadModel(writeWithUri('gone.bin'))).rejects.toMatchObject(
      refusal('FILE_ACCESS', /model\.gltf.*gone\.bin: there is no such file/),
    );
  });
});

describe('damaged files', () => {
  test.each([
    [(json) => json.nodes[1].children.push(999), 'INVALID_FILE', /nodes\[1\]\.children\[3\] is 999/],
    [(json) => (json.nodes[5].children = [0]), 'INVALID_FILE', /own ancestor/],
    [(json) => (json.nodes[2].translation = [0, 'x', 0]), 'INVALID_FILE', /translation of bone "spine"/],
    [(json) => (json.accessors[0].count = 1e9), 'INVALID_FILE', /accessors\[0\] reaches past/],
    [(json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 }), 'LIMIT_EXCEEDED', /1 GiB/],
    [(json) => (json.skins[0].joints.length = 3), 'INVALID_FILE', /joint that its skin lacks/],
    [(json) => (json.extensionsRequired = ['ACME_packing']), 'UNSUPPORTED_FILE', /"ACME_packing"/],
    [(json) => (json.asset.version = '1.0'), 'UNSUPPORTED_FILE', /glTF 1\.0/],
    [
      (json, binary) =>
        binary.writeFloatLE(
          Number.NaN,
          json.bufferViews[json.accessors[json.meshes[0].primitives[0].attributes.POSITION].bufferView].byteOffset,
        ),
      'INVALID_FILE',
      /POSITION holds NaN/,
    ],
  ])('fault %# is refused with its place', async (damage, code, pattern) => {
    await expect(loadModel(editGlb(good, damage))).rejects.toMatchObject(refusal(code, pattern));
  });

  test('a file cut off anywhere says so', async () => {
    const cutOff = async (length) =>
      expect(loadModel(good.subarray(0, length))).rejects.toMatchObject(refusal('INVALID_FILE', /cut off/));
    await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: good.length - 1 }), cutOff), { seed: 1, numRuns: 100 });
  });

  test('any one wrong value in the JSON gives a rig or a TumbleboneError', async () => {
    const outcomes = new Set();
    const property = fc.asyncProperty(wrongValue, async (damage) => {
      const damaged = editGlb(good, damage);
      outcomes.add(
        await loadModel(damaged)
          .then(autoProfile)
          .then(
            () => 'rigged',
            (error) => (error.name === 'TumbleboneError' ? 'refused' : error.stack),
          ),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
    expect([...outcomes].sort()).toEqual(['refused', 'rigged']);
  });
});

test('blank and repeated names become unique', async () => {
  const model = await loadModel(
    editGlb(good, (json) => {
      json.nodes[2].name = '';
      json.nodes[4].name = 'chest';
      json.animations.push({ ...json.animations[0], name: undefined }, json.animations[0]);
    }),
  );
  expect(
    model
      .getSkeleton()
      .bones.slice(2, 5)
      .map(({ name }) => name),
  ).toEqual(['node_2', 'chest', 'chest#4']);
  expect([...model.getAnimations().clips().keys()]).toEqual(['walk', 'animation_1', 'walk#2']);
});
