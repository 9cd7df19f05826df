import { checkFunction, checkMethod, checkObject } from '../base/checks';
import type { Vec3Like } from '../base/math/vec3';
import { type BoneReference, chainNames } from '../model/bone-reference';
import type { BoneConstraint } from '../model/dynamics/bone-constraint';
import { IkChainDefinition, type IkChainOptions } from '../model/dynamics/ik-chain-definition';
import { BoundChain, type SolvableChain } from './chain/bound-chain';
import type { IkTarget } from './ik-targets';
import type { ModifierPose, PoseModifier } from './modifiers/modifier-pose';
import { IkSolvers, solverOf } from './solvers/ik-solvers';
import { IterativeSolver } from './solvers/iterative-solver';
import type { IkSolver, IkSolverLike } from './solvers/solver';
import { TwoBoneSolver } from './solvers/two-bone';

export interface IkChainSetup extends IkChainOptions {
  /** Takes the place of `method`; a stock one also of `iterations` and `tolerance`. */
  readonly solver?: IkSolverLike;
  /** Takes the place of `controller`. */
  readonly target?: IkTarget | null;
}

function settingsOf(solver: IkSolverLike | undefined): Partial<IkChainOptions> {
  if (solver instanceof TwoBoneSolver) return { method: solver.method };
  if (!(solver instanceof IterativeSolver)) return {};
  return { method: solver.method, iterations: solver.iterations, tolerance: solver.tolerance };
}

/** A caller's solver need not know of the limits, which hold all the same. */
function readSolver(given: IkSolverLike): IkSolver {
  if (given instanceof IterativeSolver || given instanceof TwoBoneSolver) return given;
  const solver = typeof given === 'function' ? { solve: given } : checkMethod(given, 'solver', 'solve');
  return {
    solve(chain, effector, target, constraints) {
      solver.solve(chain, effector, target, constraints);
      constraints.applyAll();
    },
  };
}

/**
 * Bones that turn to bring an effector to a target. It is constant: add it to any number of pose layers, where a model
 * that lacks its bones skips it, or to a skeleton's dynamics.
 */
export class IkChain extends IkChainDefinition implements PoseModifier {
  /** @internal */
  readonly solvable: SolvableChain;
  readonly #bind = (pose: ModifierPose): BoundChain | null => BoundChain.bind(this.solvable, pose);

  constructor(setup: IkChainSetup) {
    const { solver, target = null, ...options } = checkObject(setup, 'options');
    super({ ...options, ...settingsOf(solver) });
    this.solvable = {
      definition: this,
      solver: solver === undefined ? solverOf(this) : readSolver(solver),
      target: target === null ? null : checkFunction(target, 'target'),
    };
  }

  /** Takes the bones from the root to the tip. */
  static builder(...bones: BoneReference[]): IkChainBuilder {
    return new IkChainBuilder(chainNames(bones, 'bones'));
  }

  apply(pose: ModifierPose): void {
    pose.state(this.#bind, this)?.run();
  }
}

const solvables = new WeakMap<IkChainDefinition, SolvableChain>();

export function solvableOf(definition: IkChainDefinition): SolvableChain {
  if (definition instanceof IkChain) return definition.solvable;
  const solvable = solvables.get(definition) ?? { definition, solver: solverOf(definition), target: null };
  solvables.set(definition, solvable);
  return solvable;
}

export class IkChainBuilder {
  #setup: IkChainSetup;

  /** @internal */
  constructor(links: readonly string[]) {
    const solver = links.length === 2 || links.length === 3 ? IkSolvers.twoBone() : IkSolvers.ccd();
    this.#setup = { name: links[links.length - 1], links, solver };
  }

  /** What a skeleton's dynamics call it; by default its last bone's name. In a pose layer it goes by its id. */
  name(name: string): this {
    return this.#with({ name });
  }

  /** The point that touches the target, on the last bone's own axes; by default its pivot. */
  effector(offset: Vec3Like): this {
    return this.#with({ effectorOffset: offset });
  }

  /** By default two-bone for two or three bones, and otherwise CCD. */
  solver(solver: IkSolverLike): this {
    return this.#with({ solver });
  }

  target(target: IkTarget): this {
    return this.#with({ target: checkFunction(target, 'target') });
  }

  constraint(...constraints: BoneConstraint[]): this {
    return this.#with({ constraints: [...(this.#setup.constraints ?? []), ...constraints] });
  }

  build(): IkChain {
    return new IkChain(this.#setup);
  }

  #with(change: Partial<IkChainSetup>): this {
    this.#setup = { ...this.#setup, ...change };
    return this;
  }
}
