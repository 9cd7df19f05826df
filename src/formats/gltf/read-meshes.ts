import type { GLTF, Primitive } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';
import { IDENTITY_MATRIX, MATRIX_SIZE } from '../../base/matrix';
import type { Mesh, Skin, SkinWeights } from '../../model/mesh';
import type { Bone, Skeleton } from '../../model/skeleton';
import { type Decoded, floatsOf } from './decode';
import { type GltfJson, invalidFile } from './json';

const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;
const TRIANGLE_FAN = 6;

/** Counted for each node that shows a mesh, since a small file can show a large one many times. */
const MAX_VERTICES = 10_000_000;

function readSkin(
  { joints = [], inverseBindMatrices }: GLTF.ISkin,
  index: number,
  decoded: Decoded,
  skeleton: Skeleton,
): Skin {
  const inverseBinds = new Float64Array(joints.length * MATRIX_SIZE);
  if (inverseBindMatrices === undefined) {
    for (let at = 0; at < inverseBinds.length; at += MATRIX_SIZE) inverseBinds.set(IDENTITY_MATRIX, at);
  } else {
    const stored = decoded.floats(inverseBindMatrices, MATRIX_SIZE, `skins[${index}].inverseBindMatrices`);
    if (stored.length < inverseBinds.length)
      throw invalidFile(`skins[${index}] has fewer inverse bind matrices than joints`);
    inverseBinds.set(stored.subarray(0, inverseBinds.length));
  }
  return { bones: Int32Array.from(joints, (node) => skeleton.boneAtSource(node).index), inverseBinds };
}

function readTriangles(primitive: Primitive, vertexCount: number, place: string): Uint32Array {
  const mode = primitive.getMode();
  if (mode !== TRIANGLES && mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return new Uint32Array();
  const stored = primitive.getIndices()?.getArray();
  const indices = stored ? new Uint32Array(stored) : new Uint32Array(vertexCount).map((_, vertex) => vertex);
  for (const index of indices)
    if (index >= vertexCount) throw invalidFile(`${place} has an index past its ${vertexCount} vertices`);
  if (mode === TRIANGLES) return indices.subarray(0, indices.length - (indices.length % 3));

  const triangles = new Uint32Array(3 * Math.max(0, indices.length - 2));
  for (let i = 0; i + 2 < indices.length; i++) {
    const flip = mode === TRIANGLE_STRIP ? i % 2 : 0;
    triangles.set([indices[mode === TRIANGLE_FAN ? 0 : i], indices[i + 1 + flip], indices[i + 2 - flip]], 3 * i);
  }
  return triangles;
}

function readWeights(primitive: Primitive, skin: Skin, vertexCount: number, place: string): SkinWeights | null {
  const sets: [joints: Float32Array, weights: Float32Array][] = [];
  for (;;) {
    const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) => primitive.getAttribute(`${name}_${sets.length}`));
    if (joints === null || weights === null) break;
    if (Math.min(joints.getCount(), weights.getCount()) < vertexCount)
      throw invalidFile(`${place} has too few skin weights`);
    sets.push([floatsOf(joints, 4, `${place}'s joints`), floatsOf(weights, 4, `${place}'s weights`)]);
  }
  if (sets.length === 0) return null;

  const influences = 4 * sets.length;
  const joints = new Uint16Array(vertexCount * influences);
  const weights = new Float32Array(vertexCount * influences);
  for (let vertex = 0, first = 0; vertex < vertexCount; vertex++, first += influences) {
    let total = 0;
    for (let i = 0; i < influences; i++) {
      const set = sets[i >> 2];
      const joint = set[0][4 * vertex + (i & 3)];
      const weight = set[1][4 * vertex + (i & 3)];
      if (weight <= 0) continue;
      if (skin.bones[joint] === undefined)
        throw invalidFile(`${place} weights vertex ${vertex} to a joint that its skin lacks`);
      joints[first + i] = joint;
      weights[first + i] = weight;
      total += weight;
    }
    // Viewers normalise weights, and give a vertex with none to the first joint.
    if (total === 0) weights[first] = 1;
    else for (let i = first; i < first + influences; i++) weights[i] /= total;
  }
  return skin.bones.length > 0 ? { skin, influences, joints, weights } : null;
}

function bonesInScene(json: GltfJson, skeleton: Skeleton): Bone[] {
  const scene = json.scenes?.[json.scene ?? 0];
  if (scene === undefined) return [...skeleton.bones];
  const shown = new Set(scene.nodes?.map((node) => skeleton.boneAtSource(node)));
  for (const bone of skeleton.bones) if (bone.parent !== null && shown.has(bone.parent)) shown.add(bone);
  return skeleton.bones.filter((bone) => shown.has(bone));
}

/** One mesh for each primitive that the default scene shows. */
export function readMeshes(json: GltfJson, decoded: Decoded, skeleton: Skeleton): Mesh[] {
  const skins = (json.skins ?? []).map((skin, index) => readSkin(skin, index, decoded, skeleton));
  const meshes: Mesh[] = [];
  let totalVertices = 0;
  for (const bone of bonesInScene(json, skeleton)) {
    const { mesh, skin } = json.nodes?.[bone.sourceIndex] ?? {};
    for (const [index, primitive] of (mesh === undefined ? [] : decoded.primitivesOf(mesh)).entries()) {
      const place = `meshes[${mesh}].primitives[${index}]`;
      const stored = primitive.getAttribute('POSITION');
      if (stored === null) continue;
      const count = stored.getCount();
      totalVertices += Math.max(count, (primitive.getIndices()?.getCount() ?? 0) / 6);
      if (totalVertices > MAX_VERTICES)
        throw new TumbleboneError('LIMIT_EXCEEDED', `it shows more than the limit of ${MAX_VERTICES} vertices`);
      meshes.push({
        bone: bone.index,
        positions: floatsOf(stored, 3, `${place}'s POSITION`),
        triangles: readTriangles(primitive, count, place),
        skinning: skin === undefined ? null : readWeights(primitive, skins[skin], count, place),
      });
    }
  }
  return meshes;
}
