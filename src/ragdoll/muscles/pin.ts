import { Frame } from '../../base/math/frame';
import { fromRotationVector } from '../../base/math/in-place-rotations';
import { add, copy, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { type JointTuning, UNTUNED } from '../../physics/joints/definition';
import { WeldJoint } from '../../physics/joints/weld-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { snapOffset } from '../placement';
import type { StrengthCurve } from './curve';
import type { MassData } from './mass-data';
import type { Pull, Timing } from './pull';
import { SentValues } from './sent-values';
import { TurnAhead } from './turn-ahead';

/** In seconds. A weak spring lags so long that the goal's present speed says nothing of where it will be. */
const MOST_LEAD = 0.5;

const [arm, travel] = [new Vec3(), new Vec3()];

/** A soft weld between a body's centre of mass and a moving frame in the world. */
export class Pin {
  readonly joint: WeldJoint;
  readonly #hold = new Frame();
  readonly #center: Vec3;
  readonly #tuning: JointTuning;
  readonly #ahead = new TurnAhead();
  readonly #sent = new SentValues();
  readonly #last = { position: new Vec3(), arm: new Vec3(), isKnown: false };

  constructor(
    own: MassData,
    readonly linear: Pull,
    readonly angular: Pull,
  ) {
    this.#center = own.center;
    this.#tuning = { ...UNTUNED, spring: angular, anchorSpring: linear };
    this.joint = new WeldJoint(null, own.body, {
      type: 'weld',
      localFrameA: this.#hold,
      localFrameB: new Frame(own.center),
      collideConnected: true,
      tuning: this.#tuning,
    });
  }

  /** The goal is about to jump, or the joint has been restored. */
  forgetMotion(): void {
    this.#last.isKnown = false;
    this.#ahead.forget();
    this.#sent.forget();
  }

  release(world: RigidBodyWorld): void {
    if (this.joint.link === null) return;
    world.remove(this.joint);
    this.forgetMotion();
  }

  drive(world: RigidBodyWorld, goal: Frame, strength: StrengthCurve, timing: Timing): void {
    const { joint } = this;
    const hold = this.#hold;
    this.linear.tune(timing);
    this.angular.tune(timing);
    this.#ahead.update(goal.rotation, this.angular, timing);
    fromRotationVector(this.#ahead.turn, hold.rotation).multiply(goal.rotation, hold.rotation).normalize(hold.rotation);
    this.#aimAhead(goal, timing);
    if (!this.#sent.update(hold, Quat.IDENTITY, strength) && joint.link !== null) return;
    joint.definition.localFrameA = hold;
    joint.retune(this.#tuning);
    if (joint.link === null) world.add(joint);
  }

  #aimAhead({ position, rotation }: Frame, timing: Timing): void {
    const last = this.#last;
    const steps = last.isKnown ? Math.min(this.linear.lead, MOST_LEAD) / timing.stepSeconds : 0;
    rotation.rotate(this.#center, arm);
    const { x, y, z } = subtract(add(subtract(position, last.position, travel), arm, travel), last.arm, travel);
    travel.set(snapOffset(arm.x + steps * x), snapOffset(arm.y + steps * y), snapOffset(arm.z + steps * z));
    add(position, travel, this.#hold.position);
    copy(position, last.position);
    copy(arm, last.arm);
    last.isKnown = true;
  }
}
