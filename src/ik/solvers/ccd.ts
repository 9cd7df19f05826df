import { Vec3 } from '../../base/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { Effector } from '../chain/effector';
import { copy, subtract } from '../math/vectors';
import { IterativeSolver } from './iterative-solver';

/** As shares of the gap: a sweep that gains less than the first has all but stuck, and less than the second, stopped. */
const SLOW = 0.01;
const STILL = 1e-12;

const [goal, tip, arm] = [new Vec3(), new Vec3(), new Vec3()];

/**
 * Turns each link, tip first, to point the effector at the target. A link's turn does not move the spaces above it, so
 * the target is carried down once and the effector up once, and a sweep is linear in the chain's length.
 */
function sweep(chain: BoneChain, effector: Effector, target: Vec3): void {
  const { joints } = chain;
  chain.modelToBase(copy(target, goal));
  for (let i = 0; i < joints.length; i++) {
    subtract(goal, joints[i].translation, joints[i].point);
    joints[i].lower(goal);
  }
  copy(effector.offset, tip);
  for (let i = joints.length - 1; i >= 0; i--) {
    const joint = joints[i];
    if (joint.isLink) joint.align(joint.liftVector(copy(tip, arm)), joint.point);
    joint.lift(tip);
  }
  const { x, y, z } = subtract(chain.baseToModel(tip), target, tip);
  effector.gap = Math.sqrt(x * x + y * y + z * z);
}

/** Cyclic coordinate descent. */
export class CcdSolver extends IterativeSolver {
  readonly method = 'ccd';

  protected iterate(chain: BoneChain, effector: Effector, target: Vec3, iterations: number): boolean {
    let gain = Infinity;
    for (let i = 0; i < iterations && Math.abs(gain) > STILL * effector.gap; i++) {
      const before = effector.gap;
      sweep(chain, effector, target);
      if (effector.gap <= this.tolerance) return false;
      if (i > 0) gain = before - effector.gap;
    }
    return gain < SLOW * effector.gap;
  }
}
