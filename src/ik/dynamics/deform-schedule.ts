import { isBelow } from '../../model/bone-reference';
import type { PoseConstraint } from '../../model/dynamics/skeleton-dynamics';
import type { Bone } from '../../model/skeleton';
import type { BoundChain } from '../chain/bound-chain';
import type { CorrectedPose } from '../corrected-pose';
import { constrainBone } from './constrain-bone';
import type { DeformStep } from './deform-steps';
import { SavedLocals } from './saved-locals';

export type DrivenBones = readonly { readonly bone: Bone }[];

interface BoundStep {
  readonly constraint: PoseConstraint | null;
  readonly chain: BoundChain | null;
  readonly isAfterPhysics: boolean;
  /** The bones that it moves. */
  readonly bones: readonly Bone[];
  /** Whether an earlier chain turns one of them too. */
  readonly sharesLinks: boolean;
}

function withAncestors(driven: DrivenBones): Set<Bone> {
  const all = new Set<Bone>();
  for (const { bone } of driven) {
    for (let above: Bone | null = bone; above !== null && !all.has(above); above = above.parent) all.add(above);
  }
  return all;
}

function inheritsFrom({ constraint }: BoundStep, moved: ReadonlySet<Bone>): boolean {
  if (!constraint?.inheritance) return false;
  const { source, inModelSpace } = constraint.inheritance;
  return moved.has(source) || (inModelSpace && [...moved].some((bone) => isBelow(source, bone)));
}

/** Constraints and IK chains on one instance, interleaved in its skeleton's deform order, as MMD evaluates them. */
export class DeformSchedule {
  readonly #steps: readonly BoundStep[];
  readonly #constraints = new Map<Bone, PoseConstraint>();
  readonly #animated: SavedLocals;
  readonly #followers = new WeakMap<DrivenBones, readonly BoundStep[]>();

  constructor(
    steps: readonly DeformStep[],
    chains: readonly BoundChain[],
    private readonly edits: CorrectedPose,
  ) {
    const chainsByName = new Map(chains.map((chain) => [chain.control.name, chain]));
    const links = new Set<Bone>();
    this.#steps = steps.flatMap(({ constraint, chain: definition, isAfterPhysics }): BoundStep[] => {
      if (constraint !== null) {
        this.#constraints.set(constraint.bone, constraint);
        return [{ constraint, chain: null, isAfterPhysics, bones: [constraint.bone], sharesLinks: false }];
      }
      const chain = chainsByName.get(definition.name);
      if (chain === undefined) return [];
      const bones = chain.bones.links.map(({ bone }) => bone);
      const sharesLinks = bones.some((bone) => links.has(bone));
      for (const bone of bones) links.add(bone);
      return [{ constraint, chain, isAfterPhysics, bones, sharesLinks }];
    });
    this.#animated = new SavedLocals([...this.#constraints.keys(), ...links], edits);
  }

  /** Every step, those that come after physics too, so that the pose is whole without it. */
  run(): void {
    this.#animated.save();
    for (let i = 0; i < this.#steps.length; i++) {
      const step = this.#steps[i];
      if (step.constraint !== null) constrainBone(this.edits, step.constraint);
      else if (step.sharesLinks) this.#runAfresh(step);
      else step.chain?.run();
    }
  }

  /** Whether `follow` has anything to do. */
  hasFollowers(driven: DrivenBones): boolean {
    return this.#followersOf(driven).length > 0;
  }

  /** Runs again what comes after physics, and whatever inherits from a bone that physics has moved. */
  follow(driven: DrivenBones): void {
    const steps = this.#followersOf(driven);
    for (let i = 0; i < steps.length; i++) this.#runAfresh(steps[i]);
  }

  /** From the animation, dropping whatever IK has done to its bones so far. */
  #runAfresh({ chain, bones }: BoundStep): void {
    if (chain !== null && !chain.pose.context.controls.isEnabled(chain.control)) return;
    for (let i = 0; i < bones.length; i++) {
      this.#animated.restore(bones[i]);
      const constraint = this.#constraints.get(bones[i]);
      if (constraint !== undefined) constrainBone(this.edits, constraint);
    }
    chain?.run();
  }

  /** Passes over the steps that would move a driven bone. */
  #followersOf(driven: DrivenBones): readonly BoundStep[] {
    const known = this.#followers.get(driven);
    if (known !== undefined) return known;
    const moved = new Set(driven.map(({ bone }) => bone));
    const pinned = withAncestors(driven);
    const followers = this.#steps.filter((step) => {
      const follows =
        (step.isAfterPhysics || inheritsFrom(step, moved)) && !step.bones.some((bone) => pinned.has(bone));
      if (follows) for (const bone of step.bones) moved.add(bone);
      return follows;
    });
    this.#followers.set(driven, followers);
    return followers;
  }
}
