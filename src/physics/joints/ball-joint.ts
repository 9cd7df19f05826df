import { Quat, type QuatLike, readQuat } from '../../base/math/quat';
import { readDirection, type Vec3Like } from '../../base/math/vec3';
import { JointBuilder, turnZTo } from './builder';
import { checkEffort, type JointTuning, readCone, readLimit, readSpring } from './definition';
import { type JointEnd, PhysicsJoint, swingAndTwist } from './physics-joint';

function readRest(rest: QuatLike | undefined): Partial<JointTuning> {
  return rest === undefined ? {} : { restRotation: readQuat(rest, 'rest') };
}

export class BallJointBuilder extends JointBuilder {
  /**
   * In world space: the middle of the cone, and the axis of twist. By default +z. `xAxis` turns the joint's frames
   * about it, which matters to an elliptical cone.
   */
  twistAxis(axis: Vec3Like, xAxis?: Vec3Like): this {
    const z = readDirection(axis, 'axis');
    this.rotation = xAxis === undefined ? turnZTo(z) : Quat.fromZAndX(z, readDirection(xAxis, 'xAxis'));
    return this;
  }

  /**
   * The cone's half angle, up to π; two make it elliptical, and limit swing about the frame's x and y axes. Cones past
   * 90° need the wideCones capability, and elliptical ones ellipticalCones.
   */
  swingLimit(aboutX: number, aboutY = aboutX): this {
    return this.tune({ cone: readCone(aboutX, aboutY) });
  }

  twistLimits(lower: number, upper: number): this {
    return this.tune({ limit: readLimit('ball', true, lower, upper) });
  }

  /** Turns frame B to the rotation `rest` within frame A, by default none. */
  spring(enabled: boolean, hertz?: number, dampingRatio?: number, rest?: QuatLike): this {
    return this.tune({ spring: readSpring(enabled, hertz, dampingRatio), ...readRest(rest) });
  }

  /** Softens the hold between the anchors. Zero hertz is rigid. */
  linearSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ anchorSpring: readSpring(true, hertz, dampingRatio) });
  }

  /** The largest torque, in N·m, with which the joint resists turning. */
  friction(torque: number): this {
    return this.tune({ frictionTorque: checkEffort(torque, 'friction torque') });
  }

  build(): BallJoint {
    return new BallJoint(
      this.bodyA,
      this.bodyB,
      this.define('ball', () => this.atBodyA()),
    );
  }
}

/** Holds two anchors together, by default at body A's origin. With a swing limit it is a cone joint. */
export class BallJoint extends PhysicsJoint {
  static between(bodyA: JointEnd, bodyB: JointEnd): BallJointBuilder {
    return new BallJointBuilder(bodyA, bodyB);
  }

  swingAngle(): number {
    return swingAndTwist(this.relativeFrame().rotation).swing;
  }

  twistAngle(): number {
    return swingAndTwist(this.relativeFrame().rotation).twist;
  }

  /** π frees the swing. */
  setSwingLimit(aboutX: number, aboutY = aboutX): this {
    return this.tune({ cone: readCone(aboutX, aboutY) });
  }

  /** Of the twist. */
  setLimits(enabled: boolean, lower?: number, upper?: number): this {
    return this.tune({ limit: readLimit('ball', enabled, lower, upper) });
  }

  /** Keeps the spring's rest unless one is given. */
  setSpring(enabled: boolean, hertz?: number, dampingRatio?: number, rest?: QuatLike): this {
    return this.tune({ spring: readSpring(enabled, hertz, dampingRatio), ...readRest(rest) });
  }

  setLinearSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ anchorSpring: readSpring(true, hertz, dampingRatio) });
  }

  setFriction(torque: number): this {
    return this.tune({ frictionTorque: checkEffort(torque, 'friction torque') });
  }
}
