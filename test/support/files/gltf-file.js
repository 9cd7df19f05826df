/** Writes small glTF files by hand, without the code under test. */
const fc = require('fast-check');
const { loadModel, ModelInstance } = require('tumblebone');

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

class GltfFile {
  json = { asset: { version: '2.0' }, bufferViews: [], accessors: [], meshes: [], nodes: [] };
  #binary = Buffer.alloc(0);

  view(array, more = {}) {
    const byteOffset = this.#binary.length;
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    this.#binary = Buffer.concat([this.#binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length, ...more }) - 1;
  }

  /** A plain array is stored as floats. */
  accessor(type, values, more = {}) {
    const array = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / SIZES[type];
    return this.json.accessors.push({ bufferView: this.view(array), componentType, type, count, ...more }) - 1;
  }

  /** One primitive, which is a triangle unless `attributes` has a POSITION. */
  mesh({ attributes, ...primitive } = {}, more = {}) {
    const POSITION = attributes?.POSITION ?? this.accessor('VEC3', TRIANGLE);
    return (
      this.json.meshes.push({ primitives: [{ attributes: { POSITION, ...attributes }, ...primitive }], ...more }) - 1
    );
  }

  node(node = {}) {
    return this.json.nodes.push(node) - 1;
  }

  /** Each track is { node, path, times, values, interpolation }. */
  clip(name, ...tracks) {
    const samplers = tracks.map(({ path, times, values, interpolation }) => ({
      input: this.accessor('SCALAR', times),
      output: this.accessor({ weights: 'SCALAR', rotation: 'VEC4' }[path] ?? 'VEC3', values),
      interpolation,
    }));
    const channels = tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } }));
    this.json.animations = [...(this.json.animations ?? []), { name, samplers, channels }];
  }

  bytes() {
    const uri = `data:application/octet-stream;base64,${this.#binary.toString('base64')}`;
    return Buffer.from(JSON.stringify({ buffers: [{ uri, byteLength: this.#binary.length }], ...this.json }));
  }

  load(options) {
    return loadModel(this.bytes(), options);
  }
}

function instanceAt(model, clip, seconds) {
  const instance = new ModelInstance(model);
  if (!instance.getPosing().play(clip, false)) throw new Error(`no clip ${clip}`);
  instance.getPosing().seek(seconds);
  instance.sample();
  return instance;
}

const refusal = (code, pattern) => ({ name: 'TumbleboneError', code, message: expect.stringMatching(pattern) });

const slotsOf = (value) =>
  typeof value === 'object' ? Object.keys(value ?? {}).flatMap((key) => [[value, key], ...slotsOf(value[key])]) : [];

/** A function that puts one wrong value somewhere in a JSON object. */
const wrongValue = fc
  .tuple(fc.nat(), fc.constantFrom(null, -1, 0, 1, 0.5, 1e30, 'x', [], {}, undefined))
  .map(([place, value]) => (json) => {
    const slots = slotsOf(json);
    const [parent, key] = slots[place % slots.length];
    parent[key] = value;
  });

module.exports = { GltfFile, TRIANGLE, instanceAt, refusal, wrongValue };
