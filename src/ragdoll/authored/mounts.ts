import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { ProfileRig } from '../rig/profile-rig';
import type { Mount } from './guides';
import type { AuthoredPlan } from './plan';

/** For each authored body whose bone is carried by a limp body of the profile's, its place on that in this pose. */
export function findMounts(plan: AuthoredPlan, rig: ProfileRig, pose: SkeletonPose): (Mount | null)[] {
  const owners = new Map(
    rig.plans.flatMap(({ bone, followers }, body) => [bone, ...followers].map((name) => [name, body])),
  );
  const carriers: (number | undefined)[] = [];
  for (const { index, name, parent } of pose.skeleton.bones) {
    carriers[index] = owners.get(name) ?? (parent === null ? undefined : carriers[parent.index]);
  }
  const frameOf = (bone: Bone) => pose.frameInMetres(bone, plan.metresPerUnit);
  return plan.bodies.map(({ bone, offset }) => {
    const carrier = bone === null ? undefined : carriers[bone.index];
    if (bone === null || carrier === undefined || !rig.isLimp[carrier]) return null;
    return { carrier: rig.bodies[carrier], offset: frameOf(rig.bones[carrier]).relate(frameOf(bone).compose(offset)) };
  });
}
