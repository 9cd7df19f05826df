import { clamp } from '../../base/math/scalar';
import type { CarStep } from './car-step';
import type { VehicleSettings } from './tuning';
import type { Wheel } from './wheel';

export const REVERSE = -1;
const RPM = (2 * Math.PI) / 60;
/** Shares of the redline. At full throttle the clutch slips up to the second. */
export const IDLE = 0.12;
const LAUNCH = 0.35;
/** Shares of the redline at which it changes up, with no throttle and with all of it. */
const EARLIEST_SHIFT = 0.4;
const LATEST_SHIFT = 0.85;
/** It changes down only if the lower gear would be this far from changing up again. */
const DOWNSHIFT = 0.8;
/** The torque fades to nothing over this last share of the redline. */
const LIMITER_BAND = 0.05;
/** The drag of a closed throttle at the redline, as a share of the greatest torque. */
const ENGINE_BRAKING = 0.15;
/** In m/s. Below it the car is as good as stopped, and can change direction. */
const STOPPED = 0.5;

export class Controls {
  throttle = 0;
  steer = 0;
  brake = 0;
  handbrake = 0;
}

/** The front axle's share of the drive. */
function frontShareOf({ drivenWheels }: VehicleSettings): number {
  return drivenWheels === 'all' ? 0.5 : Number(drivenWheels === 'front');
}

/** The engine, the automatic gearbox and the differentials. */
export class Drivetrain {
  gear = 1;
  /** The seconds left of a change of gear. */
  shifting = 0;
  rpm = 0;
  /** In this step. A throttle against the way that the car goes is a brake. */
  throttle = 0;
  brake = 0;

  /** Goes by the speed over the road, so that wheelspin changes no gear. */
  chooseGear({ tuning, seconds, speed, isOnGround }: CarStep, controls: Controls): void {
    const direction = Math.sign(this.gear);
    const isOpposed = controls.throttle * direction < 0;
    const mustStop = isOpposed && speed * direction > STOPPED;
    this.throttle = mustStop ? 0 : Math.abs(controls.throttle);
    this.brake = Math.max(controls.brake, mustStop ? Math.abs(controls.throttle) : 0);
    this.shifting = Math.max(0, this.shifting - seconds);
    if (isOpposed && !mustStop) this.gear = -direction;
    if (this.gear === REVERSE || this.shifting > 0 || !isOnGround) return;

    const { gearRatios, finalDriveRatio, wheelRadius, redlineRpm } = tuning;
    const rpmPerRatio = ((speed / wheelRadius) * finalDriveRatio) / RPM;
    const shiftRpm = (EARLIEST_SHIFT + (LATEST_SHIFT - EARLIEST_SHIFT) * this.throttle) * redlineRpm;
    let { gear } = this;
    const highestRpm = this.brake > 0 ? redlineRpm : shiftRpm;
    while (gear < gearRatios.length && rpmPerRatio * gearRatios[gear - 1] > highestRpm) gear++;
    while (gear > 1 && rpmPerRatio * gearRatios[gear - 2] < DOWNSHIFT * shiftRpm) gear--;
    if (gear !== this.gear) this.shifting = tuning.shiftSeconds;
    this.gear = gear;
  }

  /** Sets each wheel's drive torque, and its brake torque to the engine's drag. */
  turn({ tuning, seconds }: CarStep, wheels: readonly Wheel[]): void {
    const { redlineRpm, maxTorque, torqueCurve, wheelRadius } = tuning;
    const gearRatio = this.gear === REVERSE ? -tuning.reverseRatio : tuning.gearRatios[this.gear - 1];
    const ratio = gearRatio * tuning.finalDriveRatio;
    const frontShare = frontShareOf(tuning);
    let spin = 0;
    // A wheel in the air would leap past the redline in one step, so the torque is held to what takes it just there.
    let limit = 0;
    for (let i = 0; i < wheels.length; i++) {
      const { state, inertia, isFront } = wheels[i];
      const share = (isFront ? frontShare : 1 - frontShare) / 2;
      if (share === 0) continue;
      spin += share * state.spin;
      limit += (inertia * ((redlineRpm * RPM) / ratio - state.spin)) / seconds + state.forceAlong * wheelRadius;
    }
    const coupled = clamp((spin * ratio) / (RPM * redlineRpm), 0, 1);
    const revs = Math.max(coupled, IDLE + (LAUNCH - IDLE) * this.throttle);
    this.rpm += (revs * redlineRpm - this.rpm) * (seconds / Math.max(seconds, this.shifting));

    const place = revs * (torqueCurve.length - 1);
    const below = Math.min(Math.floor(place), torqueCurve.length - 2);
    const curve = torqueCurve[below] + (torqueCurve[below + 1] - torqueCurve[below]) * (place - below);
    const available = this.shifting > 0 ? 0 : maxTorque;
    const limiter = Math.min(1, (1 - revs) / LIMITER_BAND);
    const torque = clamp(limit / ratio, 0, available * curve * limiter * this.throttle) * ratio;
    const drag = this.throttle > 0 ? 0 : ENGINE_BRAKING * available * coupled * Math.abs(ratio);
    for (let i = 0; i < wheels.length; i++) {
      const share = (wheels[i].isFront ? frontShare : 1 - frontShare) / 2;
      wheels[i].driveTorque = share * torque;
      wheels[i].brakeTorque = share * drag;
    }
    if (tuning.drivenWheels === 'all') {
      limitSlip(tuning, seconds, wheels[0], wheels[2]);
      limitSlip(tuning, seconds, wheels[1], wheels[3]);
    }
    limitSlip(tuning, seconds, wheels[0], wheels[1]);
    limitSlip(tuning, seconds, wheels[2], wheels[3]);
  }
}

/** A clutch between two wheels, which the drive presses together. */
function limitSlip({ differentialLock }: VehicleSettings, seconds: number, a: Wheel, b: Wheel): void {
  const maxTransfer = (differentialLock * Math.abs(a.driveTorque + b.driveTorque)) / 2;
  const moved = clamp((a.inertia * (a.state.spin - b.state.spin)) / (2 * seconds), -maxTransfer, maxTransfer);
  a.driveTorque -= moved;
  b.driveTorque += moved;
}
