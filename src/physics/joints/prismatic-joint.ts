import { readDirection, Vec3, type Vec3Like } from '../../base/math/vec3';
import { AxisJoint, AxisJointBuilder } from './axis-joint';
import { turnZTo } from './builder';
import type { JointEnd } from './physics-joint';

export class PrismaticJointBuilder extends AxisJointBuilder {
  /** @internal */
  readonly type = 'slider';
  /** @internal */
  protected override rotation = turnZTo(Vec3.X);

  /** In world space; by default +x. */
  slideAxis(axis: Vec3Like): this {
    this.rotation = turnZTo(readDirection(axis, 'axis'));
    return this;
  }

  build(): PrismaticJoint {
    return new PrismaticJoint(
      this.bodyA,
      this.bodyB,
      this.define(this.type, () => this.betweenDynamicBodies()),
    );
  }
}

/** A rail on body A, along which body B slides without turning. */
export class PrismaticJoint extends AxisJoint {
  static between(bodyA: JointEnd, bodyB: JointEnd): PrismaticJointBuilder {
    return new PrismaticJointBuilder(bodyA, bodyB);
  }

  /** How far body B has slid along the axis, in metres. */
  translation(): number {
    return this.relativeFrame().position.z;
  }
}
