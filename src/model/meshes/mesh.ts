import { MATRIX_SIZE, multiplyMatrices } from '../../base/math/matrix';
import type { SkeletonPose } from '../skeleton-pose';
import type { Material } from './material';
import { addMorphs, isMorphed, type MorphTarget } from './morph-target';
import { blendRigidly, type RigidBlends } from './rigid-blends';

export interface Skin {
  /** Indices into the skeleton's bones. */
  readonly bones: Int32Array;
  /** A 4x4 matrix for each of them. */
  readonly inverseBinds: Float64Array;
}

export interface SkinWeights {
  readonly skin: Skin;
  /** How many entries of `joints` and `weights` each vertex has. */
  readonly influences: number;
  /** Indices into the skin's bones. */
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
  /** Left out if every vertex is skinned linearly. */
  readonly rigidBlends?: RigidBlends;
}

export interface VertexAttribute {
  /** How many numbers each vertex has. */
  readonly size: number;
  /** A file's are unpacked when they are first read, which throws if they are damaged. */
  readonly values: Float32Array;
}

/** Vertices are in the default shape, with the morphs' default weights applied. Do not change the arrays. */
export interface Mesh {
  readonly name?: string;
  /** The index of the bone that carries it. A skinned mesh ignores that bone's transform. */
  readonly bone: number;
  readonly positions: Float32Array;
  /** Three vertex indices each; empty for points and lines. */
  readonly triangles: Uint32Array;
  /** Two vertex indices each. */
  readonly lines?: Uint32Array;
  /** One vertex index each. */
  readonly points?: Uint32Array;
  readonly skinning: SkinWeights | null;
  /** The rest, by glTF's names: NORMAL, TANGENT, TEXCOORD_0, COLOR_0 and so on. */
  readonly attributes?: ReadonlyMap<string, VertexAttribute>;
  readonly morphTargets?: readonly MorphTarget[];
  readonly material?: Material | null;
}

export function vertexCount(mesh: Mesh): number {
  return mesh.positions.length / 3;
}

let scratch = new Float64Array();
const rigid = new Float64Array(MATRIX_SIZE);

/** What moves a mesh: a matrix for each joint of its skin, or else `pose.world`. It holds until the next call. */
export function skinMatrices({ skinning }: Mesh, pose: SkeletonPose): Float64Array {
  if (skinning === null) return pose.world;
  const { bones, inverseBinds } = skinning.skin;
  if (scratch.length < inverseBinds.length) scratch = new Float64Array(inverseBinds.length);
  for (let joint = 0, at = 0; joint < bones.length; joint++, at += MATRIX_SIZE) {
    multiplyMatrices(pose.world, bones[joint] * MATRIX_SIZE, inverseBinds, at, scratch, at);
  }
  return scratch;
}

/** Takes every `stride`th of a mesh's points to model space. `out` may be `points`. */
export function skinPoints(
  mesh: Mesh,
  pose: SkeletonPose,
  points: Float32Array,
  stride: number,
  out: Float32Array | Float64Array,
): void {
  const { bone, skinning } = mesh;
  const m = skinMatrices(mesh, pose);
  const influences = skinning?.influences ?? 1;
  for (let to = 0, vertex = 0, count = vertexCount(mesh); vertex < count; to += 3, vertex += stride) {
    const x = points[3 * vertex];
    const y = points[3 * vertex + 1];
    const z = points[3 * vertex + 2];
    if (skinning?.rigidBlends !== undefined && blendRigidly(skinning, m, vertex, rigid)) {
      for (let row = 0; row < 3; row++) {
        out[to + row] = rigid[row] * x + rigid[4 + row] * y + rigid[8 + row] * z + rigid[12 + row];
      }
      continue;
    }
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
      const weight = skinning === null ? 1 : skinning.weights[i];
      if (weight === 0) continue;
      const at = MATRIX_SIZE * (skinning === null ? bone : skinning.joints[i]);
      sumX += weight * (m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12]);
      sumY += weight * (m[at + 1] * x + m[at + 5] * y + m[at + 9] * z + m[at + 13]);
      sumZ += weight * (m[at + 2] * x + m[at + 6] * y + m[at + 10] * z + m[at + 14]);
    }
    out[to] = sumX;
    out[to + 1] = sumY;
    out[to + 2] = sumZ;
  }
}

/** Every `stride`th vertex in model space, as x, y, z. */
export function poseVertices(mesh: Mesh, pose: SkeletonPose, stride = 1): Float64Array {
  const points = isMorphed(mesh, pose) ? addMorphs(mesh, pose, 'POSITION', 3, mesh.positions.slice()) : mesh.positions;
  const posed = new Float64Array(3 * Math.ceil(vertexCount(mesh) / stride));
  skinPoints(mesh, pose, points, stride, posed);
  return posed;
}
