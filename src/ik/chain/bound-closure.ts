import { copy, mix, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { DiamondConstraint } from '../../model/dynamics/ik-chain-definition';
import type { ChainControl } from '../ik-controls';
import type { BoundChain } from './bound-chain';

const HALF = { weight: 0.5 };
const meeting = new Vec3();
const firstPoint = new Vec3();
const secondPoint = new Vec3();

/** A closure on one instance. */
export class BoundClosure {
  constructor(
    private readonly definition: DiamondConstraint,
    readonly first: BoundChain,
    readonly second: BoundChain,
    private readonly control: ChainControl,
  ) {}

  /** While either chain is switched off, the other solves alone. */
  run(): void {
    const { first, second } = this;
    const { controls } = first.pose.context;
    if (controls.isEnabled(first.control) && controls.isEnabled(second.control)) this.#close();
    else if (!first.run()) second.run();
  }

  #close(): void {
    const { first, second, control } = this;
    const isFirstAimed = first.prepare();
    const isSecondAimed = second.prepare();
    if (isFirstAimed === isSecondAimed) mix(first.target, second.target, HALF, meeting);
    else copy(isFirstAimed ? first.target : second.target, meeting);

    this.#converge();

    first.effector.measure(first.bones, first.target);
    second.effector.measure(second.bones, second.target);
    first.commit();
    second.commit();
    const { gap } = this.#measureTips();
    const { x, y, z } = subtract(first.bones.joint(0, firstPoint), second.bones.joint(0, secondPoint), meeting);
    control.residual = Math.max(gap, Math.sqrt(x * x + y * y + z * z));
    control.satisfied = control.residual <= this.definition.tolerance;
    control.isSolved = true;
  }

  /** Solves both chains toward `meeting`, and then again and again toward the middle of their tips. */
  #converge(): void {
    const { first, second } = this;
    const { iterations, tolerance } = this.definition;
    for (let round = 0, before = Infinity; round < iterations; round++) {
      first.solve(meeting);
      second.solve(meeting);
      const { gap } = this.#measureTips();
      if (gap <= tolerance) return;
      if (Math.abs(before - gap) < 1e-9 * gap) break;
      before = gap;
      mix(firstPoint, second.effector.position(second.bones, secondPoint), HALF, meeting);
    }
    // Each chain stops within its own tolerance of the middle, which can leave the tips twice that apart.
    second.solve(firstPoint);
    first.solve(second.effector.position(second.bones, secondPoint));
  }

  /** Leaves the first chain's tip in `firstPoint`. */
  #measureTips(): { readonly gap: number } {
    const { first, second } = this;
    return second.effector.measure(second.bones, first.effector.position(first.bones, firstPoint));
  }
}
