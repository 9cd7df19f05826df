import type { Vec3 } from '../../base/math/vec3';
import type { BoneChain } from '../chain/bone-chain';
import type { ChainConstraints } from '../chain/chain-constraints';
import type { Effector } from '../chain/effector';

/** Turns a chain's bones to bring its effector to a target in model space. The constraints are applied after it too. */
export interface IkSolver {
  solve(chain: BoneChain, effector: Effector, target: Readonly<Vec3>, constraints: ChainConstraints): void;
}

export type IkSolverLike = IkSolver | IkSolver['solve'];
