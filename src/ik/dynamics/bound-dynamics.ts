import { isBelow } from '../../model/bone-reference';
import type { SkeletonDynamics } from '../../model/dynamics/skeleton-dynamics';
import { BoundChain } from '../chain/bound-chain';
import { BoundClosure } from '../chain/bound-closure';
import { solvableOf } from '../ik-chain';
import type { IkContext } from '../ik-context';
import { ModifierPose } from '../modifiers/modifier-pose';
import { BoundSpringChain } from '../springs/bound-spring-chain';
import { DeformSchedule, type DrivenBones } from './deform-schedule';
import { deformSteps } from './deform-steps';
import { PoseConstraints } from './pose-constraints';

/** A skeleton's dynamics on one instance. */
export class BoundDynamics {
  /** Null unless the skeleton has a deform order. It then runs the constraints and the chains. */
  readonly schedule: DeformSchedule | null;
  readonly #constraints: PoseConstraints | null;
  /** Those in closures too. */
  readonly allChains: readonly BoundChain[];
  readonly #chains: readonly BoundChain[];
  readonly #closures: readonly BoundClosure[];
  readonly #springs: readonly BoundSpringChain[];
  /** The springs that can swing while physics drives those bones. */
  #belowPhysics: { readonly driven: object; readonly springs: readonly BoundSpringChain[] } | null = null;

  constructor(
    readonly definition: SkeletonDynamics,
    context: IkContext,
  ) {
    const { poseConstraints, ikChains, closures, springChains, deformOrder } = definition;
    this.#constraints =
      poseConstraints.length === 0 || deformOrder !== null ? null : new PoseConstraints(poseConstraints, context.edits);
    // The builder has checked every chain against this skeleton.
    const bound = ikChains.map(
      (chain) => BoundChain.bind(solvableOf(chain), new ModifierPose(context, chain.name)) as BoundChain,
    );
    this.allChains = bound;
    const named = (name: string): BoundChain => bound[ikChains.findIndex((chain) => chain.name === name)];
    this.#closures = closures.map(
      (closure) =>
        new BoundClosure(closure, named(closure.first), named(closure.second), context.controls.of(closure.name)),
    );
    this.#chains = bound.filter(
      (chain) => !this.#closures.some(({ first, second }) => chain === first || chain === second),
    );
    this.schedule =
      deformOrder && new DeformSchedule(deformSteps(definition, deformOrder), this.#chains, context.edits);
    this.#springs = springChains.map((chain) => new BoundSpringChain(chain, new ModifierPose(context, chain.name)));
  }

  solve(): void {
    const constraints = this.#constraints;
    constraints?.run();
    for (const { pose } of this.allChains) pose.enter();
    if (this.schedule !== null) this.schedule.run();
    else for (const chain of this.#chains) if (chain.run()) constraints?.follow(chain.bones);
    for (const closure of this.#closures) {
      closure.run();
      if (closure.first.control.isSolved) constraints?.follow(closure.first.bones);
      if (closure.second.control.isSolved) constraints?.follow(closure.second.bones);
    }
  }

  swing(): void {
    for (const spring of this.#springs) spring.run();
  }

  /** Passes over the springs that would move a driven bone. */
  swingBelow(driven: DrivenBones): void {
    if (this.#belowPhysics?.driven !== driven) {
      const isFree = ({ bones }: BoundSpringChain): boolean =>
        !driven.some(({ bone }) => bone === bones.bone(0) || isBelow(bone, bones.bone(0)));
      this.#belowPhysics = { driven, springs: this.#springs.filter(isFree) };
    }
    // A ragdoll holds them as they had swung at its release, which is not the shape that they return to.
    for (const spring of this.#belowPhysics.springs) spring.straighten();
    for (const spring of this.#belowPhysics.springs) spring.run();
  }

  resetSprings(): void {
    for (const { bones } of this.#springs) bones.pose.resetState();
  }
}
