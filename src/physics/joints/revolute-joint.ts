import { readDirection, type Vec3Like } from '../../base/math/vec3';
import { AxisJoint, AxisJointBuilder } from './axis-joint';
import { turnZTo } from './builder';
import { checkEffort } from './definition';
import { type JointEnd, swingAndTwist } from './physics-joint';

export class RevoluteJointBuilder extends AxisJointBuilder {
  /** @internal */
  readonly type = 'hinge';

  /** In world space; by default +z. */
  hingeAxis(axis: Vec3Like): this {
    this.rotation = turnZTo(readDirection(axis, 'axis'));
    return this;
  }

  /** The largest torque, in N·m, with which the joint resists turning while its motor is off. */
  friction(torque: number): this {
    return this.tune({ frictionTorque: checkEffort(torque, 'friction torque') });
  }

  build(): RevoluteJoint {
    return new RevoluteJoint(
      this.bodyA,
      this.bodyB,
      this.define(this.type, () => this.atBodyA()),
    );
  }
}

/** A hinge, by default at body A's origin. */
export class RevoluteJoint extends AxisJoint {
  static between(bodyA: JointEnd, bodyB: JointEnd): RevoluteJointBuilder {
    return new RevoluteJointBuilder(bodyA, bodyB);
  }

  /** Body B's turn about the axis, by the right-hand rule, from -π to π. */
  angle(): number {
    return swingAndTwist(this.relativeFrame().rotation).twist;
  }

  setFriction(torque: number): this {
    return this.tune({ frictionTorque: checkEffort(torque, 'friction torque') });
  }
}
