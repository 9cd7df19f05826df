import type { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import { figureKindOf } from '../../ragdoll/auto/figure-kind';
import type { BodyRole, RagdollProfile } from '../../ragdoll/profile/profile';
import type { ReleasedRagdoll } from '../fall/release';
import type { Scenery } from '../scenery/scenery';
import { depthOf } from './body-reach';
import { skinHeights } from './skin-heights';

const VERTICES_JUDGED = 1000;

/** A figure lies down when its skin's mean height is below both these shares, and its back is below this slope. */
const MAX_SHARE_OF_HEIGHT = 0.27;
const MAX_SHARE_OF_STANDING_MEAN = 0.64;
const STEEPEST_BACK = Math.sin(45 * DEGREE);
const STEEPEST_BACK_ON_SCENERY = Math.sin(60 * DEGREE);

/** With fewer joints bent than this, it has toppled like a statue. */
const MIN_BENT_JOINTS = 4;
const BENT = 12 * DEGREE;

/** As a share of the height. A creature whose skin is this low to begin with may be no lower lying down. */
const FLAT = 0.2;

/** Just over 1 with too few joints bent, so that it counts for less than sitting up. */
function stiffnessScore({ pose, rig }: ReleasedRagdoll): number {
  const jointed = rig.drivenBones().filter(({ translates }) => !translates);
  const bent = jointed.filter(({ bone }) => pose.closenessToRest(bone) < Math.cos(BENT / 2));
  return 1 + 0.01 * (Math.min(MIN_BENT_JOINTS, jointed.length / 2) - bent.length);
}

function slopeOfBack({ rig }: ReleasedRagdoll, profile: RagdollProfile): number {
  const middleOf = (role: BodyRole): Vec3 => {
    const pair = rig.bodies.filter((_, i) => profile.bodies[i].role === role);
    return pair[0].position().lerp(pair[pair.length - 1].position(), 0.5);
  };
  return Math.abs(middleOf('upper_arm').sub(middleOf('upper_leg')).normalize().y);
}

/** As shares of the height. With both this far off the ground, it leans on an elbow. A stout chest may lift the head. */
const CLEARANCES = { chest: 0.04, head: 0.1 } as const;

function propScore({ rig }: ReleasedRagdoll, { bodies, height }: RagdollProfile): number {
  const shares = Object.entries(CLEARANCES).map(([part, allowed]) => {
    const body = rig.bodies[bodies.findIndex(({ role }) => role === part)];
    return body === undefined ? 0 : -depthOf(body) / (allowed * height);
  });
  return Math.min(...shares);
}

export interface Verdict {
  /** False if it is sitting, kneeling, propped up or stiff. */
  readonly isLying: boolean;
  /** Above 1 for a landing that is worth another blow. */
  readonly penalty: number;
}

export type LandingJudge = (fallen: ReleasedRagdoll, scenery: Scenery['type']) => Verdict;

export function landingJudge(model: Model, profile: RagdollProfile): LandingJudge {
  const standing = skinHeights(model, new SkeletonPose(model.getSkeleton()), VERTICES_JUDGED);
  const standingMean = (standing.mean - standing.lowest) * profile.metresPerUnit;
  const ceiling = Math.min(
    MAX_SHARE_OF_HEIGHT * profile.height,
    MAX_SHARE_OF_STANDING_MEAN * Math.max(standingMean, FLAT * profile.height),
  );
  const heightScore = ({ pose }: ReleasedRagdoll): number =>
    (skinHeights(model, pose, VERTICES_JUDGED).mean * profile.metresPerUnit) / ceiling;

  const kind = figureKindOf(profile);
  const isTall = kind === 'humanoid' || standingMean > FLAT * profile.height;
  return (fallen, scenery) => {
    const isLevel = scenery === 'ground' || scenery === 'wall';
    const height = isTall && isLevel ? heightScore(fallen) : 0;
    const steepest = isLevel ? STEEPEST_BACK : STEEPEST_BACK_ON_SCENERY;
    const worstScore = Math.max(
      height,
      stiffnessScore(fallen),
      kind === 'humanoid' && isLevel ? propScore(fallen, profile) : 0,
      kind === 'humanoid' ? slopeOfBack(fallen, profile) / steepest : 0,
    );
    // To end slumped at the foot of a wall, or across a step, is as good as to lie.
    return { isLying: worstScore <= 1, penalty: scenery === 'ground' ? worstScore : height };
  };
}
