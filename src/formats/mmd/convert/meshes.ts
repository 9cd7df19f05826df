import { IDENTITY_MATRIX, MATRIX_SIZE } from '../../../base/math/matrix';
import { Vec3 } from '../../../base/math/vec3';
import type { Material } from '../../../model/meshes/material';
import type { Mesh, Skin, SkinWeights, VertexAttribute } from '../../../model/meshes/mesh';
import { Blend, type RigidBlends } from '../../../model/meshes/rigid-blends';
import type { Skeleton } from '../../../model/skeleton';
import { DEFORMS, type MmdDocument, type MmdVertices } from '../document';
import type { MmdSpace } from '../space';
import { buildMorphTargets, extraUvName } from './morph-targets';
import { type Submesh, splitByMaterial } from './submeshes';

function gather(values: Float32Array, { vertices }: Submesh, factors: readonly number[]): VertexAttribute {
  const size = factors.length;
  const gathered = new Float32Array(size * vertices.length);
  for (let to = 0; to < vertices.length; to++) {
    for (let k = 0; k < size; k++) gathered[size * to + k] = factors[k] * values[size * vertices[to] + k];
  }
  return { size, values: gathered };
}

function gatherNormals(normals: Float32Array, submesh: Submesh, space: MmdSpace): VertexAttribute {
  const inverseFactors = space.factors.map((factor) => space.unit / factor);
  const { size, values } = gather(normals, submesh, inverseFactors);
  for (let at = 0; at < values.length; at += size) {
    values.set(Vec3.fromArray(values, at).normalize(Vec3.Y).toArray(), at);
  }
  return { size, values };
}

/** Its joints are in the file's order. */
function buildSkin({ bones }: MmdDocument, skeleton: Skeleton, space: MmdSpace): Skin {
  const inverseBinds = new Float64Array(skeleton.bones.length * MATRIX_SIZE);
  for (let joint = 0; joint < skeleton.bones.length; joint++) {
    const position = space.point(bones[joint]?.position ?? Vec3.ZERO);
    inverseBinds.set(IDENTITY_MATRIX, joint * MATRIX_SIZE);
    inverseBinds.set(Vec3.ZERO.sub(position).toArray(), joint * MATRIX_SIZE + 12);
  }
  return { bones: Int32Array.from(skeleton.bones, (_, joint) => skeleton.boneAtSource(joint).index), inverseBinds };
}

function gatherBlends(
  { deforms, sdef }: MmdVertices,
  submesh: Submesh,
  { factors }: MmdSpace,
): RigidBlends | undefined {
  const kinds = Uint8Array.from(submesh.vertices, (vertex) => {
    const deform = DEFORMS[deforms[vertex]];
    return deform === 'SDEF' ? Blend.SPHERICAL : deform === 'QDEF' ? Blend.DUAL_QUATERNION : Blend.LINEAR;
  });
  if (kinds.every((kind) => kind === Blend.LINEAR)) return undefined;
  return { kinds, spheres: sdef && gather(sdef, submesh, [...factors, ...factors, ...factors]).values };
}

/** Weights come out positive, and sum to 1. A vertex with none goes with the first bone that it names. */
function gatherWeights(vertices: MmdVertices, submesh: Submesh, skin: Skin, space: MmdSpace): SkinWeights {
  const joints = new Uint16Array(4 * submesh.vertices.length);
  const weights = new Float32Array(joints.length);
  for (let first = 0; first < joints.length; first += 4) {
    const from = 4 * submesh.vertices[first / 4];
    let total = 0;
    for (let i = 0; i < 4; i++) {
      joints[first + i] = Math.max(0, vertices.bones[from + i]);
      weights[first + i] = vertices.bones[from + i] < 0 ? 0 : Math.max(0, vertices.weights[from + i]);
      total += weights[first + i];
    }
    if (total === 0) weights[first] = 1;
    else for (let i = first; i < first + 4; i++) weights[i] /= total;
  }
  return { skin, influences: 4, joints, weights, rigidBlends: gatherBlends(vertices, submesh, space) };
}

/** One for each material that has faces. */
export function buildMeshes(
  document: MmdDocument,
  skeleton: Skeleton,
  materials: readonly Material[],
  space: MmdSpace,
): Mesh[] {
  const { vertices } = document;
  const { submeshes, uses } = splitByMaterial(document);
  const skin = buildSkin(document, skeleton, space);
  const morphTargets = buildMorphTargets(document, submeshes, uses, space);
  return submeshes.map((submesh, index) => ({
    name: materials[submesh.material].name,
    bone: 0,
    positions: gather(vertices.positions, submesh, space.factors).values,
    triangles: submesh.triangles,
    skinning: gatherWeights(vertices, submesh, skin, space),
    attributes: new Map([
      ['NORMAL', gatherNormals(vertices.normals, submesh, space)],
      ['TEXCOORD_0', gather(vertices.uvs, submesh, [1, 1])],
      ...vertices.extraUvs.map((set, i) => [extraUvName(i), gather(set, submesh, [1, 1, 1, 1])] as const),
    ]),
    morphTargets: morphTargets[index],
    material: materials[submesh.material],
  }));
}
