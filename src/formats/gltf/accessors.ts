/** Unpacks a file's accessors, each when it is asked for: interleaved, sparse, quantised, Draco or meshopt. */
import type { GLTF } from '@gltf-transform/core';
import type { DecoderModule } from 'draco3dgltf';
import { messageOf } from '../../base/errors';
import { isSaneNumber } from '../../base/limits';
import { printable } from '../../base/text';
import { invalidFile } from '../file-errors';
import { decodeDraco, INDICES, loadDraco } from './draco';
import { dracoSize } from './draco-counts';
import {
  type ByteRange,
  COMPONENT_ARRAYS,
  type Components,
  compressedRangeOf,
  dracoOf,
  FLOAT,
  namedAccessors,
  TYPE_SIZES,
} from './json';
import { fieldsOf, itemAt } from './loose';
import type { GltfSource } from './source';

interface Meshopt {
  readonly ready: Promise<void>;
  decodeGltfBuffer(to: Uint8Array, count: number, size: number, from: Uint8Array, mode: string, filter?: string): void;
}

interface Placement {
  readonly bufferView?: number;
  readonly byteOffset?: number;
}

const MAX_DRACO_SIZE_RATIO = 4;
const MAX_INTEGERS: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** Holds a result only while something uses it, so that what was unpacked on the way is freed after a load. */
class WeakCache<Key, Value extends object> {
  readonly #entries = new Map<Key, WeakRef<Value>>();

  get(key: Key, make: () => Value): Value {
    const known = this.#entries.get(key)?.deref();
    if (known !== undefined) return known;
    const made = make();
    this.#entries.set(key, new WeakRef(made));
    return made;
  }
}

async function loadMeshopt(): Promise<Meshopt> {
  const meshopt: Meshopt = require('meshoptimizer/decoder.cjs');
  await meshopt.ready;
  return meshopt;
}

function toFloats(
  stored: Components,
  { componentType, normalized, type }: GLTF.IAccessor,
  place: string,
): Float32Array {
  const values = componentType === FLOAT ? (stored as Float32Array) : new Float32Array(stored);
  const largest = normalized ? MAX_INTEGERS[componentType] : undefined;
  for (let i = 0; i < values.length; i++) {
    if (largest !== undefined) values[i] = Math.max(-1, values[i] / largest);
    else if (!isSaneNumber(values[i])) {
      throw invalidFile(`${place} holds ${values[i]} in element ${Math.floor(i / TYPE_SIZES[type])}`);
    }
  }
  return values;
}

/** Results may be views of the file's bytes. `place` says where in the file a fault lies. */
export class Accessors {
  readonly #definitions: readonly GLTF.IAccessor[];
  readonly #views = new WeakCache<number, Uint8Array>();
  readonly #sharedFloats = new WeakCache<number, Float32Array>();
  readonly #dracoMeshes = new WeakCache<GLTF.IMeshPrimitive, ReturnType<typeof decodeDraco>>();

  private constructor(
    private readonly source: GltfSource,
    private readonly meshopt: Meshopt | null,
    private readonly draco: DecoderModule | null,
  ) {
    this.#definitions = source.json.accessors ?? [];
  }

  /** Each decoder loads only for a file that needs it, to keep start-up short. */
  static async open(source: GltfSource): Promise<Accessors> {
    const { bufferViews = [], meshes = [] } = source.json;
    const meshopt = bufferViews.some(compressedRangeOf) ? await loadMeshopt() : null;
    const draco = meshes.some(({ primitives = [] }) => primitives.some(dracoOf)) ? await loadDraco() : null;
    return new Accessors(source, meshopt, draco);
  }

  /** How many numbers each element has. */
  sizeOf(index: number): number {
    return TYPE_SIZES[this.#definitions[index].type];
  }

  /** With normalised integers scaled back. Throws unless the values are finite and have this size. */
  floats(index: number, size: number, place: string): Float32Array {
    this.#checkSize(index, size, place);
    return toFloats(this.#unpack(index, place), this.#definitions[index], place);
  }

  /** Like `floats`, for an accessor that many primitives each take a part of. */
  sharedFloats(index: number, size: number, place: string): Float32Array {
    this.#checkSize(index, size, place);
    return this.#sharedFloats.get(index, () => this.floats(index, size, place));
  }

  /** Like `floats`. Under Draco, the count of vertices may differ from the accessor's. */
  attribute(primitive: GLTF.IMeshPrimitive, name: string, size: number, place: string): Float32Array {
    const index = primitive.attributes[name];
    if (dracoOf(primitive)?.attributes?.[name] === undefined) return this.floats(index, size, place);
    this.#checkSize(index, size, place);
    return toFloats(this.#fromDraco(primitive, name, place), this.#definitions[index], place);
  }

  indices(primitive: GLTF.IMeshPrimitive, place: string): Components | null {
    if (dracoOf(primitive)) return this.#fromDraco(primitive, INDICES, place);
    return primitive.indices === undefined ? null : this.#unpack(primitive.indices, place);
  }

  viewBytes(index: number, place: string): Uint8Array {
    const view = itemAt(this.source.json.bufferViews ?? [], index);
    if (view === undefined) throw invalidFile(`${place} refers to a buffer view that the file lacks`);
    const packed = compressedRangeOf(view);
    if (packed === undefined) return this.#bytesOf(view);
    return this.#views.get(index, () => {
      const { count, byteStride, mode, filter } = packed;
      const bytes = new Uint8Array(count * byteStride);
      try {
        this.meshopt?.decodeGltfBuffer(bytes, count, byteStride, this.#bytesOf(packed), mode, filter);
      } catch (error) {
        throw invalidFile(`bufferViews[${index}] has damaged meshopt data (${printable(messageOf(error))})`);
      }
      return bytes;
    });
  }

  #checkSize(index: number, size: number, place: string): void {
    if (this.sizeOf(index) !== size) throw invalidFile(`${place} should have ${size} numbers in each element`);
  }

  #bytesOf({ buffer, byteOffset = 0, byteLength }: ByteRange): Uint8Array {
    const bytes = this.source.buffers[buffer];
    if (bytes === null) throw invalidFile(`buffer ${buffer} has no data`);
    return bytes.subarray(byteOffset, byteOffset + byteLength);
  }

  #fromDraco(primitive: GLTF.IMeshPrimitive, key: string | typeof INDICES, place: string): Components {
    const decoded = this.#dracoMeshes.get(primitive, () => {
      const { bufferView = -1, attributes } = dracoOf(primitive) ?? {};
      const ids = fieldsOf(attributes);
      const wanted = [...namedAccessors(primitive.attributes)]
        .filter(([name]) => Number.isInteger(ids[name]))
        .map(([name, index]) => {
          const { componentType } = this.#definitions[index];
          return { name, id: Number(ids[name]), componentType, size: this.sizeOf(index) };
        });
      const bytes = this.viewBytes(bufferView, place);
      this.#checkDracoSize(primitive, dracoSize(bytes), place);
      return decodeDraco(this.draco as DecoderModule, bytes, wanted, place);
    });
    const values = decoded.get(key);
    if (values === undefined) throw invalidFile(`${place} is not in its Draco data`);
    return values;
  }

  /** The limits were checked on the accessors' counts, so the data must not be far larger than they say. */
  #checkDracoSize({ attributes, indices = -1 }: GLTF.IMeshPrimitive, size: number, place: string): void {
    const declared = Math.max(this.#definitions[attributes.POSITION].count, this.#definitions[indices]?.count ?? 0);
    if (size > MAX_DRACO_SIZE_RATIO * declared) {
      throw invalidFile(`${place} has damaged Draco data (it is larger than its accessors)`);
    }
  }

  #unpack(index: number, place: string): Components {
    const accessor = this.#definitions[index];
    const { componentType, count, sparse } = accessor;
    const size = this.sizeOf(index);
    const dense = this.#gather(accessor, componentType, count, size, place);
    if (sparse === undefined) return dense;

    const values = accessor.bufferView === undefined ? dense : dense.slice();
    const targets = this.#gather(sparse.indices, sparse.indices.componentType, sparse.count, 1, place);
    const changes = this.#gather(sparse.values, componentType, sparse.count, size, place);
    for (let i = 0; i < targets.length; i++) {
      if (!(targets[i] >= 0 && targets[i] < count)) throw invalidFile(`${place} has a sparse index past its end`);
      for (let k = 0; k < size; k++) values[targets[i] * size + k] = changes[i * size + k];
    }
    return values;
  }

  /** Tightly packed elements; zeros if there is no buffer view. */
  #gather(at: Placement, componentType: number, count: number, size: number, place: string): Components {
    const Type = COMPONENT_ARRAYS[componentType];
    const { bufferView, byteOffset = 0 } = at;
    if (bufferView === undefined || count === 0) return new Type(count * size);

    const bytes = this.viewBytes(bufferView, place);
    const width = size * Type.BYTES_PER_ELEMENT;
    const stride = this.source.json.bufferViews?.[bufferView].byteStride || width;
    const start = bytes.byteOffset + byteOffset;
    if (stride === width && start % Type.BYTES_PER_ELEMENT === 0) return new Type(bytes.buffer, start, count * size);

    const packed = new Uint8Array(count * width);
    for (let from = byteOffset, to = 0; to < packed.length; from += stride) {
      for (let k = 0; k < width; k++) packed[to++] = bytes[from + k];
    }
    return new Type(packed.buffer, 0, count * size);
  }
}
