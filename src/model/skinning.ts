import { checkFloats, checkInstance, checkName, invalidArgument } from '../base/checks';
import { clamp } from '../base/lists';
import { determinant, MATRIX_SIZE } from '../base/matrix';
import { type Mesh, skinMatrices, skinPoints, vertexCount } from './mesh';
import { addMorphs } from './morph-target';
import { SkeletonPose } from './skeleton-pose';

/** The axes of one vertex's matrix. */
const blended = new Float64Array(12);

function blendAxes({ bone, skinning }: Mesh, matrices: Float64Array, vertex: number): void {
  const influences = skinning?.influences ?? 1;
  for (let k = 0; k < 11; k++) blended[k] = 0;
  for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
    const weight = skinning === null ? 1 : skinning.weights[i];
    if (weight === 0) continue;
    const at = MATRIX_SIZE * (skinning === null ? bone : skinning.joints[i]);
    for (let k = 0; k < 11; k++) blended[k] += weight * matrices[at + k];
  }
}

/** By cofactors, which keep a normal square to its surface under any scale, and need no division. */
function turnNormal(values: Float32Array, at: number): void {
  const m = blended;
  const sign = determinant(m, 0) < 0 ? -1 : 1;
  const a = sign * values[at];
  const b = sign * values[at + 1];
  const c = sign * values[at + 2];
  const x = a * (m[5] * m[10] - m[6] * m[9]) + b * (m[9] * m[2] - m[10] * m[1]) + c * (m[1] * m[6] - m[2] * m[5]);
  const y = a * (m[6] * m[8] - m[4] * m[10]) + b * (m[10] * m[0] - m[8] * m[2]) + c * (m[2] * m[4] - m[0] * m[6]);
  const z = a * (m[4] * m[9] - m[5] * m[8]) + b * (m[8] * m[1] - m[9] * m[0]) + c * (m[0] * m[5] - m[1] * m[4]);
  setDirection(values, at, x, y, z);
}

/** A mirror swaps the side of the bitangent, which w gives. */
function turnTangent(values: Float32Array, at: number): void {
  const m = blended;
  const a = values[at];
  const b = values[at + 1];
  const c = values[at + 2];
  setDirection(
    values,
    at,
    a * m[0] + b * m[4] + c * m[8],
    a * m[1] + b * m[5] + c * m[9],
    a * m[2] + b * m[6] + c * m[10],
  );
  if (determinant(m, 0) < 0) values[at + 3] *= -1;
}

/** At unit length. A direction that a zero scale has flattened away stays zero. */
function setDirection(values: Float32Array, at: number, x: number, y: number, z: number): void {
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  values[at] = x * scale;
  values[at + 1] = y * scale;
  values[at + 2] = z * scale;
}

function skinDirections(mesh: Mesh, pose: SkeletonPose, values: Float32Array, kind: 'NORMAL' | 'TANGENT'): void {
  const matrices = skinMatrices(mesh, pose);
  for (let vertex = 0, count = vertexCount(mesh); vertex < count; vertex++) {
    if (vertex === 0 || mesh.skinning !== null) blendAxes(mesh, matrices, vertex);
    if (kind === 'NORMAL') turnNormal(values, 3 * vertex);
    else turnTangent(values, 4 * vertex);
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
  if (posed.buffer === stored.buffer)
    throw invalidArgument('out', "an array of your own, as the mesh's are shared", out);

  posed.set(stored);
  addMorphs(mesh, pose, attribute, stored.length / vertexCount(mesh), posed);
  if (attribute === 'POSITION') skinPoints(mesh, pose, posed, 1, posed);
  else if (attribute === 'NORMAL' || attribute === 'TANGENT') skinDirections(mesh, pose, posed, attribute);
  else if (attribute.startsWith('COLOR_')) for (let i = 0; i < stored.length; i++) posed[i] = clamp(posed[i], 0, 1);
  return posed;
}
