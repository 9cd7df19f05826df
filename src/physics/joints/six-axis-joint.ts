import { checkChoice } from '../../base/choices';
import { type QuatLike, readQuat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { JointBuilder } from './builder';
import { type AxisTuning, readAxisLimits, readAxisSpring } from './definition';
import { type JointEnd, PhysicsJoint } from './physics-joint';

/** In the order in which a joint's tuning lists them. */
export const JOINT_AXES = ['linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ'] as const;
export type JointAxis = (typeof JOINT_AXES)[number];

const LOCKED: AxisTuning = { lower: 0, upper: 0, stiffness: 0, damping: 0, rest: 0 };

function indexOfAxis(axis: JointAxis): number {
  return JOINT_AXES.indexOf(checkChoice(axis, 'axis', JOINT_AXES));
}

function withLimits(axes: readonly AxisTuning[], axis: JointAxis, lower: number, upper: number): AxisTuning[] {
  const index = indexOfAxis(axis);
  return axes.with(index, { ...axes[index], ...readAxisLimits(index, lower, upper) });
}

function withSpring(
  axes: readonly AxisTuning[],
  axis: JointAxis,
  stiffness: number,
  damping = 0,
  rest?: number,
): AxisTuning[] {
  const index = indexOfAxis(axis);
  const spring = readAxisSpring(index, stiffness, damping, rest === undefined ? axes[index].rest : rest);
  return axes.with(index, { ...axes[index], ...spring });
}

/** Every axis starts locked at zero. */
export class SixAxisJointBuilder extends JointBuilder {
  #axes: readonly AxisTuning[] = JOINT_AXES.map(() => LOCKED);

  /** Of the joint's axes, in world space. By default they are the world's. */
  orientation(rotation: QuatLike): this {
    this.rotation = readQuat(rotation, 'rotation');
    return this;
  }

  /** In metres, or in radians from -π to π. Equal limits lock the axis, and a lower one above the upper frees it. */
  limits(axis: JointAxis, lower: number, upper: number): this {
    this.#axes = withLimits(this.#axes, axis, lower, upper);
    return this;
  }

  free(axis: JointAxis): this {
    return this.limits(axis, 1, -1);
  }

  /**
   * Pulls the axis to `rest`, by default zero, unless it is locked. The stiffness is in N/m or N·m/rad, and the damping
   * in N·s/m or N·m·s/rad.
   */
  spring(axis: JointAxis, stiffness: number, damping?: number, rest?: number): this {
    this.#axes = withSpring(this.#axes, axis, stiffness, damping, rest);
    return this;
  }

  build(): SixAxisJoint {
    this.tune({ axes: this.#axes });
    return new SixAxisJoint(
      this.bodyA,
      this.bodyB,
      this.define('sixAxis', () => this.atBodyA()),
    );
  }
}

/**
 * Body B slides along the three axes of a frame on body A, and turns within it by the Euler angles of Rz·Ry·Rx. Each of
 * the six is locked, limited or free, and can have a spring. The angle about y must stay short of ±90°, where the other
 * two have no meaning. An engine without the sixAxisJoints capability takes the nearest joint of another type.
 */
export class SixAxisJoint extends PhysicsJoint {
  static between(bodyA: JointEnd, bodyB: JointEnd): SixAxisJointBuilder {
    return new SixAxisJointBuilder(bodyA, bodyB);
  }

  /** Of B's anchor along the three axes, in metres. */
  translation(): Vec3 {
    return this.relativeFrame().position;
  }

  /** By the right-hand rule: about x and z from -π to π, and about y from -π/2 to π/2. */
  angles(): Vec3 {
    const { rotation } = this.relativeFrame();
    const [x, y, z] = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) => rotation.rotate(axis));
    return new Vec3(Math.atan2(y.z, z.z), Math.atan2(-x.z, Math.hypot(x.x, x.y)), Math.atan2(x.y, x.x));
  }

  setLimits(axis: JointAxis, lower: number, upper: number): this {
    return this.tune({ axes: withLimits(this.definition.tuning.axes, axis, lower, upper) });
  }

  setFree(axis: JointAxis): this {
    return this.setLimits(axis, 1, -1);
  }

  /** Keeps the spring's rest unless one is given. No stiffness and no damping is no spring. */
  setSpring(axis: JointAxis, stiffness: number, damping?: number, rest?: number): this {
    return this.tune({ axes: withSpring(this.definition.tuning.axes, axis, stiffness, damping, rest) });
  }
}
