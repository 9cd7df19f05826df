import { ROTATION, TRS_SIZE } from '../base/matrix';
import { Quat } from '../base/quat';
import { DEGREE } from '../base/units';
import type { Vec3 } from '../base/vec3';
import type { Model } from '../model/model';
import { SkeletonPose } from '../model/skeleton-pose';
import type { BodyRole, RagdollProfile } from '../ragdoll/profile';
import type { Released } from './release';
import { skinHeights } from './skin-heights';

const VERTICES_JUDGED = 1000;

/** A figure lies down when its skin's mean height is below both these shares, and its back is below this slope. */
const OF_HEIGHT = 0.27;
const OF_STANDING_MEAN = 0.64;
const STEEPEST_BACK = Math.sin(45 * DEGREE);

/** With fewer joints bent than this, it has toppled like a statue. */
const FEWEST_BENT_JOINTS = 4;
const BENT = 12 * DEGREE;

function countBentJoints({ pose: { local, skeleton }, ragdoll }: Released): number {
  return ragdoll.writeback.drivenBones.filter(({ bone, translates }) => {
    const at = bone.index * TRS_SIZE + ROTATION;
    return (
      !translates && Math.abs(Quat.fromArray(local, at).dot(Quat.fromArray(skeleton.restPose, at))) < Math.cos(BENT / 2)
    );
  }).length;
}

function slopeOfBack({ ragdoll }: Released, profile: RagdollProfile): number {
  const middleOf = (role: BodyRole): Vec3 => {
    const pair = ragdoll.bodies().filter((_, i) => profile.bodies[i].role === role);
    return pair[0].position().lerp(pair[pair.length - 1].position(), 0.5);
  };
  return Math.abs(middleOf('upper_arm').sub(middleOf('upper_leg')).normalize().y);
}

/** Makes a measure of how far a ragdoll is from lying limp: above 1 it is sitting, kneeling, propped up or stiff. */
export function landingJudge(model: Model, profile: RagdollProfile): (fallen: Released) => number {
  const isHumanoid = ['upper_arm', 'upper_leg'].every((part) => profile.bodies.some(({ role }) => role === part));
  // A creature may be no lower lying down than standing.
  if (!isHumanoid) return () => 0;

  const standing = skinHeights(model, new SkeletonPose(model.getSkeleton()), VERTICES_JUDGED);
  const standingMean = Math.max((standing.mean - standing.lowest) * profile.metresPerUnit, 0.2 * profile.height);
  const ceiling = Math.min(OF_HEIGHT * profile.height, OF_STANDING_MEAN * standingMean);
  return (fallen) => {
    const hinged = fallen.ragdoll.writeback.drivenBones.filter(({ translates }) => !translates).length;
    return Math.max(
      (skinHeights(model, fallen.pose, VERTICES_JUDGED).mean * profile.metresPerUnit) / ceiling,
      slopeOfBack(fallen, profile) / STEEPEST_BACK,
      1 + 0.01 * (Math.min(FEWEST_BENT_JOINTS, hinged / 2) - countBentJoints(fallen)),
    );
  };
}
