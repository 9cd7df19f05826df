import { checkBoolean, checkInstance, checkNumber, invalidArgument } from '../base/checks';
import { Frame, type FrameLike, readFrame } from '../base/frame';
import { Quat } from '../base/quat';
import { readDirection, readVec3, Vec3, type Vec3Like } from '../base/vec3';
import type { JointDefinition } from './definitions';
import { GenericRigidBody } from './generic-rigid-body';
import { MAX_COORDINATE, MAX_PUSH, MAX_TWIST } from './limits';

/** Splits the rotation from one joint frame to the other into a twist about z, and then a swing of that axis. */
export function swingAndTwist({ x, y, z, w }: Quat): { swing: number; twist: number } {
  return {
    swing: 2 * Math.atan2(Math.hypot(x, y), Math.hypot(z, w)),
    twist: 2 * Math.atan2(w < 0 ? -z : z, Math.abs(w)),
  };
}

/** Holds the origins of two frames together, one on each body. */
export abstract class PhysicsJoint {
  /** @internal */
  readonly definition: JointDefinition;

  protected constructor(
    readonly bodyA: GenericRigidBody,
    readonly bodyB: GenericRigidBody,
    definition: JointDefinition,
  ) {
    this.definition = definition;
  }

  /** How far apart the two anchors are now, in metres. */
  gap(): number {
    return this.relativeFrame().position.length();
  }

  protected relativeFrame(): Frame {
    const { localFrameA, localFrameB } = this.definition;
    return this.bodyA.frame().compose(localFrameA).relate(this.bodyB.frame().compose(localFrameB));
  }
}

/** The pose that the bodies have at `build()` is the joint's zero, unless `localFrames` says otherwise. */
abstract class JointBuilder {
  protected axis: Vec3 = Vec3.Z;
  protected maxSwing: number | null = null;
  protected twist: [number, number] | null = null;
  #anchor: Vec3 | null = null;
  #frames: [Frame, Frame] | null = null;
  #collideConnected = false;
  #frictionTorque = 0;

  constructor(
    protected readonly bodyA: GenericRigidBody,
    protected readonly bodyB: GenericRigidBody,
  ) {
    checkJointBodies(bodyA, bodyB);
  }

  /** In world space; by default body A's origin. */
  anchor(worldPoint: Vec3Like): this {
    this.#anchor = readVec3(worldPoint, 'anchor', MAX_COORDINATE);
    return this;
  }

  /** Gives the joint's frame within each body, in place of the anchor and the axis. The axis is their z. */
  localFrames(frameA: FrameLike, frameB: FrameLike): this {
    this.#frames = [readFrame(frameA, 'frameA', MAX_COORDINATE), readFrame(frameB, 'frameB', MAX_COORDINATE)];
    return this;
  }

  /** The largest torque, in N·m, with which the joint resists turning. */
  friction(torque: number): this {
    this.#frictionTorque = checkNumber(torque, 'friction torque', 0, MAX_PUSH);
    return this;
  }

  /** Jointed bodies pass through each other unless this is set. */
  collideConnected(enabled: boolean): this {
    this.#collideConnected = checkBoolean(enabled, 'enabled');
    return this;
  }

  protected setTwist(lower: number, upper: number): this {
    checkNumber(lower, 'lower', -MAX_TWIST, MAX_TWIST);
    this.twist = [lower, checkNumber(upper, 'upper', lower, MAX_TWIST)];
    return this;
  }

  protected define(type: JointDefinition['type']): JointDefinition {
    const [localFrameA, localFrameB] = this.#frames ?? [this.#frameWithin(this.bodyA), this.#frameWithin(this.bodyB)];
    const { maxSwing, twist } = this;
    const [collideConnected, frictionTorque] = [this.#collideConnected, this.#frictionTorque];
    return { type, localFrameA, localFrameB, maxSwing, twist, collideConnected, frictionTorque };
  }

  #frameWithin(body: GenericRigidBody): Frame {
    const frame = new Frame(this.#anchor ?? this.bodyA.position(), Quat.between(Vec3.Z, this.axis));
    return readFrame(body.frame().relate(frame), 'the anchor within its body', MAX_COORDINATE);
  }
}

export function checkJointBodies(bodyA: GenericRigidBody, bodyB: GenericRigidBody): void {
  if (checkInstance(bodyA, 'bodyA', GenericRigidBody) === checkInstance(bodyB, 'bodyB', GenericRigidBody)) {
    throw invalidArgument('bodyB', 'another body', 'bodyA');
  }
}

export class BallJointBuilder extends JointBuilder {
  /** In world space: the middle of the cone, and the axis of twist. By default +z. */
  twistAxis(axis: Vec3Like): this {
    this.axis = readDirection(axis, 'axis');
    return this;
  }

  /** The cone's half angle. Official Box3D narrows a cone wider than 90° to that. */
  swingLimit(angle: number): this {
    this.maxSwing = checkNumber(angle, 'angle', 0, Math.PI);
    return this;
  }

  twistLimits(lower: number, upper: number): this {
    return this.setTwist(lower, upper);
  }

  build(): BallJoint {
    return BallJoint.of(this.bodyA, this.bodyB, this.define('ball'));
  }
}

export class BallJoint extends PhysicsJoint {
  static between(bodyA: GenericRigidBody, bodyB: GenericRigidBody): BallJointBuilder {
    return new BallJointBuilder(bodyA, bodyB);
  }

  /** @internal */
  static of(bodyA: GenericRigidBody, bodyB: GenericRigidBody, definition: JointDefinition): BallJoint {
    return new BallJoint(bodyA, bodyB, definition);
  }

  swingAngle(): number {
    return swingAndTwist(this.relativeFrame().rotation).swing;
  }

  twistAngle(): number {
    return swingAndTwist(this.relativeFrame().rotation).twist;
  }
}

export class RevoluteJointBuilder extends JointBuilder {
  /** In world space; by default +z. */
  hingeAxis(axis: Vec3Like): this {
    this.axis = readDirection(axis, 'axis');
    return this;
  }

  /** Of body B's turn about the axis, by the right-hand rule. */
  limits(enabled: boolean, lower: number, upper: number): this {
    if (checkBoolean(enabled, 'enabled')) return this.setTwist(lower, upper);
    this.twist = null;
    return this;
  }

  build(): RevoluteJoint {
    return RevoluteJoint.of(this.bodyA, this.bodyB, this.define('hinge'));
  }
}

/** A hinge. */
export class RevoluteJoint extends PhysicsJoint {
  static between(bodyA: GenericRigidBody, bodyB: GenericRigidBody): RevoluteJointBuilder {
    return new RevoluteJointBuilder(bodyA, bodyB);
  }

  /** @internal */
  static of(bodyA: GenericRigidBody, bodyB: GenericRigidBody, definition: JointDefinition): RevoluteJoint {
    return new RevoluteJoint(bodyA, bodyB, definition);
  }

  angle(): number {
    return swingAndTwist(this.relativeFrame().rotation).twist;
  }
}

/** What `excludePair` adds: a joint that only keeps its bodies from colliding. */
export class PairExclusion extends PhysicsJoint {
  constructor(bodyA: GenericRigidBody, bodyB: GenericRigidBody) {
    const frames = { localFrameA: new Frame(), localFrameB: new Frame() };
    super(bodyA, bodyB, {
      type: 'filter',
      ...frames,
      collideConnected: false,
      maxSwing: null,
      twist: null,
      frictionTorque: 0,
    });
  }
}
