import { ROTATION, SCALE, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Bone, Skeleton } from '../../model/skeleton';

/**
 * A direction in model space, on a bone's own axes in the default pose. An axis of rotation is reversed by each
 * mirror on the way, which a plain direction is not.
 */
export function onRestAxes({ restPose }: Skeleton, bone: Bone | null, given: Vec3, kind: 'axis' | 'direction'): Vec3 {
  const path: Bone[] = [];
  for (let above = bone; above !== null; above = above.parent) path.push(above);
  return path.reduceRight((outer, { index }) => {
    const { x, y, z } = Quat.fromArray(restPose, index * TRS_SIZE + ROTATION).unrotate(outer);
    const scale = Vec3.fromArray(restPose, index * TRS_SIZE + SCALE);
    if (kind === 'direction') return new Vec3(x / (scale.x || 1), y / (scale.y || 1), z / (scale.z || 1)).normalize();
    const [flipX, flipY, flipZ] = scale.toArray().map((factor) => (factor < 0 ? -1 : 1));
    return new Vec3(x * flipY * flipZ, y * flipX * flipZ, z * flipX * flipY);
  }, given);
}
