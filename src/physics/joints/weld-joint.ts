import { JointBuilder } from './builder';
import { type JointTuning, readSpring } from './definition';
import { type JointEnd, PhysicsJoint } from './physics-joint';

function readSprings(enabled: boolean, hertz?: number, dampingRatio?: number): Partial<JointTuning> {
  const spring = readSpring(enabled, hertz, dampingRatio);
  return { spring, anchorSpring: spring };
}

export class WeldJointBuilder extends JointBuilder {
  /** Softens the hold on both position and rotation. Zero hertz is rigid. */
  spring(enabled: boolean, hertz?: number, dampingRatio?: number): this {
    return this.tune(readSprings(enabled, hertz, dampingRatio));
  }

  linearSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ anchorSpring: readSpring(true, hertz, dampingRatio) });
  }

  angularSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ spring: readSpring(true, hertz, dampingRatio) });
  }

  build(): WeldJoint {
    return new WeldJoint(
      this.bodyA,
      this.bodyB,
      this.define('weld', () => this.betweenDynamicBodies()),
    );
  }
}

/** Bonds two bodies as they stand. */
export class WeldJoint extends PhysicsJoint {
  static atCurrentPose(bodyA: JointEnd, bodyB: JointEnd): WeldJointBuilder {
    return new WeldJointBuilder(bodyA, bodyB);
  }

  /** The same as `atCurrentPose`. */
  static between(bodyA: JointEnd, bodyB: JointEnd): WeldJointBuilder {
    return new WeldJointBuilder(bodyA, bodyB);
  }

  setSpring(enabled: boolean, hertz?: number, dampingRatio?: number): this {
    return this.tune(readSprings(enabled, hertz, dampingRatio));
  }

  setLinearSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ anchorSpring: readSpring(true, hertz, dampingRatio) });
  }

  setAngularSpring(hertz: number, dampingRatio: number): this {
    return this.tune({ spring: readSpring(true, hertz, dampingRatio) });
  }
}
