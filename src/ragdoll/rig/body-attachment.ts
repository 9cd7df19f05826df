import { Frame } from '../../base/math/frame';
import { MATRIX_SIZE, matrixPosition, unmirroredRotation } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { Placement } from '../placement';

const shift = new Vec3();

/** Where a body sits on a skeleton. */
export interface BodyAttachment {
  /** Null is the model's origin. */
  readonly bone: Bone | null;
  /** Within the bone, in metres; by default none. */
  readonly offset?: Frame;
}

/** Where a pose puts a body in the world. */
export function attachmentInWorld(
  { bone, offset }: BodyAttachment,
  pose: SkeletonPose,
  metresPerUnit: number,
  placement: Placement,
  out = new Frame(),
): Frame {
  const { position, rotation } = out;
  if (bone === null) {
    position.set(0, 0, 0);
    rotation.set(0, 0, 0, 1);
  } else {
    const { x, y, z } = matrixPosition(pose.world, bone.index * MATRIX_SIZE, position);
    position.set(x * metresPerUnit, y * metresPerUnit, z * metresPerUnit);
    unmirroredRotation(pose.world, bone.index * MATRIX_SIZE, rotation);
  }
  if (offset !== undefined) {
    const { x, y, z } = rotation.rotate(offset.position, shift);
    position.set(position.x + x, position.y + y, position.z + z);
    rotation.multiply(offset.rotation, rotation);
  }
  placement.pointToWorld(position);
  placement.rotationToWorld(rotation);
  return out;
}
