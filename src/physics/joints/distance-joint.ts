import { AxisJoint, AxisJointBuilder } from './axis-joint';
import { checkCoordinate } from './definition';
import type { JointEnd } from './physics-joint';

export class DistanceJointBuilder extends AxisJointBuilder {
  /** @internal */
  readonly type = 'distance';
  #hasLength = false;

  /** Of the rod, or of the spring at rest. By default the distance between the anchors at `build()`. */
  length(length: number): this {
    this.tune({ rest: checkCoordinate(this.type, length, 'length') });
    this.#hasLength = true;
    return this;
  }

  override spring(enabled: boolean, hertz?: number, dampingRatio?: number, rest?: number): this {
    super.spring(enabled, hertz, dampingRatio, rest);
    this.#hasLength ||= rest !== undefined;
    return this;
  }

  /** A rope: slack between the two lengths. It is a spring of zero hertz, with limits. */
  range(shortest: number, longest: number): this {
    return this.limits(true, shortest, longest).spring(true, 0, 0);
  }

  build(): DistanceJoint {
    const joint = new DistanceJoint(
      this.bodyA,
      this.bodyB,
      this.define(this.type, () => this.origins()),
    );
    if (!this.#hasLength) {
      joint.retune({ ...joint.definition.tuning, rest: checkCoordinate(this.type, joint.length(), 'length') });
    }
    return joint;
  }
}

/**
 * Keeps two anchors, by default the bodies' origins, a length apart. With its spring off it is a rigid rod, and its
 * limits and motor do nothing. A motor's positive speed lengthens it.
 */
export class DistanceJoint extends AxisJoint {
  static between(bodyA: JointEnd, bodyB: JointEnd): DistanceJointBuilder {
    return new DistanceJointBuilder(bodyA, bodyB);
  }

  /** The distance between the anchors now. */
  length(): number {
    return this.gap();
  }

  restLength(): number {
    this.link?.world.checkNotBusy();
    return this.definition.tuning.rest;
  }

  setLength(length: number): this {
    return this.tune({ rest: checkCoordinate('distance', length, 'length') });
  }
}
