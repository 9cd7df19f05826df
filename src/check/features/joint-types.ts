/** How a scenario describes each type of joint. Its tuning is also what the action `set` takes. */
import { described, type JsonType, listOf, numberIn, optional, type Read, word } from '../../base/json/json-type';
import { ANGLE, ANGULAR_SPEED, type Dimension, FREQUENCY, LENGTH, SPEED, TORQUE } from '../../base/units';
import type { AxisJoint } from '../../physics/joints/axis-joint';
import { BallJoint } from '../../physics/joints/ball-joint';
import type { JointBuilder } from '../../physics/joints/builder';
import { DistanceJoint } from '../../physics/joints/distance-joint';
import type { JointEnd, PhysicsJoint } from '../../physics/joints/physics-joint';
import { PrismaticJoint } from '../../physics/joints/prismatic-joint';
import { RevoluteJoint } from '../../physics/joints/revolute-joint';
import { JOINT_AXES, type JointAxis, SixAxisJoint } from '../../physics/joints/six-axis-joint';
import { WeldJoint } from '../../physics/joints/weld-joint';
import type { Members } from '../feature';
import { numberOf, vectorOf } from '../quantity';
import { FORCE } from '../reading/dimensions';
import { amount, converted, direction, fields, read, rotation, shortOr } from '../reading/shapes';

type Fields = Record<string, JsonType<unknown>>;
export type Given<Of extends Fields> = { [Key in keyof Of]: Read<Of[Key]> };

export interface JointType<
  Joint extends PhysicsJoint = PhysicsJoint,
  Layout extends Fields = Fields,
  Tuning extends Fields = Fields,
> {
  readonly class: { readonly prototype: Joint };
  /** What is fixed once it is built. */
  readonly layout: Layout;
  readonly tuning: Tuning;
  between(a: JointEnd, b: JointEnd, layout: Given<Layout>): JointBuilder & { build(): Joint };
  tune(joint: Joint, tuning: Given<Tuning>): void;
  members(joint: Joint): Members;
}

function jointType<Joint extends PhysicsJoint, Layout extends Fields, Tuning extends Fields>(
  type: JointType<Joint, Layout, Tuning>,
): JointType {
  return type as unknown as JointType;
}

/** False turns it off. */
function switched<T>(shape: JsonType<T>): JsonType<T | false | undefined> {
  return optional({
    schema: { anyOf: [{ const: false }, shape.schema] },
    read: (value, path) => value !== false && read(shape, value, path),
  });
}

const SOFTNESS = { hertz: amount(FREQUENCY, 0), dampingRatio: optional(numberIn(0), 1) };
const friction = optional(amount(TORQUE, 0));
const limits = (of: Dimension) => switched(listOf(amount(of), 2));

function axisTuning(coordinate: Dimension, speed: Dimension, effort: Dimension) {
  return {
    limits: limits(coordinate),
    motor: switched(
      fields({ speed: amount(speed), max: described('The greatest force or torque.', amount(effort, 0)) }),
    ),
    spring: switched(fields({ ...SOFTNESS, rest: optional(amount(coordinate)) })),
  };
}

const SLIDING = axisTuning(LENGTH, SPEED, FORCE);

function tuneLimits(joint: AxisJoint | BallJoint, given: number[] | false | undefined): void {
  if (given !== undefined) joint.setLimits(given !== false, ...(given || []));
}

function tuneAxis(joint: AxisJoint, { limits, motor, spring }: Given<typeof SLIDING>): void {
  tuneLimits(joint, limits);
  if (motor === false) joint.setMotor(false);
  if (motor) joint.setMotor(true, motor.speed, motor.max);
  if (spring === false) joint.setSpring(false);
  if (spring) joint.setSpring(true, spring.hertz, spring.dampingRatio, spring.rest);
}

function tuneSprings(joint: BallJoint | WeldJoint, { spring, linearSpring }: Given<typeof SPRINGS>): void {
  if (spring === false) joint.setSpring(false);
  if (spring) joint.setSpring(true, spring.hertz, spring.dampingRatio);
  if (linearSpring) joint.setLinearSpring(linearSpring.hertz, linearSpring.dampingRatio);
}

const SPRINGS = { spring: switched(fields(SOFTNESS)), linearSpring: optional(fields(SOFTNESS)) };

function freedom(of: Dimension) {
  const spring = fields({ stiffness: numberIn(0), damping: optional(numberIn(0), 0), rest: optional(amount(of)) });
  const full = fields({ limits: optional(listOf(amount(of), 2)), spring: optional(spring) });
  const free = converted(word(['free']), () => ({ limits: undefined, spring: undefined }));
  return optional(described('Locked unless it is given, and free unless it has limits.', shortOr(free, full)));
}

const FREEDOMS = Object.fromEntries(
  JOINT_AXES.map((axis) => [axis, freedom(axis.startsWith('linear') ? LENGTH : ANGLE)]),
) as Record<JointAxis, ReturnType<typeof freedom>>;

export const JOINT_TYPES: Readonly<Record<string, JointType>> = {
  revolute: jointType({
    class: RevoluteJoint,
    layout: { axis: optional(direction, [0, 0, 1]) },
    tuning: { ...axisTuning(ANGLE, ANGULAR_SPEED, TORQUE), friction },
    between: (a, b, { axis }) => RevoluteJoint.between(a, b).hingeAxis(axis),
    tune(joint, given) {
      tuneAxis(joint, given);
      if (given.friction !== undefined) joint.setFriction(given.friction);
    },
    members: (joint) => ({ angle: numberOf(ANGLE, () => joint.angle()) }),
  }),
  prismatic: jointType({
    class: PrismaticJoint,
    layout: { axis: optional(direction, [1, 0, 0]) },
    tuning: SLIDING,
    between: (a, b, { axis }) => PrismaticJoint.between(a, b).slideAxis(axis),
    tune: tuneAxis,
    members: (joint: PrismaticJoint) => ({ translation: numberOf(LENGTH, () => joint.translation()) }),
  }),
  distance: jointType({
    class: DistanceJoint,
    layout: {},
    tuning: { length: optional(amount(LENGTH, 0)), range: described('Makes it a rope.', limits(LENGTH)), ...SLIDING },
    between: (a, b) => DistanceJoint.between(a, b),
    tune(joint, given) {
      if (given.length !== undefined) joint.setLength(given.length);
      if (given.range !== undefined) joint.setSpring(given.range !== false, 0, 0);
      tuneLimits(joint, given.range);
      tuneAxis(joint, given);
    },
    members: (joint) => ({ length: numberOf(LENGTH, () => joint.length()) }),
  }),
  ball: jointType({
    class: BallJoint,
    layout: { axis: optional(direction, [0, 0, 1]) },
    tuning: { swingLimit: optional(amount(ANGLE)), twistLimits: limits(ANGLE), ...SPRINGS, friction },
    between: (a, b, { axis }) => BallJoint.between(a, b).twistAxis(axis),
    tune(joint, given) {
      if (given.swingLimit !== undefined) joint.setSwingLimit(given.swingLimit);
      tuneLimits(joint, given.twistLimits);
      tuneSprings(joint, given);
      if (given.friction !== undefined) joint.setFriction(given.friction);
    },
    members: (joint) => ({
      swingAngle: numberOf(ANGLE, () => joint.swingAngle()),
      twistAngle: numberOf(ANGLE, () => joint.twistAngle()),
    }),
  }),
  weld: jointType({
    class: WeldJoint,
    layout: {},
    tuning: { ...SPRINGS, angularSpring: optional(fields(SOFTNESS)) },
    between: (a, b) => WeldJoint.between(a, b),
    tune(joint, given) {
      tuneSprings(joint, given);
      if (given.angularSpring) joint.setAngularSpring(given.angularSpring.hertz, given.angularSpring.dampingRatio);
    },
    members: () => ({}),
  }),
  sixAxis: jointType({
    class: SixAxisJoint,
    layout: { orientation: optional(rotation, [0, 0, 0]) },
    tuning: FREEDOMS,
    between: (a, b, { orientation }) => SixAxisJoint.between(a, b).orientation(orientation),
    tune(joint, given) {
      for (const axis of JOINT_AXES) {
        const { limits, spring } = given[axis] ?? {};
        if (limits) joint.setLimits(axis, limits[0], limits[1]);
        else if (given[axis]) joint.setFree(axis);
        if (spring) joint.setSpring(axis, spring.stiffness, spring.damping, spring.rest);
      }
    },
    members: (joint) => ({
      translation: vectorOf(LENGTH, () => joint.translation()),
      angles: vectorOf(ANGLE, () => joint.angles()),
    }),
  }),
};
