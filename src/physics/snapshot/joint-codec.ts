/** A joint's record is its two bodies, then its type and frames, then the tuning that can change. */
import { type Frame, readFrame } from '../../base/math/frame';
import { readQuat } from '../../base/math/quat';
import type { GenericRigidBody } from '../generic-rigid-body';
import { BallJoint } from '../joints/ball-joint';
import {
  type AxisTuning,
  checkCoordinate,
  checkEffort,
  isDrag,
  type JointDefinition,
  type JointTuning,
  type JointType,
  readAxisLimits,
  readAxisSpring,
  readCone,
  readLimit,
  readMotor,
  readSpring,
  type Spring,
} from '../joints/definition';
import { DistanceJoint } from '../joints/distance-joint';
import { type JointEnd, PhysicsJoint, reachOf } from '../joints/physics-joint';
import { PrismaticJoint } from '../joints/prismatic-joint';
import { RevoluteJoint } from '../joints/revolute-joint';
import { JOINT_AXES, SixAxisJoint } from '../joints/six-axis-joint';
import { WeldJoint } from '../joints/weld-joint';
import type { WorldContents } from '../world/world-contents';
import type { SavedRecord } from './assignment';
import { type ByteReader, type ByteWriter, badSnapshot, encode, sameBytes } from './bytes';

/** This list is the format. */
const TYPES = ['ball', 'hinge', 'weld', 'distance', 'slider', 'exclusion', 'drag', 'mainDrag', 'sixAxis'] as const;

const CLASSES: Partial<Record<JointType, typeof PhysicsJoint>> = {
  ball: BallJoint,
  hinge: RevoluteJoint,
  weld: WeldJoint,
  distance: DistanceJoint,
  slider: PrismaticJoint,
  sixAxis: SixAxisJoint,
};

function writeFixed(out: ByteWriter, { type, collideConnected, localFrameA, localFrameB }: JointDefinition): void {
  out.choice(TYPES, type);
  out.flag(collideConnected);
  for (const { position, rotation } of [localFrameA, localFrameB]) {
    out.vector(position);
    out.rotation(rotation);
  }
}

function readLocalFrame(input: ByteReader, end: JointEnd): Frame {
  return readFrame({ position: input.vector(), rotation: input.rotation() }, "a joint's frame", reachOf(end));
}

function writeSwitched(out: ByteWriter, enabled: boolean, first: number, second: number): void {
  out.flag(enabled);
  out.f64(first);
  out.f64(second);
}

function writeSpring(out: ByteWriter, { enabled, hertz, dampingRatio }: Spring): void {
  writeSwitched(out, enabled, hertz, dampingRatio);
}

function writeTuning(out: ByteWriter, tuning: JointTuning): void {
  const { limit, motor, cone } = tuning;
  writeSwitched(out, limit.enabled, limit.lower, limit.upper);
  writeSwitched(out, motor.enabled, motor.speed, motor.maxEffort);
  writeSpring(out, tuning.spring);
  out.f64(tuning.rest);
  out.rotation(tuning.restRotation);
  writeSpring(out, tuning.anchorSpring);
  for (const value of [cone.x, cone.y, tuning.frictionTorque, tuning.breakForce, tuning.breakTorque]) out.f64(value);
  for (const { lower, upper, stiffness, damping, rest } of tuning.axes) {
    for (const value of [lower, upper, stiffness, damping, rest]) out.f64(value);
  }
}

function readAxis(input: ByteReader, index: number): AxisTuning {
  return {
    ...readAxisLimits(index, input.f64(), input.f64()),
    ...readAxisSpring(index, input.f64(), input.f64(), input.f64()),
  };
}

function readTuning(input: ByteReader, type: JointType): JointTuning {
  return {
    limit: readLimit(type, input.flag(), input.f64(), input.f64()),
    motor: readMotor(input.flag(), input.f64(), input.f64()),
    spring: readSpring(input.flag(), input.f64(), input.f64()),
    rest: checkCoordinate(type, input.f64(), 'rest'),
    restRotation: readQuat(input.rotation(), 'restRotation'),
    anchorSpring: readSpring(input.flag(), input.f64(), input.f64()),
    cone: readCone(input.f64(), input.f64()),
    frictionTorque: checkEffort(input.f64(), 'frictionTorque'),
    breakForce: checkEffort(input.f64(), 'breakForce'),
    breakTorque: checkEffort(input.f64(), 'breakTorque'),
    axes: type === 'sixAxis' ? JOINT_AXES.map((_, index) => readAxis(input, index)) : [],
  };
}

export function writeJoint(out: ByteWriter, joint: PhysicsJoint, contents: WorldContents): void {
  for (const end of [joint.bodyA, joint.bodyB]) out.id(contents.bodyAt(end).link?.id ?? 0);
  writeFixed(out, joint.definition);
  writeTuning(out, joint.definition.tuning);
}

function endOf(body: GenericRigidBody): JointEnd {
  return body.definition.role === 'worldAnchor' ? null : body;
}

export class SavedJoint implements SavedRecord<PhysicsJoint> {
  readonly #a: JointEnd;
  readonly #b: JointEnd;
  readonly #definition: JointDefinition;

  constructor(input: ByteReader, bodyById: (id: number) => GenericRigidBody) {
    this.#a = endOf(bodyById(input.id()));
    this.#b = endOf(bodyById(input.id()));
    const [type, collideConnected] = [input.choice(TYPES), input.flag()];
    const [localFrameA, localFrameB] = [readLocalFrame(input, this.#a), readLocalFrame(input, this.#b)];
    this.#definition = { type, localFrameA, localFrameB, collideConnected, tuning: readTuning(input, type) };
  }

  likeness({ bodyA, bodyB, definition }: PhysicsJoint): number {
    const fixedPart = (of: JointDefinition): Uint8Array => encode((out) => writeFixed(out, of));
    const saved = fixedPart(this.#definition);
    if (bodyA !== this.#a || bodyB !== this.#b) return 0;
    if (sameBytes(fixedPart(definition), saved)) return 2;
    // Muscles move frame A.
    return Number(sameBytes(fixedPart({ ...definition, localFrameA: this.#definition.localFrameA }), saved));
  }

  build(): PhysicsJoint {
    return new (CLASSES[this.#definition.type] ?? PhysicsJoint)(this.#a, this.#b, this.#definition);
  }

  check({ bodyA, bodyB, definition }: PhysicsJoint): void {
    const [roleA, roleB] = [bodyA, bodyB].map((end) => end?.definition.role ?? 'body');
    const isSound = isDrag(definition)
      ? roleA === 'dragAnchor' && bodyB?.type() === 'dynamic'
      : roleA === 'body' && roleB === 'body' && bodyA !== bodyB;
    if (!isSound) throw badSnapshot('a joint holds what it cannot');
  }

  apply(joint: PhysicsJoint): void {
    joint.definition.localFrameA = this.#definition.localFrameA;
    joint.retune(this.#definition.tuning);
  }
}
