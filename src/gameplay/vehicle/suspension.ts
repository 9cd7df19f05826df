import { clamp } from '../../base/math/scalar';
import type { CarStep } from './car-step';
import type { Wheel } from './wheel';

/** In m/s. A damper's valve opens here, or a kerb taken fast would throw the car. */
const BLOW_OFF_SPEED = 3;
/** The share of the travel in which the bump stop looks ahead. */
const STOP_MARGIN = 0.2;
/** How fast the bump stop gives back an overshoot: in 1/s, and at most in m/s. */
const STOP_RATE = 10;
const STOP_SPEED = 0.5;
/** In m/s², the most that one bump stop does to the whole car. A tyre would be crushed by more, and the chassis hit. */
const STOP_ACCELERATION = 25;

/** A wheel's spring, damper, bump stop and end of the anti-roll bar. They push along the ground's normal. */
export class Suspension {
  /** The impulse if nothing moved; how it falls with the speed of parting; and how it grows with the opposite wheel's. */
  #restingImpulse = 0;
  #damping = 0;
  #coupling = 0;
  #maxImpulse = 0;
  /** The bump stop keeps the speed of parting above this, with at most that impulse. */
  #minSpeed = 0;
  #maxStopImpulse = 0;
  /** The speed of parting that pushes from elsewhere are expected to add in this step. */
  #drift = 0;

  constructor(
    private readonly wheel: Wheel,
    private readonly opposite: Wheel,
  ) {}

  /** For a wheel on the ground, before its row is measured again. */
  prepare({ tuning, chassis, seconds, weight }: CarStep): void {
    const { wheel, opposite } = this;
    const { lean } = wheel;
    const { suspensionTravel, suspensionHertz, suspensionDampingRatio, antiRoll } = tuning;
    // By the lever rule, so that the car stands level wherever its centre of mass is.
    const { x, z } = chassis.localCenter;
    const share =
      clamp(0.5 + (wheel.isFront ? -z : z) / tuning.wheelbase, 0.1, 0.9) *
      clamp(0.5 + (wheel.side * x) / tuning.track, 0.1, 0.9);
    const rate = 2 * Math.PI * suspensionHertz;
    const stiffness = share * chassis.mass * rate * rate;
    const bar = (antiRoll * stiffness) / 2;
    const reach = Math.max(0, wheel.reach);
    const twist = Math.max(0, opposite.reach) - reach;
    const spring = share * weight + stiffness * (suspensionTravel / 2 - reach) + bar * twist;
    // Springs give the force that they will have in the middle of the step, which is stable at any stiffness.
    const damping = (2 * suspensionDampingRatio * stiffness) / rate + ((stiffness + bar) * seconds) / 2;

    this.#restingImpulse = (spring * seconds) / lean;
    this.#damping = (damping * seconds) / (lean * lean);
    this.#coupling = opposite.ground === null ? 0 : (bar * seconds * seconds) / (2 * lean * opposite.lean);
    this.#maxImpulse = ((spring + damping * BLOW_OFF_SPEED) * seconds) / lean;
    this.#maxStopImpulse = STOP_ACCELERATION * chassis.mass * seconds;
    if (wheel.reach > STOP_MARGIN * suspensionTravel) this.#minSpeed = -Infinity;
    else if (wheel.reach > 0) this.#minSpeed = (-wheel.reach * lean) / seconds;
    else this.#minSpeed = Math.min(-wheel.reach * STOP_RATE, STOP_SPEED) * lean;
    wheel.normal.wanted = wheel.state.load * seconds;
    this.#predictDrift();
  }

  solve(other: Suspension): void {
    const { normal } = this.wheel;
    normal.measure();
    this.opposite.normal.measure();
    const free = normal.speed + this.#drift - normal.inverseMass * normal.impulse;
    const resting = this.#restingImpulse + this.#coupling * (this.opposite.normal.speed + other.#drift);
    const sprung = (resting - this.#damping * free) / (1 + this.#damping * normal.inverseMass);
    const stopped = Math.min((this.#minSpeed - free) / normal.inverseMass, this.#maxStopImpulse);
    normal.wanted = Math.max(0, Math.min(sprung, this.#maxImpulse), stopped);
    normal.push();
  }

  /** Leaves the wheel where it will be after the step. */
  finish({ tuning, seconds }: CarStep): void {
    const { normal, state, reach, lean } = this.wheel;
    normal.measure();
    const speed = Math.max((normal.speed + this.#drift) / lean, -BLOW_OFF_SPEED);
    state.extension = Math.min(Math.max(0, reach + speed * seconds), tuning.suspensionTravel);
    state.load = normal.impulse / seconds;
    state.expectedSpeed = normal.speed;
  }

  /**
   * Cargo, a trailer or a caller's force makes each step end at another speed than was solved for, which the damper would
   * take for motion. What two steps running have in common is expected again. A blow, which lasts for one, is not.
   */
  #predictDrift(): void {
    const { normal, state } = this.wheel;
    const speedError = state.load > 0 ? normal.speed - state.expectedSpeed : 0;
    this.#drift = clamp(speedError, Math.min(0, state.speedError), Math.max(0, state.speedError));
    state.speedError = speedError;
  }
}
