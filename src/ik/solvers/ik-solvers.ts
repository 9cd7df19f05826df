import type { IkChainDefinition } from '../../model/dynamics/ik-chain-definition';
import { PIXEL } from '../blockbench-units';
import { CcdSolver } from './ccd';
import { FabrikSolver } from './fabrik';
import { MmdCcdSolver } from './mmd-ccd';
import type { IkSolver } from './solver';
import { TwoBoneSolver } from './two-bone';

/** Tolerances are in model units. */
export const IkSolvers = {
  twoBone: (): TwoBoneSolver => new TwoBoneSolver(),
  ccd: (iterations = 10, tolerance = 0.1 * PIXEL): IkSolver => new CcdSolver(iterations, tolerance),
  fabrik: (iterations = 32, tolerance = 1e-4): IkSolver => new FabrikSolver(iterations, tolerance),
};

/** The solver that a definition names. */
export function solverOf(definition: IkChainDefinition): IkSolver {
  const { method, iterations, tolerance } = definition;
  switch (method) {
    case 'fabrik':
      return IkSolvers.fabrik(iterations, tolerance);
    case 'ccd':
      return IkSolvers.ccd(iterations, tolerance);
    case 'two-bone':
      return IkSolvers.twoBone();
    case 'mmd':
      return new MmdCcdSolver(definition);
  }
}
