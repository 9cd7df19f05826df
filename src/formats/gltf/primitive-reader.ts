import type { GLTF } from '@gltf-transform/core';
import { quote } from '../../base/text';
import type { Mesh, Skin, SkinWeights, VertexAttribute } from '../../model/meshes/mesh';
import { addDeltas } from '../../model/meshes/morph-target';
import { invalidFile } from '../file-errors';
import type { Accessors } from './accessors';
import { dracoOf, isReadAtOnce, namedAccessors } from './json';
import type { NodeMorph } from './read-morphs';
import { mergeWeights, type WeightSet } from './read-skins';
import type { GltfSource } from './source';
import { readTopology, type Topology } from './topology';
import { subsetLimit, VertexSubset } from './vertex-subset';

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
  /** As the file has them. */
  readonly #vertexCount: number;
  readonly #isShared: boolean;
  readonly #subset: VertexSubset | null;
  readonly #positions: Float32Array;
  readonly #attributes: Attributes;
  readonly #targets: readonly Attributes[];

  constructor(
    private readonly source: GltfSource,
    private readonly accessors: Accessors,
    private readonly primitive: GLTF.IMeshPrimitive,
    private readonly place: string,
  ) {
    const { attributes, targets = [] } = primitive;
    // The decoder gives a list of triangles, even for a strip.
    const mode = dracoOf(primitive) ? TRIANGLES : (primitive.mode ?? TRIANGLES);
    this.#isShared = subsetLimit(source.json, primitive) !== null;
    const positions = this.#stored('POSITION', 3, `${place}'s POSITION`);
    this.#vertexCount = positions.length / 3;
    const topology = readTopology(mode, accessors.indices(primitive, place), this.#vertexCount, place);
    this.#subset = this.#isShared ? new VertexSubset(topology) : null;
    this.topology = this.#subset?.topology ?? topology;
    this.#positions = this.#subset?.gather(positions, 3) ?? positions;
    const sizeOf = (name: string): number => SIZES.get(name) ?? accessors.sizeOf(attributes[name]);
    const lazyNames = [...namedAccessors(attributes).keys()].filter((name) => !isReadAtOnce(name));
    this.#attributes = new Map(lazyNames.map((name) => [name, this.#attribute(name, sizeOf(name))]));
    this.#targets = targets.map(
      (target, t) => new Map([...namedAccessors(target)].map(([name, index]) => [name, this.#deltas(t, name, index)])),
    );
  }

  weightsFor(skin: Skin): SkinWeights | null {
    const attributes = namedAccessors(this.primitive.attributes);
    const sets: WeightSet[] = [];
    for (let set = 0; attributes.has(`JOINTS_${set}`) && attributes.has(`WEIGHTS_${set}`); set++) {
      const [joints, weights] = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((name) => this.#attribute(name, 4).unpack());
      sets.push({ joints, weights });
    }
    return mergeWeights(sets, skin, this.place);
  }

  /** As a node with these morphs shows it. */
  verticesWith(morphs: readonly NodeMorph[]): Pick<Mesh, 'positions' | 'attributes' | 'morphTargets'> {
    const morphTargets = this.#targets.map((deltas, t) => ({
      morph: morphs[t].index,
      deltas,
      addedWeight: morphs[t].addedWeight,
    }));
    if (this.#targets.every((_, t) => morphs[t].defaultWeight === 0)) {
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

  #stored(name: string, size: number, place: string): Float32Array {
    const { accessors, primitive } = this;
    if (this.#isShared) return accessors.sharedFloats(primitive.attributes[name], size, place);
    return accessors.attribute(primitive, name, size, place);
  }

  #attribute(name: string, size: number): LazyAttribute {
    const place = `${this.place}'s ${quote(name)}`;
    return this.#perVertex(size, place, () => this.#stored(name, size, place));
  }

  #deltas(target: number, name: string, index: number): LazyAttribute {
    const { accessors } = this;
    const size = SIZES.has(name) ? 3 : accessors.sizeOf(index);
    const place = `${this.place}.targets[${target}]'s ${quote(name)}`;
    return this.#perVertex(size, place, () =>
      this.#isShared ? accessors.sharedFloats(index, size, place) : accessors.floats(index, size, place),
    );
  }

  #perVertex(size: number, place: string, read: () => Float32Array): LazyAttribute {
    const length = size * this.#vertexCount;
    return new LazyAttribute(size, this.source, () => {
      const values = read();
      if (values.length < length) throw invalidFile(`${place} has fewer elements than there are vertices`);
      return this.#subset?.gather(values, size) ?? values.subarray(0, length);
    });
  }
}
