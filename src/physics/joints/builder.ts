import { checkBoolean, checkInstance, invalidArgument } from '../../base/checks';
import { Frame, type FrameLike, readFrame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import { readVec3, type Vec3, type Vec3Like } from '../../base/math/vec3';
import { GenericRigidBody } from '../generic-rigid-body';
import { MAX_POSITION } from '../limits';
import { checkEffort, type JointDefinition, type JointTuning, type JointType, UNTUNED } from './definition';
import { frameOf, type JointEnd, reachOf } from './physics-joint';

/** The shortest turn from z to a unit vector, without the trigonometry that platforms round differently. */
export function turnZTo({ x, y, z }: Vec3): Quat {
  return z < -1 + 1e-12 ? new Quat(0, -1, 0, 0) : new Quat(-y, x, 0, 1 + z).normalize();
}

export function frameWithin(end: JointEnd, point: Vec3, rotation: Quat): Frame {
  return readFrame(frameOf(end).relate(new Frame(point, rotation)), 'the anchor within its body', reachOf(end));
}

export function checkEnds(bodyA: JointEnd, bodyB: JointEnd): void {
  if (bodyA !== null) checkInstance(bodyA, 'bodyA', GenericRigidBody);
  if (bodyB !== null) checkInstance(bodyB, 'bodyB', GenericRigidBody);
  if (bodyA === bodyB) throw invalidArgument('bodyB', 'another body', bodyB && 'bodyA');
}

/** The pose that the bodies have at `build()` is the joint's zero, unless `localFrames` says otherwise. */
export abstract class JointBuilder {
  /** @internal Of both frames, in world space. */
  protected rotation: Quat = Quat.IDENTITY;
  /** @internal */
  protected worldAnchors: readonly [Vec3, Vec3] | null = null;
  readonly #tuning = { ...UNTUNED };
  #frames: readonly [Frame, Frame] | null = null;
  #collideConnected = false;

  constructor(
    protected readonly bodyA: JointEnd,
    protected readonly bodyB: JointEnd,
  ) {
    checkEnds(bodyA, bodyB);
  }

  /** In world space, for both bodies. */
  anchor(worldPoint: Vec3Like): this {
    return this.anchors(worldPoint, worldPoint);
  }

  /** In world space, one for each body. */
  anchors(onBodyA: Vec3Like, onBodyB: Vec3Like): this {
    this.worldAnchors = [readVec3(onBodyA, 'anchor', MAX_POSITION), readVec3(onBodyB, 'anchor', MAX_POSITION)];
    return this;
  }

  /** Gives the joint's frame within each body, in place of the anchor and the axis. The axis is their z. */
  localFrames(frameA: FrameLike, frameB: FrameLike): this {
    this.#frames = [readFrame(frameA, 'frameA', reachOf(this.bodyA)), readFrame(frameB, 'frameB', reachOf(this.bodyB))];
    return this;
  }

  /** Jointed bodies pass through each other unless this is set. */
  collideConnected(enabled: boolean): this {
    this.#collideConnected = checkBoolean(enabled, 'enabled');
    return this;
  }

  /** A step's force above this, in newtons, breaks the joint. Zero, the default, means never. */
  breakForce(force: number): this {
    return this.tune({ breakForce: checkEffort(force, 'force') });
  }

  /** A step's torque above this, in N·m, breaks the joint. Zero, the default, means never. */
  breakTorque(torque: number): this {
    return this.tune({ breakTorque: checkEffort(torque, 'torque') });
  }

  /** @internal */
  protected tune(changes: Partial<JointTuning>): this {
    Object.assign(this.#tuning, changes);
    return this;
  }

  /** @internal */
  protected define(type: JointType, defaultAnchors: () => readonly [Vec3, Vec3]): JointDefinition {
    const [localFrameA, localFrameB] = this.#frames ?? this.#framesAt(this.worldAnchors ?? defaultAnchors());
    return { type, localFrameA, localFrameB, collideConnected: this.#collideConnected, tuning: { ...this.#tuning } };
  }

  /** @internal Of body A and of body B. The world borrows the other's. */
  protected origins(): readonly [Vec3, Vec3] {
    return [frameOf(this.bodyA ?? this.bodyB).position, frameOf(this.bodyB ?? this.bodyA).position];
  }

  /** @internal For joints that turn: body B then swings about body A. */
  protected atBodyA(): readonly [Vec3, Vec3] {
    const [origin] = this.origins();
    return [origin, origin];
  }

  /** @internal For joints that do not turn, which are firmest where they have the least leverage on what can move. */
  protected betweenDynamicBodies(): readonly [Vec3, Vec3] {
    const [a, b] = this.origins();
    const movesA = this.bodyA?.type() === 'dynamic';
    const movesB = this.bodyB?.type() === 'dynamic';
    const point = movesA === movesB ? a.lerp(b, 0.5) : movesA ? a : b;
    return [point, point];
  }

  #framesAt([onA, onB]: readonly [Vec3, Vec3]): [Frame, Frame] {
    return [frameWithin(this.bodyA, onA, this.rotation), frameWithin(this.bodyB, onB, this.rotation)];
  }
}
