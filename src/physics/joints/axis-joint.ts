/** What joints with one free coordinate share: a limit on it, a motor that drives it and a spring that pulls it back. */
import { JointBuilder } from './builder';
import { checkCoordinate, type JointTuning, type JointType, readLimit, readMotor, readSpring } from './definition';
import { PhysicsJoint } from './physics-joint';

function readRest(type: JointType, rest: number | undefined): Partial<JointTuning> {
  return rest === undefined ? {} : { rest: checkCoordinate(type, rest, 'rest') };
}

export abstract class AxisJointBuilder extends JointBuilder {
  /** @internal */
  abstract readonly type: JointType;

  limits(enabled: boolean, lower?: number, upper?: number): this {
    return this.tune({ limit: readLimit(this.type, enabled, lower, upper) });
  }

  /** Drives the coordinate at that speed, with no more than that force or torque. */
  motor(enabled: boolean, speed?: number, maxEffort?: number): this {
    return this.tune({ motor: readMotor(enabled, speed, maxEffort) });
  }

  /** Pulls the coordinate to `rest`, by default where it starts. The frequency holds whatever the bodies' masses. */
  spring(enabled: boolean, hertz?: number, dampingRatio?: number, rest?: number): this {
    return this.tune({ spring: readSpring(enabled, hertz, dampingRatio), ...readRest(this.type, rest) });
  }
}

export abstract class AxisJoint extends PhysicsJoint {
  setLimits(enabled: boolean, lower?: number, upper?: number): this {
    return this.tune({ limit: readLimit(this.definition.type, enabled, lower, upper) });
  }

  setMotor(enabled: boolean, speed?: number, maxEffort?: number): this {
    return this.tune({ motor: readMotor(enabled, speed, maxEffort) });
  }

  /** Keeps the spring's rest unless one is given. */
  setSpring(enabled: boolean, hertz?: number, dampingRatio?: number, rest?: number): this {
    return this.tune({ spring: readSpring(enabled, hertz, dampingRatio), ...readRest(this.definition.type, rest) });
  }
}
