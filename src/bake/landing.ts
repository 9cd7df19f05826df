import { Vec3 } from '../base/vec3';
import type { Model } from '../model/model';
import { SkeletonPose } from '../model/skeleton-pose';
import type { RagdollProfile } from '../ragdoll/profile';
import type { Released } from './release';
import { skinHeights } from './skin-heights';

const VERTICES_JUDGED = 1000;

/** A figure lies down when its skin's mean height is below both these shares, and its back is below this slope. */
const OF_HEIGHT = 0.27;
const OF_STANDING_MEAN = 0.64;
const STEEPEST_BACK = Math.sin(Math.PI / 4);

/** Makes a measure of how far a ragdoll is from lying down: above 1 it has ended sitting, kneeling or propped up. */
export function uprightnessJudge(model: Model, profile: RagdollProfile): (fallen: Released) => number {
  // A creature may be no lower lying down than standing.
  if (!profile.bodies.some(({ role }) => role === 'upper_arm')) return () => 0;

  const standing = skinHeights(model, new SkeletonPose(model.getSkeleton()), VERTICES_JUDGED);
  const standingMean = Math.max((standing.mean - standing.lowest) * profile.metresPerUnit, 0.2 * profile.height);
  const ceiling = Math.min(OF_HEIGHT * profile.height, OF_STANDING_MEAN * standingMean);
  return ({ pose, ragdoll }) => {
    const middleOf = (wanted: string): Vec3 =>
      ragdoll
        .bodies()
        .reduce(
          (total, body, i) => (profile.bodies[i].role === wanted ? total.addScaled(body.position(), 0.5) : total),
          new Vec3(),
        );
    const back = middleOf('upper_arm').sub(middleOf('upper_leg')).normalize();
    const mean = skinHeights(model, pose, VERTICES_JUDGED).mean * profile.metresPerUnit;
    return Math.max(mean / ceiling, Math.abs(back.y) / STEEPEST_BACK);
  };
}
