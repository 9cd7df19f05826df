/** Decides which body moves each bone. */

import { best, sum } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import { distanceToSegment } from '../profile/shape-geometry';
import type { BodyPlan, PlannedBody } from './body-plan';
import { lineageOf } from './figure';
import { meanOf } from './spread';

export interface Ownership {
  /** Has no entry for bones that stay where they are, such as a root on the ground or an IK target. */
  readonly owners: ReadonlyMap<Bone, PlannedBody>;
  /** The owned bones that the skeleton would not carry along with their owner. */
  readonly followers: readonly Bone[];
}

/** As a share of the height. A second skeleton farther off than this is another character, not this one's clothes. */
const FARTHEST_COMPANION = 0.12;

function distanceToBody(point: Vec3, { start, end }: PlannedBody): number {
  return distanceToSegment(point, start, end);
}

function topJointOf(bone: Bone): Bone {
  return lineageOf(bone).findLast(({ isJoint }) => isJoint) ?? bone;
}

/** The skeletons, by their top joints, that belong to this figure. */
function findOwnRigs({ figure, bodies, height }: BodyPlan): Set<Bone> {
  const gaps = new Map<Bone, number[]>();
  for (const { bone, position } of figure.nodes.filter((node) => figure.flesh.weighted.has(node.bone))) {
    const rig = gaps.get(topJointOf(bone)) ?? [];
    rig.push(Math.min(...bodies.map((body) => distanceToBody(position, body))));
    gaps.set(topJointOf(bone), rig);
  }
  const companions = [...gaps].filter(([, rig]) => sum(rig) / rig.length < FARTHEST_COMPANION * height);
  return new Set([...bodies.map(({ node }) => topJointOf(node.bone)), ...companions.map(([top]) => top)]);
}

/** Each bone goes with the body above it in the figure. One with none above it goes with the body that it lies on. */
function intendedOwners(plan: BodyPlan): Map<Bone, PlannedBody> {
  const { figure, bodies } = plan;
  const intended = new Map(bodies.map((body) => [body.node.bone, body]));
  const loose = figure.nodes.filter(({ bone, parent }) => {
    const owner = intended.get(bone) ?? (parent === null ? undefined : intended.get(parent.bone));
    if (owner !== undefined) intended.set(bone, owner);
    return owner === undefined && figure.flesh.weighted.has(bone);
  });

  const ownRigs = findOwnRigs(plan);
  // A root often holds stray weights from anywhere on the skin.
  const abovePelvis = new Set(lineageOf(bodies[0].node.bone));
  for (const { bone, parent, points, position, hint } of loose.filter((node) => ownRigs.has(topJointOf(node.bone)))) {
    const middle = points.length > 0 ? meanOf(points) : position;
    // A cape moves in one piece, whichever limbs it hangs beside.
    const wornWith = hint.parts.includes('accessory') && parent !== null ? intended.get(parent.bone) : undefined;
    const nearest = abovePelvis.has(bone) ? null : best(bodies, (body) => -distanceToBody(middle, body));
    intended.set(bone, wornWith ?? nearest ?? bodies[0]);
  }
  return intended;
}

export function findOwnership(plan: BodyPlan): Ownership {
  const { figure, bodies } = plan;
  const driven = new Map(bodies.map((body) => [body.bone, body]));
  const intended = intendedOwners(plan);
  const owners = new Map<Bone, PlannedBody>();
  const followers: Bone[] = [];
  for (const bone of figure.pose.skeleton.bones) {
    const carrier = driven.get(bone) ?? (bone.parent === null ? undefined : owners.get(bone.parent));
    const owner = driven.get(bone) ?? (figure.flesh.weighted.has(bone) ? intended.get(bone) : undefined) ?? carrier;
    if (owner !== undefined) owners.set(bone, owner);
    if (owner !== carrier) followers.push(bone);
  }
  return { owners, followers };
}
