/** Decides which bones a ragdoll's limp bodies pose, and the cheapest way to pose each. */

import type { Bone, Skeleton } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { DrivenBone } from '../rig/rig';
import type { RotatingBone } from './joint-rotations';
import { isConformal } from './joint-rotations';

export interface WritebackBody {
  readonly bone: Bone;
  readonly followers: readonly Bone[];
  /** The index of an earlier body; -1 for the first. */
  readonly parent: number;
  readonly isLimp: boolean;
}

/** It does not translate if the skeleton already holds it at its joint. */
export interface BodyBone extends DrivenBone {
  readonly body: number;
}

/** For each bone, the body that it moves with. */
export type Carriers = readonly (number | undefined)[];

/** Each list has parents first. */
export interface WritebackPlan {
  readonly driven: readonly BodyBone[];
  /** The first body's bone, if `RootPose` can pose it. */
  readonly root: Bone | null;
  /** Those that `JointRotations` can pose. */
  readonly rotating: readonly RotatingBone[];
  /** The rest. */
  readonly byMatrix: readonly BodyBone[];
}

function ownersOf(bodies: readonly WritebackBody[]): Map<Bone, number> {
  return new Map(bodies.flatMap(({ bone, followers }, body) => [bone, ...followers].map((each) => [each, body])));
}

export function findCarriers(bodies: readonly WritebackBody[], { bones }: Skeleton): Carriers {
  const owners = ownersOf(bodies);
  const carriers: (number | undefined)[] = [];
  for (const bone of bones) {
    carriers[bone.index] = owners.get(bone) ?? (bone.parent === null ? undefined : carriers[bone.parent.index]);
  }
  return carriers;
}

export function planWriteback(bodies: readonly WritebackBody[], carriers: Carriers, pose: SkeletonPose): WritebackPlan {
  const owners = ownersOf(bodies);
  const driven: BodyBone[] = [];
  const rotating: RotatingBone[] = [];
  const byMatrix: BodyBone[] = [];
  let root: Bone | null = null;

  for (const bone of pose.skeleton.bones) {
    const body = owners.get(bone);
    if (body === undefined || !bodies[body].isLimp) continue;
    const bodyAbove = bodies[body].parent;
    const parentCarrier = bone.parent === null ? undefined : carriers[bone.parent.index];
    const hangsAtJoint = bodies[body].bone === bone && parentCarrier === bodyAbove;
    const hangsFromNothing = bodies[0].bone === bone && parentCarrier === undefined;
    const hasConformalParent = bone.parent === null || isConformal(pose, bone.parent);
    const onlyRotates = hangsAtJoint && bodies[bodyAbove].isLimp && isConformal(pose, bodies[bodyAbove].bone);

    const entry = { bone, body, translates: !hangsAtJoint };
    driven.push(entry);
    if (hasConformalParent && hangsFromNothing) root = bone;
    else if (hasConformalParent && onlyRotates) rotating.push({ bone, body, bodyAbove });
    else byMatrix.push(entry);
  }
  return { driven, root, rotating, byMatrix };
}

/** For each bone, whether physics holds it: all that limp bodies carry, and all above those too if every body is limp. */
export function findHeldBones(bodies: readonly WritebackBody[], carriers: Carriers, { bones }: Skeleton): boolean[] {
  const isHeld = carriers.map((carrier) => carrier !== undefined && bodies[carrier].isLimp);
  if (!bodies[0].isLimp) return isHeld;
  for (const { index, parent } of bones.toReversed()) {
    if (isHeld[index] && parent !== null) isHeld[parent.index] = true;
  }
  return isHeld;
}
