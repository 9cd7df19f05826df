/** Makes bodies and joints that move as the author's do in MMD, whose engine is Bullet. docs/mmd.md explains. */

import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import type { AuthoredAxes, AuthoredShape } from '../../model/dynamics/authored-physics';
import { Layer } from '../../physics/collision-filter';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { JOINT_AXES, SixAxisJoint } from '../../physics/joints/six-axis-joint';
import { MAX_COEFFICIENT, MAX_DISTANCE, MAX_MASS, MAX_PUSH, MIN_MASS, MIN_SIZE } from '../../physics/limits';
import { BodyShape, type ConvexShape } from '../../physics/shapes/body-shape';
import { DEFAULT_SETTINGS } from '../../physics/world/settings';
import { SECONDARY_TUNING, type WorldTuning } from '../profile/settings';
import { collidesWithNothing } from './counterweights';
import type { AuthoredPlan, BodyPlan, JointPlan } from './plan';

/** In tuned units per second squared. */
const MMD_GRAVITY = 98;
const MMD_STEP = 1 / 120;
const HERTZ = 120;
const SUBSTEPS = 3;

/** In tuned units and radians per second. Heavily damped hair creeps to its place, and must not fall asleep on the way. */
const [SLEEP_SPEED, SLEEP_SPIN] = [0.06, 0.03];

/** MMD's sixteen groups are the layers from one of these on. As in Kasuga, secondary bodies have a set of their own. */
const [FIRST_AUTHORED_LAYER, FIRST_SECONDARY_LAYER] = [16, 32];
export const SECONDARY_LAYERS = 0xffffn << BigInt(FIRST_SECONDARY_LAYER);
const ALL_LAYERS = -1n;

/** As in Kasuga. It helps hair to rest with the ragdoll. */
const MIN_SECONDARY_DAMPING = { linear: 2, angular: 4 };

export function tuningFor({ isSecondary, tunedUnit }: AuthoredPlan): WorldTuning {
  if (isSecondary) return SECONDARY_TUNING;
  return { hertz: HERTZ, substeps: SUBSTEPS, sleepLinearSpeed: SLEEP_SPEED * tunedUnit, sleepAngularSpeed: SLEEP_SPIN };
}

function shapeOf(shape: AuthoredShape, { metresPerUnit, tunedUnit }: AuthoredPlan): ConvexShape {
  // Editors allow sizes of zero.
  const size = (length: number): number => Math.max(length * metresPerUnit, 0.01 * tunedUnit, MIN_SIZE);
  if (shape.type === 'box') return new BodyShape.Box(shape.halfExtents.toArray().map(size));
  if (shape.type === 'sphere') return new BodyShape.Sphere(Vec3.ZERO, size(shape.radius));
  const half = (shape.height * metresPerUnit) / 2;
  return new BodyShape.Capsule([0, -half, 0], [0, half, 0], size(shape.radius));
}

/** The damping that gives a falling body the top speed that it has in Bullet, which is finite even for a share of 1. */
function dampingOf(shareLostInASecond: number): number {
  return 1 / (MMD_STEP / (1 - (1 - shareLostInASecond) ** MMD_STEP) - 1 / (HERTZ * SUBSTEPS));
}

function firstLayerOf({ isSecondary }: AuthoredPlan): number {
  return isSecondary ? FIRST_SECONDARY_LAYER : FIRST_AUTHORED_LAYER;
}

/** Beside a profile, guides meet only authored bodies, and those only the terrain too, so neither can move a ragdoll. */
function ignoredLayers({ authored, isSimulated }: BodyPlan, plan: AuthoredPlan): bigint {
  // Such a body misses MMD's floor too, and may be a counterweight that hangs far below it.
  if (collidesWithNothing(authored)) return ALL_LAYERS;
  const ignored = BigInt(authored.ignoredGroups) << BigInt(firstLayerOf(plan));
  if (!plan.isSecondary) return ignored;
  return ignored | ~(SECONDARY_LAYERS | (isSimulated ? 1n << BigInt(Layer.STATIC) : 0n));
}

/** It starts kinematic. */
export function makeBody(body: BodyPlan, plan: AuthoredPlan): GenericRigidBody {
  const { shape, group, friction, linearDamping, angularDamping } = body.authored;
  const minDamping = plan.isSecondary ? MIN_SECONDARY_DAMPING : { linear: 0, angular: 0 };
  return (
    GenericRigidBody.kinematic([shapeOf(shape, plan)])
      .filter(firstLayerOf(plan) + group, ignoredLayers(body, plan))
      // Bullet multiplies two bodies' friction, where we take the root of the product.
      .friction(Math.min(friction ** 2, MAX_COEFFICIENT))
      .damping(
        Math.max(dampingOf(linearDamping), minDamping.linear),
        Math.max(dampingOf(angularDamping), minDamping.angular),
      )
      .gravityScale(Math.min((MMD_GRAVITY * plan.tunedUnit) / DEFAULT_SETTINGS.gravity.length(), MAX_COEFFICIENT))
  );
}

/** Makes it dynamic or kinematic, while it is in no world. */
export function remakeBody(body: GenericRigidBody, source: BodyPlan, plan: AuthoredPlan, isDynamic: boolean): void {
  body.remake([shapeOf(source.authored.shape, plan)], isDynamic ? clamp(source.authored.mass, MIN_MASS, MAX_MASS) : 0);
}

interface AxisSettings {
  readonly lower: number;
  readonly upper: number;
  readonly stiffness: number;
}

function splitAxes({ lower, upper, stiffness }: AuthoredAxes): AxisSettings[] {
  return (['x', 'y', 'z'] as const).map((key) => ({ lower: lower[key], upper: upper[key], stiffness: stiffness[key] }));
}

function linearAxisOf({ lower, upper, stiffness }: AxisSettings, { metresPerUnit }: AuthoredPlan): AxisSettings {
  const inMetres = (length: number): number => clamp(length * metresPerUnit, -MAX_DISTANCE, MAX_DISTANCE);
  return { lower: inMetres(lower), upper: inMetres(upper), stiffness };
}

/** Bullet's angles have the other sign, and a torque goes with the square of the unit of length. */
function angularAxisOf({ lower, upper, stiffness }: AxisSettings, { tunedUnit }: AuthoredPlan): AxisSettings {
  const isFree = lower > upper || upper - lower > 2 * Math.PI - 1e-3;
  return {
    lower: isFree ? 1 : clamp(-upper, -Math.PI, Math.PI),
    upper: isFree ? -1 : clamp(-lower, -Math.PI, Math.PI),
    stiffness: stiffness * tunedUnit ** 2,
  };
}

/** As in MMD, only their groups keep jointed bodies from colliding. */
export function makeJoint(joint: JointPlan, plan: AuthoredPlan, bodies: readonly GenericRigidBody[]): SixAxisJoint {
  const { bodyA, bodyB, linear, angular } = joint.authored;
  const [frameA, frameB] = [bodyA, bodyB].map((body) => plan.bodies[body].restFrame.relate(joint.restFrame));
  const builder = SixAxisJoint.between(bodies[bodyA], bodies[bodyB]).localFrames(frameA, frameB).collideConnected(true);
  const axes = [
    ...splitAxes(linear).map((axis) => linearAxisOf(axis, plan)),
    ...splitAxes(angular).map((axis) => angularAxisOf(axis, plan)),
  ];
  for (const [i, { lower, upper, stiffness }] of axes.entries()) {
    builder.limits(JOINT_AXES[i], lower, upper).spring(JOINT_AXES[i], clamp(stiffness, 0, MAX_PUSH));
  }
  return builder.build();
}
