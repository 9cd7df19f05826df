import type { GLTF } from '@gltf-transform/core';
import { getOrAdd } from '../../../base/lists';
import { type Mesh, type SkinWeights, type VertexAttribute, vertexCount } from '../../../model/meshes/mesh';
import { addDeltas } from '../../../model/meshes/morph-target';
import type { Morph } from '../../../model/pose-layout';
import { FLOAT } from '../json';
import type { GlbBuilder } from './glb-builder';
import { boundsOf, isWritable, sparseOf, validValues, weightSets } from './vertex-data';

const [UNSIGNED_SHORT, UNSIGNED_INT] = [5123, 5125] as const;
const VERTEX_BUFFER = 34962;
const INDEX_BUFFER = 34963;
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;
const MODES = [
  ['triangles', 4],
  ['lines', 1],
  ['points', 0],
] as const;

type Accessors = Record<string, number>;

/** The index lists that a mesh has, each with its glTF mode. */
export function topologiesOf(mesh: Mesh): { indices: Uint32Array; mode: GLTF.MeshPrimitiveMode }[] {
  return MODES.flatMap(([name, mode]) => (mesh[name]?.length ? { indices: mesh[name], mode } : []));
}

/** Writes meshes as primitives. An array that several share is written once. */
export class PrimitiveWriter {
  readonly #written = new Map<Float32Array, number>();
  readonly #weights = new Map<Float32Array, Accessors>();
  readonly #zeros = new Map<string, number>();

  constructor(
    private readonly builder: GlbBuilder,
    private readonly morphs: readonly Morph[],
  ) {}

  /** With a target for each of `morphs`, since all the primitives of one glTF mesh must have the same. */
  write(mesh: Mesh, morphs: readonly number[], material: number | undefined): GLTF.IMeshPrimitive[] {
    const position: [string, VertexAttribute] = ['POSITION', { size: 3, values: mesh.positions }];
    const own = new Map([position, ...(mesh.attributes ?? [])].filter((entry) => isWritable(...entry)));
    const attributes = {
      ...Object.fromEntries(
        [...own].map(([name, given]) => [name, this.#attribute(name, this.#withoutDefaultMorphs(mesh, name, given))]),
      ),
      ...(mesh.skinning && this.#skinning(mesh.skinning)),
    };
    const targets = morphs.length === 0 ? undefined : this.#targets(mesh, morphs, own);
    return topologiesOf(mesh).map(({ indices, mode }) => ({
      attributes,
      indices: this.#indices(indices, vertexCount(mesh)),
      mode,
      material,
      targets,
    }));
  }

  /** A model's vertices include the morphs' default weights, and a file's do not. */
  #withoutDefaultMorphs(
    { morphTargets = [] }: Mesh,
    name: string,
    { size, values: morphed }: VertexAttribute,
  ): VertexAttribute {
    let values = morphed;
    for (const target of morphTargets) {
      const { defaultWeight } = this.morphs[target.morph];
      const deltas = target.deltas.get(name);
      if (defaultWeight === 0 || deltas === undefined) continue;
      if (values === morphed) values = morphed.slice();
      addDeltas(values, size, deltas, -defaultWeight);
    }
    return { size, values };
  }

  #accessor(values: Float32Array | Uint16Array | Uint32Array, size: number, target: number, bounds?: object): number {
    const isFloat = values instanceof Float32Array;
    return this.builder.add('accessors', {
      bufferView: this.builder.addView([values], target),
      componentType: isFloat ? FLOAT : values.BYTES_PER_ELEMENT === 2 ? UNSIGNED_SHORT : UNSIGNED_INT,
      type: TYPES[size - 1],
      count: values.length / size,
      ...bounds,
    });
  }

  #attribute(name: string, attribute: VertexAttribute): number {
    return getOrAdd(this.#written, attribute.values, () => {
      const values = new Float32Array(validValues(name, attribute));
      return this.#accessor(values, attribute.size, VERTEX_BUFFER, name === 'POSITION' ? boundsOf(values) : undefined);
    });
  }

  #indices(indices: Uint32Array, vertices: number): number {
    return this.#accessor(vertices < 2 ** 16 ? Uint16Array.from(indices) : indices, 1, INDEX_BUFFER);
  }

  #skinning(skinning: SkinWeights): Accessors {
    return getOrAdd(this.#weights, skinning.weights, () =>
      Object.fromEntries(
        weightSets(skinning).flatMap(({ joints, weights }, set) => [
          [`JOINTS_${set}`, this.#accessor(joints, 4, VERTEX_BUFFER)],
          [`WEIGHTS_${set}`, this.#accessor(weights, 4, VERTEX_BUFFER)],
        ]),
      ),
    );
  }

  /** Every target names the same attributes, because three.js fills a gap with the attribute itself, not with zeros. */
  #targets(mesh: Mesh, morphs: readonly number[], own: ReadonlyMap<string, VertexAttribute>): Accessors[] {
    const deltasOf = new Map(mesh.morphTargets?.map(({ morph, deltas }) => [morph, deltas]));
    const changed = [...own].filter(
      ([name]) => name === 'POSITION' || [...deltasOf.values()].some((deltas) => deltas.has(name)),
    );
    return morphs.map((morph) =>
      Object.fromEntries(
        changed.map(([name, { size }]) => {
          const deltas = deltasOf.get(morph)?.get(name);
          const accessor = deltas
            ? getOrAdd(this.#written, deltas.values, () => this.#deltas(name, deltas))
            : this.#noDeltas(name === 'TANGENT' ? 3 : size, vertexCount(mesh));
          return [name, accessor];
        }),
      ),
    );
  }

  /** An accessor with no view is all zeros. */
  #noDeltas(size: number, count: number): number {
    const zeros = new Array(size).fill(0);
    return getOrAdd(this.#zeros, `${size} ${count}`, () =>
      this.builder.add('accessors', { componentType: FLOAT, type: TYPES[size - 1], count, min: zeros, max: zeros }),
    );
  }

  /** Sparse, since a morph moves few of a mesh's vertices. */
  #deltas(name: string, deltas: VertexAttribute): number {
    const count = deltas.values.length / deltas.size;
    const { indices, values } = sparseOf(deltas);
    if (indices.length === 0) return this.#noDeltas(deltas.size, count);
    return this.builder.add('accessors', {
      componentType: FLOAT,
      type: TYPES[deltas.size - 1],
      count,
      ...(name === 'POSITION' && boundsOf(deltas.values)),
      sparse: {
        count: indices.length,
        indices: { bufferView: this.builder.addView([indices]), componentType: UNSIGNED_INT },
        values: { bufferView: this.builder.addView([values]) },
      },
    });
  }
}
