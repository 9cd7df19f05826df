import type { PoseConstraint } from '../../model/dynamics/skeleton-dynamics';
import type { Bone } from '../../model/skeleton';
import type { BoneChain } from '../chain/bone-chain';
import type { CorrectedPose } from '../corrected-pose';
import { constrainBone } from './constrain-bone';
import { SavedLocals } from './saved-locals';

/** Inheritance and fixed axes on one instance whose skeleton has no deform order: sources first, before and after IK. */
export class PoseConstraints {
  readonly #animated: SavedLocals;
  /** Whether IK has since turned each, in which case its constraint has had its say. */
  readonly #isSolved: Uint8Array;
  readonly #indices: ReadonlyMap<Bone, number>;
  readonly #sources: ReadonlySet<Bone | undefined>;
  /** One in model space feels every link above its source. */
  readonly #looksAbove: boolean;

  constructor(
    private readonly constraints: readonly PoseConstraint[],
    private readonly edits: CorrectedPose,
  ) {
    this.#indices = new Map(constraints.map(({ bone }, index) => [bone, index]));
    this.#animated = new SavedLocals([...this.#indices.keys()], edits);
    this.#isSolved = new Uint8Array(constraints.length);
    this.#sources = new Set(constraints.map(({ inheritance }) => inheritance?.source));
    this.#looksAbove = constraints.some(({ inheritance }) => inheritance?.inModelSpace);
  }

  run(): void {
    this.#animated.save();
    for (let index = 0; index < this.constraints.length; index++) {
      this.#isSolved[index] = 0;
      constrainBone(this.edits, this.constraints[index]);
    }
  }

  /** Passes a solved chain's turns on to the bones that inherit from its links. */
  follow({ links }: BoneChain): void {
    let isSource = this.#looksAbove;
    for (const { bone } of links) {
      const index = this.#indices.get(bone);
      if (index !== undefined) this.#isSolved[index] = 1;
      isSource ||= this.#sources.has(bone);
    }
    for (let index = 0; isSource && index < this.constraints.length; index++) {
      if (this.#isSolved[index] === 1) continue;
      this.#animated.restore(this.constraints[index].bone);
      constrainBone(this.edits, this.constraints[index]);
    }
  }
}
