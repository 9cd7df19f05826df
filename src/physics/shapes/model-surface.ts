import { checkInstance, checkList, checkNumber, invalidArgument } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { sum } from '../../base/lists';
import { determinant, MATRIX_SIZE } from '../../base/math/matrix';
import { type Mesh, poseVertices } from '../../model/meshes/mesh';
import { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import { MAX_MESH_TRIANGLES } from '../limits';
import { checkShapeLimit } from './arrays';

export interface ModelShapeOptions {
  /** Metres for each of the file's units; by default 1. */
  readonly scale?: number;
  /** By default the model's own. */
  readonly pose?: SkeletonPose;
  /** Some of `model.getMeshes()`, such as a level's collision mesh; by default all. */
  readonly meshes?: readonly Mesh[];
}

const OPTION_KEYS = ['scale', 'pose', 'meshes'] as const;

/** A mirror turns a triangle inside out. A skinned vertex goes by the first bone that has a hold on it. */
function isMirrored({ bone, skinning }: Mesh, vertex: number, pose: SkeletonPose): boolean {
  if (skinning === null) return determinant(pose.world, bone * MATRIX_SIZE) < 0;
  const { skin, influences, joints, weights } = skinning;
  let at = vertex * influences;
  while (weights[at] === 0 && (at + 1) % influences > 0) at++;
  const bound = determinant(skin.inverseBinds, joints[at] * MATRIX_SIZE);
  return bound * determinant(pose.world, skin.bones[joints[at]] * MATRIX_SIZE) < 0;
}

function chooseMeshes(model: Model, chosen: readonly Mesh[]): readonly Mesh[] {
  const own = new Set(model.getMeshes());
  if (checkList(chosen, 'meshes').length > 0 && Array.from(chosen).every((mesh) => own.has(mesh))) return chosen;
  throw invalidArgument('meshes', "one or more of the model's own", chosen);
}

/** A model's meshes as one, in model space. */
export function modelSurface(model: Model, options: ModelShapeOptions): [vertices: Float64Array, indices: Uint32Array] {
  checkInstance(model, 'model', Model);
  const { scale = 1, pose = new SkeletonPose(model.getSkeleton()) } = checkKeys(options, 'options', OPTION_KEYS);
  const meshes = options.meshes === undefined ? model.getMeshes() : chooseMeshes(model, options.meshes);
  checkNumber(scale, 'scale', Number.MIN_VALUE);
  if (checkInstance(pose, 'pose', SkeletonPose).skeleton !== model.getSkeleton()) {
    throw invalidArgument('pose', "a pose of the model's skeleton", pose);
  }
  const vertexCount = sum(meshes.map((mesh) => mesh.positions.length)) / 3;
  const triangleCount = sum(meshes.map((mesh) => mesh.triangles.length)) / 3;
  checkShapeLimit(vertexCount, 'vertices', 3 * MAX_MESH_TRIANGLES);
  checkShapeLimit(triangleCount, 'triangles', MAX_MESH_TRIANGLES);
  if (vertexCount === 0) throw invalidArgument('model', 'a model with a mesh', model);

  const vertices = new Float64Array(3 * vertexCount);
  const indices = new Uint32Array(3 * triangleCount);
  let firstVertex = 0;
  let to = 0;
  for (const mesh of meshes) {
    vertices.set(
      poseVertices(mesh, pose).map((value) => value * scale),
      3 * firstVertex,
    );
    const { triangles } = mesh;
    for (let from = 0; from < triangles.length; from += 3) {
      const flip = Number(isMirrored(mesh, triangles[from], pose));
      indices[to++] = firstVertex + triangles[from];
      indices[to++] = firstVertex + triangles[from + 1 + flip];
      indices[to++] = firstVertex + triangles[from + 2 - flip];
    }
    firstVertex += mesh.positions.length / 3;
  }
  return [vertices, indices];
}
