import { clamp } from '../../base/math/scalar';
import type { CarStep } from './car-step';
import type { Wheel } from './wheel';

/**
 * The slip at which a tyre gives all of its grip, that which the assists allow, and its grip sideways as a multiple of
 * that along it. The trailing ones are stiffer and have grip to spare, so a car at its limit runs wide and does not spin.
 */
const LEADING = { peakSlip: 0.12, assistedSlip: 0.18, sideGrip: 1 };
const TRAILING = { peakSlip: 0.06, assistedSlip: 0.07, sideGrip: 1.4 };
/** In m/s. Slip is a share of the speed, so each use of it needs a least speed. */
const MIN_SOLVED_SPEED = 0.05;
const MIN_REPORTED_SPEED = 1;
const MIN_ASSISTED_SPEED = 1;
/** Below this speed the tread holds its place, and takes back this share of its stretch in each step. */
const HOLDING_SPEED = 0.5;
const RECOVERY = 0.2;
const NEWTON_STEPS = 3;

/**
 * A tyre's force grows with its slip up to grip x load, in an ellipse that braking and cornering share. It is solved
 * together with the wheel's spin and brake, at the end of the step, so it is stable down to a standstill.
 */
export class Tyre {
  #kind = LEADING;
  #peakSlipSpeed = 0;
  #isSliding = false;
  /** The wheel's angular momentum, with the drive's; and the most that the brake can take from it. */
  #momentum = 0;
  #braking = 0;
  /** With no force, the tread's speeds over the ground; and its inverse mass along the way that it rolls. */
  #freeAlong = 0;
  #freeAcross = 0;
  #inverseMassAlong = 0;

  constructor(private readonly wheel: Wheel) {}

  /** Call it once the wheel has its torques, and before any velocity has changed. */
  prepare(step: CarStep, isHandbraked: boolean): void {
    const { isFront, along, ground } = this.wheel;
    const isGoingForward = along.speed > -HOLDING_SPEED;
    this.#kind = isFront === isGoingForward ? LEADING : TRAILING;
    if (ground !== null) this.#assist(step, isHandbraked);
    this.#begin(step);
  }

  /** Anti-lock braking and traction control: each cuts its torque to what brings the wheel to the best slip. */
  #assist({ tuning, seconds }: CarStep, isHandbraked: boolean): void {
    const { wheel } = this;
    const { along, across, state, inertia } = wheel;
    const { peakSlip, assistedSlip, sideGrip } = this.#kind;
    const speed = Math.max(Math.abs(along.speed), MIN_ASSISTED_SPEED);
    const sideSlip = (sideGrip * across.speed) / speed;
    const slip = Math.max(peakSlip, Math.sqrt(assistedSlip * assistedSlip + sideSlip * sideSlip));
    const roadTorque = ((wheel.friction * state.load * assistedSlip) / slip) * tuning.wheelRadius;
    const toTorque = inertia / (tuning.wheelRadius * seconds);
    const maxTorque = roadTorque + assistedSlip * speed * toTorque;
    const excess = (state.spin * tuning.wheelRadius - along.speed) * toTorque;
    if (tuning.tractionControl) {
      wheel.driveTorque = clamp(wheel.driveTorque, Math.min(0, -maxTorque - excess), Math.max(0, maxTorque - excess));
    }
    if (tuning.antiLock && !isHandbraked && speed > MIN_ASSISTED_SPEED) {
      wheel.brakeTorque = clamp(
        maxTorque + Math.sign(along.speed) * (excess + wheel.driveTorque),
        0,
        wheel.brakeTorque,
      );
    }
  }

  #begin({ tuning, seconds }: CarStep): void {
    const { along, across, state, inertia, driveTorque, brakeTorque, ground } = this.wheel;
    this.#momentum = inertia * state.spin + driveTorque * seconds;
    this.#braking = (brakeTorque + tuning.rollingResistance * state.load * tuning.wheelRadius) * seconds;
    if (ground === null) return;
    this.#peakSlipSpeed = this.#kind.peakSlip * Math.max(Math.abs(along.speed), MIN_SOLVED_SPEED);
    // Pushes that the solver cannot foresee, such as a trailer's, would otherwise make a parked car creep.
    const holds = Math.abs(along.speed) < HOLDING_SPEED;
    state.stretchAlong = holds ? state.stretchAlong + (along.speed - state.spin * tuning.wheelRadius) * seconds : 0;
    state.stretchAcross = holds ? state.stretchAcross + across.speed * seconds : 0;
    along.wanted = state.forceAlong * seconds;
    across.wanted = state.forceAcross * seconds;
  }

  solve({ tuning: { wheelRadius }, seconds }: CarStep): void {
    const { along, across, state, inertia } = this.wheel;
    along.measure();
    across.measure();
    this.#freeAlong = along.speed - along.inverseMass * along.impulse + (RECOVERY * state.stretchAlong) / seconds;
    this.#freeAcross = across.speed - across.inverseMass * across.impulse + (RECOVERY * state.stretchAcross) / seconds;
    this.#inverseMassAlong = along.inverseMass;
    this.#grip();
    // That was for a wheel which the brake stops. If the brake cannot, it does all that it can and the wheel turns.
    const needed = wheelRadius * along.wanted - this.#momentum;
    if (Math.abs(needed) > this.#braking) {
      this.#freeAlong -= (wheelRadius * (this.#momentum + Math.sign(needed) * this.#braking)) / inertia;
      this.#inverseMassAlong += (wheelRadius * wheelRadius) / inertia;
      this.#grip();
    }
    along.push();
    across.push();
  }

  finish({ tuning: { wheelRadius }, seconds }: CarStep): void {
    const { along, across, state, inertia, ground } = this.wheel;
    state.forceAlong = ground === null ? 0 : along.impulse / seconds;
    state.forceAcross = ground === null ? 0 : across.impulse / seconds;
    const momentum = this.#momentum - wheelRadius * state.forceAlong * seconds;
    state.spin = (Math.max(0, momentum - this.#braking) + Math.min(0, momentum + this.#braking)) / inertia;
    state.angle = (state.angle + state.spin * seconds) % (2 * Math.PI);
    if (ground === null || this.#isSliding) state.stretchAlong = state.stretchAcross = 0;
    if (ground === null) {
      state.slipRatio = state.sideSlip = 0;
      return;
    }
    along.measure();
    across.measure();
    const speed = Math.max(Math.abs(along.speed), MIN_REPORTED_SPEED);
    state.slipRatio = Math.abs(state.spin * wheelRadius - along.speed) / speed;
    state.sideSlip = Math.abs(across.speed) / speed;
  }

  /** Finds the impulse that opposes the slip which it leaves. */
  #grip(): void {
    const { along, across, normal, friction } = this.wheel;
    // Across the wheel, impulses are scaled to make the ellipse a circle.
    const { sideGrip } = this.#kind;
    const limit = friction * normal.impulse;
    along.wanted = across.wanted = 0;
    this.#isSliding = true;
    if (limit < 1e-30) return;
    // The slip speed that is left for each unit of impulse. In a slide, Newton's method raises it to meet the limit.
    let softness = this.#peakSlipSpeed / limit;
    for (let step = 0; ; step++) {
      const yieldAlong = this.#inverseMassAlong + softness;
      const yieldAcross = across.inverseMass * sideGrip * sideGrip + softness;
      const x = -this.#freeAlong / yieldAlong;
      const y = (-this.#freeAcross * sideGrip) / yieldAcross;
      const size = Math.sqrt(x * x + y * y);
      if (size <= limit || step === NEWTON_STEPS) {
        const scale = size > limit ? limit / size : 1;
        along.wanted = x * scale;
        across.wanted = y * scale * sideGrip;
        this.#isSliding = step > 0;
        return;
      }
      softness += ((size / limit - 1) * size * size) / ((x * x) / yieldAlong + (y * y) / yieldAcross);
    }
  }
}
