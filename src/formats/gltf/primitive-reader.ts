import type { GLTF } from '@gltf-transform/core';
import { quote } from '../../base/text';
import type { Mesh, Skin, SkinWeights, VertexAttribute } from '../../model/meshes/mesh';
import { addDeltas } from '../../model/meshes/morph-target';
import type { Accessors } from './accessors';
import { invalidFile, isReadAtOnce, namedAccessors } from './json';
import type { NodeMorph } from './read-morphs';
import { readWeights } from './read-skins';
import type { GltfSource } from './source';
import { readTopology, type Topology } from './topology';

const TRIANGLES = 4;

/** Skinning takes these sizes on trust. */
const SIZES = new Map([
  ['POSITION', 3],
  ['NORMAL', 3],
  ['TANGENT', 4],
]);

class LazyAttribute implements VertexAttribute {
  readonly #source: GltfSource;
  readonly #read: () => Float32Array;
  #values: Float32Array | null = null;

  constructor(
    readonly size: number,
    source: GltfSource,
    read: () => Float32Array,
  ) {
    this.#source = source;
    this.#read = read;
  }

  get values(): Float32Array {
    try {
      return this.unpack();
    } catch (error) {
      throw this.#source.blame(error);
    }
  }

  /** For use within a load or another attribute, which names the file itself. */
  unpack(): Float32Array {
    this.#values ??= this.#read();
    return this.#values;
  }
}

type Attributes = ReadonlyMap<string, LazyAttribute>;

/** Unpacks positions, indices and skin weights at once, since rigging needs them, and the rest when they are read. */
export class PrimitiveReader {
  readonly topology: Topology;
  readonly #positions: Float32Array;
  readonly #attributes: Attributes;
  readonly #targets: readonly Attributes[];

  constructor(
    private readonly source: GltfSource,
    private readonly accessors: Accessors,
    private readonly primitive: GLTF.IMeshPrimitive,
    private readonly place: string,
  ) {
    const { attributes, targets = [], mode = TRIANGLES } = primitive;
    this.#positions = accessors.attribute(primitive, 'POSITION', 3, `${place}'s POSITION`);
    this.topology = readTopology(mode, accessors.indices(primitive, place), this.#positions.length / 3, place);
    const lazyNames = [...namedAccessors(attributes).keys()].filter((name) => !isReadAtOnce(name));
    this.#attributes = new Map(lazyNames.map((name) => [name, this.#attribute(name)]));
    this.#targets = targets.map(
      (target, t) => new Map([...namedAccessors(target)].map(([name, index]) => [name, this.#deltas(t, name, index)])),
    );
  }

  weightsFor(skin: Skin): SkinWeights | null {
    return readWeights(this.primitive, this.accessors, skin, this.#positions.length / 3, this.place);
  }

  /** As a node with these morphs shows it. */
  shapeWith(morphs: readonly NodeMorph[]): Pick<Mesh, 'positions' | 'attributes' | 'morphTargets'> {
    const morphTargets = this.#targets.map((deltas, t) => ({
      morph: morphs[t].index,
      deltas,
      addedWeight: morphs[t].addedWeight,
    }));
    if (morphs.every(({ defaultWeight }) => defaultWeight === 0)) {
      return { positions: this.#positions, attributes: this.#attributes, morphTargets };
    }
    const attributes = [...this.#attributes].map(([name, stored]) => {
      const read = (): Float32Array => this.#withDefaults(name, stored.size, stored.unpack(), morphs);
      return [name, new LazyAttribute(stored.size, this.source, read)] as const;
    });
    const positions = this.#withDefaults('POSITION', 3, this.#positions, morphs);
    return { positions, attributes: new Map(attributes), morphTargets };
  }

  #withDefaults(name: string, size: number, stored: Float32Array, morphs: readonly NodeMorph[]): Float32Array {
    const values = stored.slice();
    for (const [t, target] of this.#targets.entries()) {
      const deltas = target.get(name);
      const weight = morphs[t].defaultWeight;
      if (deltas && weight !== 0) addDeltas(values, size, { size: deltas.size, values: deltas.unpack() }, weight);
    }
    return values;
  }

  #attribute(name: string): LazyAttribute {
    const { accessors, primitive } = this;
    const size = SIZES.get(name) ?? accessors.sizeOf(primitive.attributes[name]);
    return this.#perVertex(size, `${this.place}'s ${quote(name)}`, (at) =>
      accessors.attribute(primitive, name, size, at),
    );
  }

  #deltas(target: number, name: string, index: number): LazyAttribute {
    const size = SIZES.has(name) ? 3 : this.accessors.sizeOf(index);
    const place = `${this.place}.targets[${target}]'s ${quote(name)}`;
    return this.#perVertex(size, place, (at) => this.accessors.floats(index, size, at));
  }

  #perVertex(size: number, place: string, read: (place: string) => Float32Array): LazyAttribute {
    const length = (size * this.#positions.length) / 3;
    return new LazyAttribute(size, this.source, () => {
      const values = read(place);
      if (values.length < length) throw invalidFile(`${place} has fewer elements than there are vertices`);
      return values.subarray(0, length);
    });
  }
}
