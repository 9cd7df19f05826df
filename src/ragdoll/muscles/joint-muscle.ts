import { Frame } from '../../base/math/frame';
import { copyRotation, fromRotationVector, scaleRotation, unrotate } from '../../base/math/in-place-rotations';
import { copy, mix, type Weighted } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { JointTuning } from '../../physics/joints/definition';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import { MAX_TWIST } from '../../physics/limits';
import type { StrengthCurve } from './curve';
import { LEAST_STRENGTH, type Pull, type Timing } from './pull';
import { SentValues } from './sent-values';
import { TurnAhead } from './turn-ahead';

/** What is asked of one joint. */
export interface JointOrder {
  /** The child, within its parent. */
  readonly goal: Frame;
  readonly strength: StrengthCurve;
  /** How far the socket turns to let the child pass the joint's limits, or leave its hinge's plane. */
  readonly give: Weighted;
  /** How far the socket slides to where the goal has it. */
  readonly slide: Weighted;
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

const [wanted, allowed, excess, spin] = [new Quat(), new Quat(), new Quat(), new Quat()];
const ahead = new Vec3();

/** Drives one joint by its own spring, which the engine solves implicitly and which acts equally on both bodies. */
export class JointMuscle {
  /** Frame A as the joint was made. */
  readonly seat: Frame;
  readonly #socket = new Frame();
  readonly #rest = new Quat();
  readonly #ahead = new TurnAhead();
  readonly #sent = new SentValues();
  /** As the joint was before the muscle last took it. */
  #plain: JointTuning;
  #tuning: Mutable<JointTuning> | null = null;
  #isEngaged = false;

  constructor(
    readonly joint: PhysicsJoint,
    readonly pull: Pull,
  ) {
    this.seat = joint.definition.localFrameA;
    this.#plain = joint.definition.tuning;
  }

  /** The goal is about to jump, which is no speed to keep up with. */
  forgetMotion(): void {
    this.#ahead.forget();
  }

  /** The joint may have come back as it was at any earlier time. */
  afterRestore(): void {
    this.#isEngaged ||= this.#tuning !== null;
    this.#sent.forget();
    this.forgetMotion();
  }

  drive(order: JointOrder, timing: Timing): void {
    const isPulling = order.strength.value >= LEAST_STRENGTH;
    // It may have been broken, or removed.
    if (this.joint.link === null) return;
    if (!isPulling && order.give.weight === 0 && order.slide.weight === 0) {
      this.#release();
      return;
    }
    const tuning = this.#engage();
    tuning.spring = isPulling ? this.pull : this.#plain.spring;
    this.#placeSocket(order);
    if (isPulling) this.#aim(tuning, timing);
    else this.#slacken(tuning);
    if (!this.#sent.update(this.#socket, this.#rest, order.strength)) return;
    this.joint.definition.localFrameA = this.#socket;
    this.joint.retune(tuning);
  }

  /** Whatever the caller has tuned meanwhile is kept. */
  #engage(): Mutable<JointTuning> {
    const { tuning } = this.joint.definition;
    if (!this.#isEngaged) this.#plain = tuning;
    this.#isEngaged = true;
    if (this.#tuning !== tuning) this.#sent.forget();
    if (this.#tuning !== tuning) this.#tuning = { ...tuning, restRotation: this.#rest };
    return this.#tuning;
  }

  #release(): void {
    if (!this.#isEngaged) return;
    const { definition } = this.joint;
    const { spring, rest, restRotation } = this.#plain;
    this.#isEngaged = false;
    this.forgetMotion();
    definition.localFrameA = this.seat;
    this.joint.retune({ ...definition.tuning, spring, rest, restRotation });
  }

  /** Leaves the goal in `allowed`, within the limits, and the socket's turn in `excess`. */
  #placeSocket({ goal, give, slide }: JointOrder): void {
    const { seat } = this;
    seat.rotation.invert(wanted).multiply(goal.rotation, wanted);
    wanted.multiply(this.joint.definition.localFrameB.rotation, wanted);
    this.#limit(wanted, allowed);
    scaleRotation(wanted.multiply(allowed.invert(excess), excess), give);
    seat.rotation.multiply(excess, this.#socket.rotation).normalize(this.#socket.rotation);
    mix(seat.position, goal.position, slide, this.#socket.position);
  }

  #aim(tuning: Mutable<JointTuning>, timing: Timing): void {
    this.pull.tune(timing);
    this.#ahead.update(excess.multiply(allowed, wanted), this.pull, timing);
    unrotate(excess, copy(this.#ahead.turn, ahead));
    fromRotationVector(ahead, this.#rest).multiply(allowed, this.#rest).normalize(this.#rest);
    const bend = 2 * Math.atan2(allowed.z, allowed.w) + ahead.z;
    tuning.rest = Math.max(-MAX_TWIST, Math.min(MAX_TWIST, bend));
  }

  #slacken(tuning: Mutable<JointTuning>): void {
    this.forgetMotion();
    copyRotation(this.#plain.restRotation, this.#rest);
    tuning.rest = this.#plain.rest;
  }

  /** Splits a rotation into a twist and then a swing, and holds each within the joint's limits. */
  #limit(rotation: Quat, out: Quat): void {
    const { type, tuning } = this.joint.definition;
    const { limit, cone } = tuning;
    const { z, w } = rotation;
    let half = Math.atan2(w < 0 ? -z : z, Math.abs(w));
    rotation.multiply(spin.set(0, 0, -Math.sin(half), Math.cos(half)), out);
    if (limit.enabled) half = Math.max(limit.lower / 2, Math.min(limit.upper / 2, half));

    const sine = Math.sqrt(out.x * out.x + out.y * out.y);
    const most = type === 'hinge' ? 0 : Math.sin(Math.min(cone.x, cone.y) / 2);
    const kept = (sine > most ? most / sine : 1) * (out.w < 0 ? -1 : 1);
    out.set(out.x * kept, out.y * kept, 0, Math.sqrt(Math.max(0, 1 - (sine * kept) ** 2)));
    out.multiply(spin.set(0, 0, Math.sin(half), Math.cos(half)), out);
  }
}
