import { checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type JointTuning, type JointType, UNTUNED } from '../../physics/joints/definition';
import { type PhysicsJoint, swingAndTwist } from '../../physics/joints/physics-joint';
import { MAX_DISTANCE, MAX_PUSH, MAX_SPEED, MAX_TWIST } from '../../physics/limits';
import type { Body2D } from './body-2d';
import type { Vec2Like } from './vec2';
import type { WorldState2D } from './world-state';

export type JointType2D = 'revolute' | 'prismatic' | 'distance' | 'weld' | 'mouse';

const TYPES: Partial<Record<JointType, JointType2D>> = {
  hinge: 'revolute',
  slider: 'prismatic',
  distance: 'distance',
  weld: 'weld',
  drag: 'mouse',
};

/** A joint of a `World2D`. It measures body B from body A, in pixels or in radians clockwise. */
export class Joint2D {
  readonly type: JointType2D;
  /** Null is the world itself, as it is for a mouse joint's A. */
  readonly bodyA: Body2D | null;
  readonly bodyB: Body2D | null;
  /** @internal */
  readonly state: WorldState2D;
  /** @internal */
  rigid: PhysicsJoint;

  /** @internal */
  constructor(state: WorldState2D, rigid: PhysicsJoint) {
    this.state = state;
    this.rigid = rigid;
    this.type = TYPES[rigid.definition.type] as JointType2D;
    [this.bodyA, this.bodyB] = endsOf(state, rigid);
    state.jointOf.set(rigid, this);
  }

  /** False once it or one of its bodies has been removed, or its world closed. */
  valid(): boolean {
    return this.rigid.link !== null;
  }

  /** Snapshots keep it. Null unless the joint is valid. */
  id(): number | null {
    return this.rigid.id();
  }

  /** Of a revolute joint, from -π to π. It is zero where the joint was made. */
  angle(): number {
    return swingAndTwist(this.#live('an angle', 'revolute').relativeFrame().rotation).twist;
  }

  /** Of a prismatic joint, along its axis. It is zero where the joint was made. */
  translation(): number {
    return this.#live('a translation', 'prismatic').relativeFrame().position.z * this.state.pixels.perMeter;
  }

  /** Of a distance joint, now. */
  length(): number {
    return this.#live('a length', 'distance').gap() * this.state.pixels.perMeter;
  }

  /** In rad/s, with a torque in kg·px²/s²; or in px/s, with a force in kg·px/s². */
  setMotor(speed: number, maxEffort: number): this {
    const unit = this.#unit();
    const { perMeter } = this.state.pixels;
    const effortUnit = this.type === 'revolute' ? perMeter * perMeter : perMeter;
    return this.#tune('a motor', {
      motor: {
        enabled: true,
        speed: checkNumber(speed, 'speed', -MAX_SPEED * unit, MAX_SPEED * unit) / unit,
        maxEffort: checkNumber(maxEffort, 'maxEffort', 0, MAX_PUSH * effortUnit) / effortUnit,
      },
    });
  }

  clearMotor(): this {
    return this.#tune('a motor', { motor: UNTUNED.motor });
  }

  /** On the angle, the translation or the length. */
  setLimits(lower: number, upper: number): this {
    const unit = this.#unit();
    const maxValue = this.type === 'revolute' ? MAX_TWIST : MAX_DISTANCE * unit;
    checkNumber(lower, 'lower', this.type === 'distance' ? 0 : -maxValue, maxValue);
    checkNumber(upper, 'upper', lower, maxValue);
    return this.#tune('limits', { limit: { enabled: true, lower: lower / unit, upper: upper / unit } });
  }

  clearLimits(): this {
    return this.#tune('limits', { limit: UNTUNED.limit });
  }

  /** Where a mouse joint pulls to. */
  setTarget(target: Vec2Like): this {
    const point = this.state.pixels.readPoint(target, 'target');
    const { bodyA, bodyB } = this.#live('a target', 'mouse');
    bodyA?.teleport(point);
    this.state.core.world.setAwake(bodyB as GenericRigidBody, true);
    return this;
  }

  /** How many of the caller's units make a metre or a radian. */
  #unit(): number {
    return this.type === 'revolute' ? 1 : this.state.pixels.perMeter;
  }

  #tune(what: string, changes: Partial<JointTuning>): this {
    const rigid = this.#live(what, 'revolute', 'prismatic', 'distance');
    const { motor, limit } = { ...rigid.definition.tuning, ...changes };
    // A distance joint is a rod unless it has a spring, and one of zero hertz only frees it.
    const enabled = this.type === 'distance' && (motor.enabled || limit.enabled);
    rigid.tune({ ...changes, spring: { ...UNTUNED.spring, enabled } });
    return this;
  }

  #live(what: string, ...types: JointType2D[]): PhysicsJoint {
    this.state.core.native.open();
    if (!this.valid()) throw new TumbleboneError('INVALID_STATE', 'The joint has been removed from its world');
    if (types.includes(this.type)) return this.rigid;
    throw new TumbleboneError('INVALID_STATE', `A ${this.type} joint does not have ${what}`);
  }
}

function endsOf({ bodyOf }: WorldState2D, { bodyA, bodyB }: PhysicsJoint): (Body2D | null)[] {
  return [bodyA, bodyB].map((end) => (end && bodyOf.get(end)) ?? null);
}

/** Gives a restored joint its handle: its own, or `former` if that is the same joint made anew, or a new one. */
export function adoptJoint(state: WorldState2D, rigid: PhysicsJoint, former: Joint2D | undefined): void {
  const [bodyA, bodyB] = endsOf(state, rigid);
  const type = TYPES[rigid.definition.type];
  if (type === undefined || (bodyA === null && bodyB === null)) return;
  const fits = (joint: Joint2D | undefined): boolean =>
    joint?.type === type && joint.bodyA === bodyA && joint.bodyB === bodyB && (joint.rigid === rigid || !joint.valid());
  const joint = [state.jointOf.get(rigid), former].find(fits) ?? new Joint2D(state, rigid);
  joint.rigid = rigid;
  state.jointOf.set(rigid, joint);
}
