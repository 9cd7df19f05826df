import { checkInteger, checkNumber } from '../../base/checks';
import { copy, perpendicularTo, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import { type IkMethod, MAX_IK_ITERATIONS } from '../../model/dynamics/ik-chain-definition';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainConstraints } from '../chain/chain-constraints';
import type { ChainJoint } from '../chain/chain-joint';
import type { Effector } from '../chain/effector';
import { SavedRotations } from './saved-rotations';
import type { IkSolver } from './solver';

/** A free chain sticks only when it is in line with its target. Limits add dead ends of their own. */
const FREE_RETRIES = 2;
const LIMITED_RETRIES = 8;
/** The whole curl of the first two retries, one way and then the other. */
const CURL = 1;
/** Below this, rounding error would pass for a chain that is stuck. */
const NO_GAP = 1e-9;

const first = new SavedRotations();
const best = new SavedRotations();
const point = new Vec3();
const previous = new Vec3();
const turn = new Vec3();

/** Whether the chain, laid out straight, would pass the target. It leaves each link's place in its `point`. */
export function isWithinReach(chain: BoneChain, effector: Effector, target: Vec3): boolean {
  const { links } = chain;
  let reach = 0;
  chain.toBase(chain.end, copy(effector.offset, previous));
  for (let i = links.length - 1; i >= 0; i--) {
    const { x, y, z } = subtract(chain.toBase(links[i], links[i].point.set(0, 0, 0)), previous, point);
    reach += Math.sqrt(x * x + y * y + z * z);
    copy(links[i].point, previous);
  }
  const { x, y, z } = subtract(chain.modelToBase(copy(target, point)), previous, point);
  return x * x + y * y + z * z <= reach * reach * (1 + 1e-9);
}

function curl(link: ChainJoint, divisor: number, sign: number): void {
  const { x, y, z } = link.hinge?.(link, turn) ?? perpendicularTo(link.rotation.rotate(link.segment, point), turn);
  const angle = (sign * CURL) / divisor;
  link.turn(turn.set(x * angle, y * angle, z * angle));
}

/** Multiples of irrational numbers spread evenly, and are the same in every frame. */
function scatter(link: ChainJoint, seed: number): void {
  link.turn(
    turn.set(
      ((seed * 0.8191725) % 1) * 3 - 1.5,
      ((seed * 0.6710436) % 1) * 3 - 1.5,
      ((seed * 0.5497005) % 1) * 3 - 1.5,
    ),
  );
}

function disturb({ links }: BoneChain, retry: number): void {
  for (let i = 0; i < links.length; i++) {
    if (retry >= FREE_RETRIES) scatter(links[i], retry * 31 + i * i);
    // The base turns back by half of the curl, which takes the joints off the line and leaves the tip on it.
    else curl(links[i], i === 0 ? -2 : links.length - 1, retry === 0 ? -1 : 1);
  }
}

/** A solver that closes in on its target. When it sticks short of one in reach, it starts again from a bent pose. */
export abstract class IterativeSolver implements IkSolver {
  abstract readonly method: IkMethod;
  /** The gap at which it stops. */
  readonly enough: number;

  constructor(
    readonly iterations: number,
    readonly tolerance: number,
  ) {
    checkInteger(iterations, 'iterations', 1, MAX_IK_ITERATIONS);
    this.enough = Math.max(checkNumber(tolerance, 'tolerance', 0), NO_GAP);
  }

  solve(chain: BoneChain, effector: Effector, target: Vec3, constraints: ChainConstraints): void {
    if (effector.measure(chain, target).gap <= this.enough) return;
    constraints.applyAll();
    first.save(chain);
    const isStuck = this.iterate(chain, effector, target, this.iterations);
    if (!isStuck || this.iterations === 1 || chain.links.length === 1 || !isWithinReach(chain, effector, target)) {
      return;
    }
    this.#retry(chain, effector, target, constraints.isEmpty ? FREE_RETRIES : LIMITED_RETRIES);
  }

  /** Leaves `effector.gap` up to date. Returns whether it fell short and another start might do better. */
  protected abstract iterate(chain: BoneChain, effector: Effector, target: Vec3, iterations: number): boolean;

  #retry(chain: BoneChain, effector: Effector, target: Vec3, retries: number): void {
    let bestGap = effector.gap;
    best.save(chain);
    for (let retry = 0; retry < retries && bestGap > this.enough; retry++) {
      first.restore(chain);
      disturb(chain, retry);
      // The disturbance counts as an iteration, so that no link turns more than its steps allow.
      const isStuck = this.iterate(chain, effector, target, this.iterations - 1);
      // Only a clear gain counts: poses that are about as good would take turns from frame to frame.
      if (effector.gap > Math.max(bestGap / 2, this.enough)) continue;
      bestGap = effector.gap;
      best.save(chain);
      if (!isStuck) break;
    }
    best.restore(chain);
    effector.gap = bestGap;
  }
}
