import { sum } from '../../base/lists';
import type { ProfileBody } from '../profile/profile';

/** Pulled from both ends by much more than this many times its weight, a link flutters until it flies apart. */
const MAX_LOAD_RATIO = 20;

/** Adds weight to a body that is too light for what hangs on it, such as a thin neck under a big head. */
export function withStableMasses(plans: readonly ProfileBody[]): ProfileBody[] {
  const total = sum(plans.map(({ mass }) => mass));
  const branchMasses = new Map<string, number>();
  const stabilised = plans.toReversed().map((plan) => {
    const below = plans
      .filter(({ joint }) => joint?.parent === plan.bone)
      .map(({ bone }) => branchMasses.get(bone) ?? 0);
    branchMasses.set(plan.bone, plan.mass + sum(below));
    // The heaviest side is what holds it, and the others are its load.
    const sides = [...below, total - plan.mass - sum(below)];
    const minMass = (sum(sides) - Math.max(...sides)) / MAX_LOAD_RATIO;
    return plan.mass < minMass ? { ...plan, mass: minMass } : plan;
  });
  return stabilised.reverse();
}
