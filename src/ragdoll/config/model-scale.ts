import { SCALE, TRS_SIZE } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import type { Bone, Skeleton } from '../../model/skeleton';

/** A manifest's scale is one more bone, defined last, above the file's own. */
export function scaleBoneOf({ bones }: Skeleton): Bone | null {
  const [top] = bones;
  return top?.name.startsWith('model_scale') && !top.isJoint && top.sourceIndex === bones.length - 1 ? top : null;
}

/** The manifest's scale as one factor; 1 if there is none. */
export function modelScaleOf(skeleton: Skeleton): number {
  const bone = scaleBoneOf(skeleton);
  if (bone === null) return 1;
  const { x, y, z } = Vec3.fromArray(skeleton.restPose, bone.index * TRS_SIZE + SCALE);
  return x === y && y === z ? x : Math.cbrt(x * y * z);
}
