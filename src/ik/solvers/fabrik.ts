import { copy, holdAtLength, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { Effector } from '../chain/effector';
import { IterativeSolver, isWithinReach } from './iterative-solver';
import { refine } from './least-squares';
import { SavedRotations } from './saved-rotations';

/** By then FABRIK has settled the chain's shape, and what is left it would close only slowly. */
const MAX_PASSES = 6;

const before = new SavedRotations();
const goal = new Vec3();
const wanted = new Vec3();
const current = new Vec3();
const span = new Vec3();
const arm = new Vec3();

/** From the target back to the base. Each link's `point` goes from where it starts to where its segment should end. */
function reachBackward(chain: BoneChain, effector: Effector): void {
  copy(goal, wanted);
  chain.toBase(chain.end, copy(effector.offset, current));
  for (let i = chain.links.length - 1; i >= 0; i--) {
    const { point } = chain.links[i];
    subtract(point, current, span);
    copy(point, current);
    copy(wanted, point);
    holdAtLength(copy(current, wanted), point, span);
  }
}

/** The forward half turns the links themselves, so lengths and limits hold exactly after every pass. */
function pass(chain: BoneChain, effector: Effector, target: Vec3): void {
  chain.modelToBase(copy(target, goal));
  const canReach = isWithinReach(chain, effector, target);
  if (canReach) reachBackward(chain, effector);
  for (const link of chain.links) {
    chain.baseToArm(link, copy(canReach ? link.point : goal, wanted));
    link.align(link.rotation.rotate(link.segment, arm), wanted);
  }
}

/**
 * Forward and backward reaching (Aristidou and Lasenby, 2011). It crawls near a full stretch and against limits, so
 * damped least squares takes the iterations that are left after its passes.
 */
export class FabrikSolver extends IterativeSolver {
  readonly method = 'fabrik';

  protected iterate(chain: BoneChain, effector: Effector, target: Vec3, iterations: number): boolean {
    let left = iterations;
    effector.measure(chain, target);
    while (left > 0 && iterations - left < MAX_PASSES && effector.gap > this.enough) {
      const { gap } = effector;
      before.save(chain);
      pass(chain, effector, target);
      if (effector.measure(chain, target).gap >= gap) {
        before.restore(chain);
        effector.gap = gap;
        break;
      }
      left--;
    }
    refine(chain, effector, target, left, this);
    return effector.gap > this.enough;
  }
}
