/** Makes one of a profile's bodies, and fits it to a pose. */

import { sum } from '../../base/lists';
import type { Frame } from '../../base/math/frame';
import type { Vec3 } from '../../base/math/vec3';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { Layer } from '../../physics/collision-filter';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { BodyShape } from '../../physics/shapes/body-shape';
import { isPrimitive, type PrimitiveShape, primitiveVolume } from '../../physics/shapes/primitives';
import { BODY_DEFAULTS, type ProfileBody } from '../profile/profile';
import { centroidOf, placeShape } from '../profile/shape-geometry';

/** As in GANDER. */
const RAGDOLL_TAG = -1;
const TRIM_GROUP = 4;
const TRIM_MASK = [Layer.RAGDOLL, Layer.CHARACTER, TRIM_GROUP];

/** A trim this many times longer than its body is wide is a lever on it. */
const LEVER_RATIO = 5;
const BALLAST_SHARE = 0.2;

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

/** It starts kinematic, at the origin. */
export function makeBody(part: ProfileBody): GenericRigidBody {
  return GenericRigidBody.kinematic(part.shapes)
    .layer(Layer.RAGDOLL)
    .tag(RAGDOLL_TAG)
    .friction(part.friction ?? BODY_DEFAULTS.friction)
    .restitution(part.restitution ?? BODY_DEFAULTS.restitution)
    .rollingResistance(part.rollingResistance ?? BODY_DEFAULTS.rollingResistance)
    .damping(part.linearDamping ?? BODY_DEFAULTS.linearDamping, part.angularDamping ?? BODY_DEFAULTS.angularDamping);
}

/** Makes it dynamic, with its trims where the pose has them. */
export function makeLimp(body: GenericRigidBody, part: ProfileBody, pose: SkeletonPose, metresPerUnit: number): void {
  const frameOf = (bone: string): Frame => pose.frameInMetres(pose.skeleton.resolve(bone), metresPerUnit);
  const frame = frameOf(part.bone);
  const trims = part.trims.map(({ bone, shape }) => placeShape(frame.relate(frameOf(bone)), shape));
  body.remake([...part.shapes, ...ballastFor(part.shapes, trims)], part.mass);
  for (const trim of trims) body.trim(trim, TRIM_GROUP, TRIM_MASK);
}

export function localCenterOf(body: GenericRigidBody): Vec3 {
  return centroidOf(body.collisionShapes().filter(isPrimitive));
}
