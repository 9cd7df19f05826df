import { checkFloats, checkInstance, checkName, invalidArgument } from '../../base/checks';
import { determinant, MATRIX_SIZE } from '../../base/math/matrix';
import { clamp } from '../../base/math/scalar';
import { SkeletonPose } from '../skeleton-pose';
import { type Mesh, skinMatrices, skinPoints, vertexCount } from './mesh';
import { addMorphs } from './morph-target';
import { blendRigidly } from './rigid-blends';

/** One vertex's matrix, and its direction once turned. Numbers pass between the steps here, so that none is boxed. */
const blended = new Float64Array(MATRIX_SIZE);
const turned = new Float64Array(3);

function blendAxes({ bone, skinning }: Mesh, matrices: Float64Array, vertex: number): void {
  if (skinning?.rigidBlends !== undefined && blendRigidly(skinning, matrices, vertex, blended)) return;
  const influences = skinning?.influences ?? 1;
  for (let axis = 0; axis < 12; axis += 4) {
    let x = 0;
    let y = 0;
    let z = 0;
    for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
      const weight = skinning === null ? 1 : skinning.weights[i];
      if (weight === 0) continue;
      const at = MATRIX_SIZE * (skinning === null ? bone : skinning.joints[i]) + axis;
      x += weight * matrices[at];
      y += weight * matrices[at + 1];
      z += weight * matrices[at + 2];
    }
    blended[axis] = x;
    blended[axis + 1] = y;
    blended[axis + 2] = z;
  }
}

/** By cofactors, which keep a normal square to its surface under any scale, and need no division. */
function turnNormal(values: Float32Array, at: number): void {
  const m = blended;
  const a = values[at];
  const b = values[at + 1];
  const c = values[at + 2];
  turned[0] = a * (m[5] * m[10] - m[6] * m[9]) + b * (m[9] * m[2] - m[10] * m[1]) + c * (m[1] * m[6] - m[2] * m[5]);
  turned[1] = a * (m[6] * m[8] - m[4] * m[10]) + b * (m[10] * m[0] - m[8] * m[2]) + c * (m[2] * m[4] - m[0] * m[6]);
  turned[2] = a * (m[4] * m[9] - m[5] * m[8]) + b * (m[8] * m[1] - m[9] * m[0]) + c * (m[0] * m[5] - m[1] * m[4]);
}

function turnTangent(values: Float32Array, at: number): void {
  for (let row = 0; row < 3; row++) {
    turned[row] = values[at] * blended[row] + values[at + 1] * blended[4 + row] + values[at + 2] * blended[8 + row];
  }
}

/** At unit length. A direction that a zero scale has flattened away stays zero. */
function writeTurned(values: Float32Array, at: number, sign: number): void {
  const scale = sign / (Math.sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]) || 1);
  for (let row = 0; row < 3; row++) values[at + row] = turned[row] * scale;
}

function skinDirections(mesh: Mesh, pose: SkeletonPose, values: Float32Array, areNormals: boolean): void {
  const matrices = skinMatrices(mesh, pose);
  for (let vertex = 0, count = vertexCount(mesh); vertex < count; vertex++) {
    if (vertex === 0 || mesh.skinning !== null) blendAxes(mesh, matrices, vertex);
    // A mirror turns cofactors inward, and swaps the side of the bitangent, which w gives.
    const hand = determinant(blended, 0) < 0 ? -1 : 1;
    if (areNormals) {
      turnNormal(values, 3 * vertex);
      writeTurned(values, 3 * vertex, hand);
    } else {
      turnTangent(values, 4 * vertex);
      writeTurned(values, 4 * vertex, 1);
      values[4 * vertex + 3] *= hand;
    }
  }
}

function checkMesh(mesh: Mesh, { skeleton: { bones } }: SkeletonPose): void {
  let fits = mesh?.positions !== undefined && mesh.bone < bones.length;
  const joints = mesh?.skinning?.skin.bones;
  for (let i = 0; joints !== undefined && i < joints.length; i++) fits &&= joints[i] < bones.length;
  if (!fits) throw invalidArgument('mesh', "a mesh of the pose's model", mesh);
}

/**
 * One attribute of a mesh, morphed and skinned. Positions, normals and tangents are in model space, by `pose.world`.
 * Returns `out`, or a new array if none is given; null if the mesh has no such attribute.
 */
export function skinMesh(mesh: Mesh, pose: SkeletonPose, attribute?: 'POSITION', out?: Float32Array): Float32Array;
export function skinMesh(mesh: Mesh, pose: SkeletonPose, attribute: string, out?: Float32Array): Float32Array | null;
export function skinMesh(
  mesh: Mesh,
  pose: SkeletonPose,
  attribute = 'POSITION',
  out?: Float32Array,
): Float32Array | null {
  checkMesh(mesh, checkInstance<SkeletonPose>(pose, 'pose', SkeletonPose));
  const stored =
    checkName(attribute, 'attribute') === 'POSITION' ? mesh.positions : mesh.attributes?.get(attribute)?.values;
  if (stored === undefined) return null;
  const posed = out === undefined ? new Float32Array(stored.length) : checkFloats(out, 'out', stored.length);
  if (posed.buffer === stored.buffer) {
    throw invalidArgument('out', "an array of your own, as the mesh's are shared", out);
  }

  posed.set(stored);
  addMorphs(mesh, pose, attribute, stored.length / vertexCount(mesh), posed);
  if (attribute === 'POSITION') skinPoints(mesh, pose, posed, 1, posed);
  else if (attribute === 'NORMAL' || attribute === 'TANGENT') skinDirections(mesh, pose, posed, attribute === 'NORMAL');
  else if (attribute.startsWith('COLOR_')) for (let i = 0; i < stored.length; i++) posed[i] = clamp(posed[i], 0, 1);
  return posed;
}
