/** Turns a body plan into a profile: shapes from the skin, masses, joint friction, and which bodies may overlap. */

import { sum } from '../../base/lists';
import { Frame } from '../../base/math/frame';
import { readQuat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import type { ProfileBody, ProfileJoint, RagdollProfile } from '../profile/profile';
import { centroidOf, overlapsBy, placeShape } from '../profile/shape-geometry';
import { type BodyPlan, type PlannedBody, parentOf } from './body-plan';
import { lineageOf, subtreeOf } from './figure';
import { type FittedTrim, fitShapes, fitTrims, type SkinPoint } from './fit-shapes';
import { FULLEST_FOLD } from './joint-plans';
import { massesOf } from './masses';
import { findOwnership } from './ownership';
import { closeSeams } from './seams';
import { warningsOf } from './warnings';

/** A joint's friction, as a share of the torque that the weight beyond it puts on it when held level. */
const MUSCLE_TONE = { humanoid: 0.11, creature: 0.08 };
const GRAVITY = 9.8;

/** A body in model space, in metres. */
interface Fitted {
  readonly plan: PlannedBody;
  readonly parent: Fitted | null;
  readonly frame: Frame;
  readonly mass: number;
  readonly shapes: readonly PrimitiveShape[];
  readonly trims: readonly FittedTrim[];
}

function frictionOf(body: Fitted, all: readonly Fitted[], isHumanoid: boolean): number {
  const torqueOf = (side: readonly Fitted[]): number =>
    GRAVITY * sum(side.map(({ mass, shapes }) => mass * centroidOf(shapes).distanceTo(body.frame.position)));
  const beyond = all.filter((other) => lineageOf(other).includes(body));
  if (isHumanoid) return MUSCLE_TONE.humanoid * torqueOf(beyond);
  // A snake's skeleton may start at its head, and its neck does not hold up all the rest.
  return MUSCLE_TONE.creature * Math.min(torqueOf(beyond), torqueOf(all.filter((other) => !beyond.includes(other))));
}

/** A figure whose default pose is a crouch shows that its knees fold that far. */
function foldingAsPosed(joint: ProfileJoint, bone: Bone, posed: SkeletonPose): ProfileJoint {
  if (joint.type !== 'hinge') return joint;
  const upper = posed.worldRotation(joint.parent).multiply(readQuat(joint.parentFrame, 'parentFrame'));
  const { x, y } = upper.unrotate(posed.worldRotation(bone).multiply(readQuat(joint.frame, 'frame')).rotate(Vec3.X));
  return { ...joint, maxTwist: Math.max(joint.maxTwist, Math.min(Math.atan2(y, x), FULLEST_FOLD)) };
}

function jointOf(
  body: Fitted,
  all: readonly Fitted[],
  { isHumanoid }: BodyPlan,
  posed: SkeletonPose,
): ProfileJoint | null {
  const { plan, parent, frame } = body;
  if (plan.joint === null || parent === null) return null;
  const joint = {
    ...plan.joint,
    parent: parent.plan.bone.name,
    parentFrame: parent.frame.rotation.invert().multiply(plan.joint.parentFrame),
    frame: frame.rotation.invert().multiply(plan.joint.frame),
    friction: frictionOf(body, all, isHumanoid),
  };
  return foldingAsPosed(joint, plan.bone, posed);
}

/**
 * Bodies that are rooted in each other, like a thigh in a belly, can never be pushed apart, and would only strain.
 * A forearm that merely lies against the hip can, so it keeps colliding.
 */
function areRootedTogether(a: Fitted, b: Fitted, height: number): boolean {
  if (a.parent === b || b.parent === a) return false;
  const isFree = ({ plan }: Fitted): boolean => ['lower_arm', 'hand', 'lower_leg', 'foot'].includes(plan.role);
  const isUpperArmOnWaist =
    [a, b].some(({ plan }) => plan.role === 'upper_arm') && [a, b].some(({ plan }) => plan.role === 'pelvis');
  const skipsOneJoint = a.parent?.parent === b || b.parent?.parent === a;
  const allowed = skipsOneJoint ? -0.005 : isFree(a) || isFree(b) || isUpperArmOnWaist ? 0.04 : 0.005;
  return overlapsBy(a.shapes, b.shapes, allowed * height);
}

/** Shapes, masses and trims, in model space. */
function fitBodies(plan: BodyPlan, owners: ReadonlyMap<Bone, PlannedBody>, metresPerUnit: number): Fitted[] {
  const { figure } = plan;
  const height = plan.height * metresPerUnit;
  const byBody = (points: readonly SkinPoint[]): Map<PlannedBody | undefined, SkinPoint[]> => {
    const skins = new Map<PlannedBody | undefined, SkinPoint[]>(plan.bodies.map((body) => [body, []]));
    for (const { bone, position } of points)
      skins.get(owners.get(bone))?.push({ bone, position: position.scale(metresPerUnit) });
    return skins;
  };
  const vertices = figure.flesh.vertices();
  // With no mesh, it is the bones themselves that must stay above the ground.
  const [surfaces, extremes] = [figure.flesh.surface, vertices.length > 0 ? vertices : figure.nodes].map(byBody);

  const fit = (body: PlannedBody, reaches?: readonly Vec3[]): PrimitiveShape[] => {
    const target = { ...body, start: body.start.scale(metresPerUnit), end: body.end.scale(metresPerUnit) };
    const held = new Set(body.held && subtreeOf(body.held).map(({ bone }) => bone));
    const skin = figure.hasFlesh ? (surfaces.get(body) ?? []).filter(({ bone }) => !held.has(bone)) : [];
    return fitShapes(
      target,
      skin.map(({ position }) => position),
      height,
      reaches,
    );
  };
  const snug = plan.bodies.map((body) => fit(body));
  const masses = massesOf(plan.bodies, snug, height);
  const shapes = closeSeams(plan.bodies, snug, height, fit);

  const fitted: Fitted[] = [];
  for (const [i, body] of plan.bodies.entries()) {
    const above = parentOf(body, plan.bodies);
    fitted.push({
      plan: body,
      parent: fitted.find((other) => other.plan === above) ?? fitted[0] ?? null,
      frame: figure.pose.frameInMetres(body.bone, metresPerUnit),
      mass: masses[i],
      shapes: shapes[i],
      trims: fitTrims(
        shapes[i],
        [surfaces, extremes].flatMap((points) => points.get(body) ?? []),
        height,
      ),
    });
  }
  return fitted;
}

export function fleshOut(plan: BodyPlan, metresPerUnit: number): RagdollProfile {
  const { figure } = plan;
  const { owners, followers } = findOwnership(plan);
  const height = plan.height * metresPerUnit;
  const fitted = fitBodies(plan, owners, metresPerUnit);
  const within = (bone: Bone, shape: PrimitiveShape): PrimitiveShape =>
    placeShape(figure.pose.frameInMetres(bone, metresPerUnit).relate(new Frame()), shape);
  const defaultPose = new SkeletonPose(figure.pose.skeleton);
  const bodies = fitted.map((body, index): ProfileBody => {
    const { bone, role, side, reason } = body.plan;
    return {
      bone: bone.name,
      role,
      side,
      mass: body.mass,
      shapes: body.shapes.map((shape) => within(bone, shape)),
      trims: body.trims.map((trim) => ({ bone: trim.bone.name, shape: within(trim.bone, trim.shape) })),
      followers: followers.filter((follower) => owners.get(follower) === body.plan).map(({ name }) => name),
      ignores: fitted
        .slice(0, index)
        .filter((other) => areRootedTogether(body, other, height))
        .map((other) => other.plan.bone.name),
      joint: jointOf(body, fitted, plan, defaultPose),
      reason,
    };
  });
  return {
    metresPerUnit,
    height,
    selfCollision: true,
    bodies,
    warnings: warningsOf(plan, owners),
  };
}
