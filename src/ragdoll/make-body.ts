/** Makes one of a profile's bodies, as a pose has it. */

import type { Frame } from '../base/frame';
import { sum } from '../base/lists';
import type { Vec3 } from '../base/vec3';
import type { SkeletonPose } from '../model/skeleton-pose';
import { BodyShape } from '../physics/body-shape';
import { Layer } from '../physics/collision-filter';
import { GenericRigidBody } from '../physics/generic-rigid-body';
import { isPrimitive, type PrimitiveShape, primitiveVolume } from '../physics/shapes/primitives';
import type { ProfileBody } from './profile';
import { centroidOf, placeShape } from './shape-geometry';

/** Two poses of the animation about the moment of release, from which the bodies take their velocities. */
export interface RecentMotion {
  readonly before: SkeletonPose;
  readonly after: SkeletonPose;
  readonly seconds: number;
}

export interface ReleaseState {
  readonly pose: SkeletonPose;
  readonly motion: RecentMotion | null;
  readonly metresPerUnit: number;
  readonly offset: Vec3;
}

export const LINEAR_DAMPING = 0.02;

/** As in GANDER. */
const RAGDOLL_TAG = -1;
const TRIM_GROUP = 4;
const TRIM_MASK = [Layer.RAGDOLL, Layer.CHARACTER, TRIM_GROUP];

/** A trim this many times longer than its body is wide is a lever on it. */
const LEVER_RATIO = 5;
const BALLAST_SHARE = 0.2;

/** A clip that cuts from one place to another has no speed worth keeping. */
const MAX_RELEASE_SPEED = 50;

function radiusOfVolume(volume: number): number {
  return Math.cbrt(volume / ((4 / 3) * Math.PI));
}

/**
 * Small weights for the ends of long trims. A contact is only as firm as the inertia behind it, so the tip of a
 * weightless spear in a light hand would sink through the ground.
 */
function ballastFor(shapes: readonly PrimitiveShape[], trims: readonly PrimitiveShape[]): PrimitiveShape[] {
  const volume = sum(shapes.map(primitiveVolume));
  const levers = trims
    .filter((trim) => trim.type === 'capsule')
    .filter(({ centerA, centerB }) => centerA.distanceTo(centerB) > LEVER_RATIO * radiusOfVolume(volume));
  const radius = radiusOfVolume((BALLAST_SHARE * volume) / levers.length);
  return levers.map((lever) => new BodyShape.Sphere(lever.centerB, Math.min(radius, lever.radius)));
}

function giveMomentum(body: GenericRigidBody, before: Frame, after: Frame, seconds: number): void {
  const center = centroidOf(body.collisionShapes().filter(isPrimitive));
  const travel = after.toWorld(center).sub(before.toWorld(center));
  if (travel.length() > MAX_RELEASE_SPEED * seconds) return;
  const turn = after.rotation.multiply(before.rotation.invert()).toRotationVector();
  body.setLinearVelocity(travel.scale(1 / seconds)).setAngularVelocity(turn.scale(1 / seconds));
}

export function makeBody(part: ProfileBody, { pose, motion, metresPerUnit, offset }: ReleaseState): GenericRigidBody {
  const frameOf = (bone: string, at = pose): Frame => at.frameInMetres(at.skeleton.resolve(bone), metresPerUnit);
  const frame = frameOf(part.bone);
  const trims = part.trims.map(({ bone, shape }) => placeShape(frame.relate(frameOf(bone)), shape));
  const body = GenericRigidBody.compound([...part.shapes, ...ballastFor(part.shapes, trims)], part.mass)
    .teleport(frame.position.add(offset), frame.rotation)
    .layer(Layer.RAGDOLL)
    .tag(RAGDOLL_TAG)
    .friction(0.65)
    .rollingResistance(0.05)
    .damping(LINEAR_DAMPING, 0.6);
  for (const trim of trims) body.trim(trim, TRIM_GROUP, TRIM_MASK);
  if (motion !== null)
    giveMomentum(body, frameOf(part.bone, motion.before), frameOf(part.bone, motion.after), motion.seconds);
  return body;
}
