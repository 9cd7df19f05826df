/** Decides what becomes of each authored body and joint in one ragdoll. */
import { Frame } from '../../base/math/frame';
import type { AuthoredAxes, AuthoredBody, AuthoredJoint, AuthoredPhysics } from '../../model/dynamics/authored-physics';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { BodyAttachment } from '../rig/body-attachment';
import type { ProfileRig } from '../rig/profile-rig';
import type { Subject } from '../subject';
import { shortenCounterweightArms } from './counterweights';

export const NO_ANCHOR = -1;

export interface BodyPlan extends Required<BodyAttachment> {
  readonly authored: AuthoredBody;
  /** In model space, in metres, in the default pose. */
  readonly restFrame: Frame;
  /** Otherwise it is a guide: a kinematic body that follows its bone. */
  readonly isSimulated: boolean;
  /** The guide that it hangs from by the fewest joints. A guide is its own. */
  readonly anchor: number;
}

export interface JointPlan {
  readonly authored: AuthoredJoint;
  /** In model space, in metres, in the default pose. */
  readonly restFrame: Frame;
}

export interface AuthoredPlan {
  readonly bodies: readonly BodyPlan[];
  readonly joints: readonly JointPlan[];
  /** The guide from which the most bodies hang. */
  readonly mainAnchor: number;
  readonly metresPerUnit: number;
  /** In metres, the unit that the author tuned the physics in. */
  readonly tunedUnit: number;
  /** Whether it hangs on a profile's ragdoll. */
  readonly isSecondary: boolean;
}

function isSlack({ lower, upper, stiffness }: AuthoredAxes): boolean {
  return lower.x > upper.x && lower.y > upper.y && lower.z > upper.z && stiffness.length() === 0;
}

/** A profile's bones, and all that they hang from. */
function bonesOfProfile(rig: ProfileRig, { pose }: Subject): Set<Bone> {
  const bones = new Set<Bone>();
  for (const name of rig.plans.flatMap(({ bone, followers }) => [bone, ...followers])) {
    for (let bone: Bone | null = pose.skeleton.resolve(name); bone !== null; bone = bone.parent) bones.add(bone);
  }
  return bones;
}

/** Spreads out from all the guides at once. */
function findAnchors(isSimulated: readonly boolean[], joints: readonly AuthoredJoint[]): number[] {
  const neighbours = isSimulated.map((): number[] => []);
  for (const { bodyA, bodyB } of joints) {
    neighbours[bodyA].push(bodyB);
    neighbours[bodyB].push(bodyA);
  }
  const anchors = isSimulated.map((is, body) => (is ? NO_ANCHOR : body));
  const reached = anchors.filter((anchor) => anchor !== NO_ANCHOR);
  for (const body of reached) {
    for (const other of neighbours[body]) {
      if (anchors[other] !== NO_ANCHOR) continue;
      anchors[other] = anchors[body];
      reached.push(other);
    }
  }
  return anchors;
}

function commonestAnchor(anchors: readonly number[]): number {
  const counts = anchors.map(() => 0);
  for (const anchor of anchors) if (anchor !== NO_ANCHOR) counts[anchor]++;
  return counts.reduce((best, count, body) => (count > (counts[best] ?? 0) ? body : best), NO_ANCHOR);
}

/** Beside a profile, the bodies on the bones that it poses become guides too. */
export function planBodies(subject: Subject, physics: AuthoredPhysics, profileRig: ProfileRig | null): AuthoredPlan {
  const metresPerUnit = profileRig?.metresPerUnit ?? 1;
  const inMetres = ({ position, rotation }: Frame): Frame => new Frame(position.scale(metresPerUnit), rotation);
  const taken = profileRig === null ? new Set<Bone>() : bonesOfProfile(profileRig, subject);
  const isSimulated = physics.bodies.map(
    ({ mode, mass, bone }) => mode !== 'kinematic' && mass > 0 && !(bone !== null && taken.has(bone)),
  );
  const joints = physics.joints.filter(
    ({ bodyA, bodyB, linear, angular }) =>
      (isSimulated[bodyA] || isSimulated[bodyB]) && !(isSlack(linear) && isSlack(angular)),
  );
  const anchors = findAnchors(isSimulated, joints);
  const frames = shortenCounterweightArms(physics);
  const rest = new SkeletonPose(subject.pose.skeleton);
  const bodies = physics.bodies.map((authored, i): BodyPlan => {
    const { bone } = authored;
    const restFrame = inMetres(frames[i]);
    const offset = bone === null ? restFrame : rest.frameInMetres(bone, metresPerUnit).relate(restFrame);
    return { authored, bone, offset, restFrame, isSimulated: isSimulated[i], anchor: anchors[i] };
  });
  return {
    bodies,
    joints: joints.map((authored) => ({ authored, restFrame: inMetres(authored.frame) })),
    mainAnchor: commonestAnchor(anchors),
    metresPerUnit,
    tunedUnit: physics.tunedUnit * metresPerUnit,
    isSecondary: profileRig !== null,
  };
}
