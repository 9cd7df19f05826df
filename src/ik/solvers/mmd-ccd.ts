import { copy, cross, normalize } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { IkChainDefinition } from '../../model/dynamics/ik-chain-definition';
import type { BoneChain } from '../chain/bone-chain';
import type { Effector } from '../chain/effector';
import { MmdLimit } from './mmd-limit';
import type { IkSolver } from './solver';

/** The sine of an angle too small to turn a link by. */
const ALIGNED = 1e-4;

const goal = new Vec3();
const from = new Vec3();
const to = new Vec3();
const axis = new Vec3();
const change = new Quat();

/**
 * Cyclic coordinate descent as MikuMikuDance does it. It is no better than `CcdSolver`, but a motion's author posed the
 * IK bones until this gave the knees that they wanted, so every detail of it shows.
 */
export class MmdCcdSolver implements IkSolver {
  readonly #limits: readonly (MmdLimit | null)[];

  constructor(private readonly definition: IkChainDefinition) {
    this.#limits = definition.links.map(({ rotationLimit }) => rotationLimit && new MmdLimit(rotationLimit));
  }

  solve(chain: BoneChain, effector: Effector, target: Vec3): void {
    const { iterations, tolerance } = this.definition;
    chain.modelToBase(copy(target, goal));
    for (let sweep = 0; sweep < iterations && effector.measure(chain, target).gap >= tolerance; sweep++) {
      for (let link = chain.links.length - 1; link >= 0; link--) {
        this.#turn(chain, effector, link, sweep < iterations >> 1);
      }
    }
  }

  /** In the first half of the sweeps a hinge turns by the whole angle between its arms, and bounces off its bounds. */
  #turn(chain: BoneChain, effector: Effector, index: number, isEarly: boolean): void {
    const link = chain.links[index];
    const limit = this.#limits[index];
    if (limit?.isLocked) return;
    if (!(normalize(effector.arm(chain, link, from)) && normalize(chain.baseToArm(link, copy(goal, to))))) return;
    const { x, y, z } = cross(from, to, axis);
    const sine = Math.sqrt(x * x + y * y + z * z);
    if (sine < ALIGNED) return;

    // The farther a link is from the tip, the greater its step.
    const greatest = link.maxStep * (chain.links.length - index);
    const half = Math.min(Math.atan2(sine, from.x * to.x + from.y * to.y + from.z * to.z), greatest) / 2;
    let scale = Math.sin(half) / sine;
    if (isEarly && limit?.hinge) {
      copy(limit.hinge, axis);
      scale = x * axis.x + y * axis.y + z * axis.z < 0 ? -Math.sin(half) : Math.sin(half);
    }
    link.rotate(change.set(axis.x * scale, axis.y * scale, axis.z * scale, Math.cos(half)));
    limit?.apply(link.rotation, isEarly);
  }
}
