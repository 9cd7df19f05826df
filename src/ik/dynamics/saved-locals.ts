import { SCALE, TRS_SIZE } from '../../base/math/matrix';
import type { Bone } from '../../model/skeleton';
import type { CorrectedPose } from '../corrected-pose';

/** Some bones' translations and rotations as the animation gave them, for what must be worked out twice in a tick. */
export class SavedLocals {
  readonly #bones: readonly Bone[];
  readonly #indices: ReadonlyMap<Bone, number>;
  readonly #values: Float64Array;

  constructor(
    bones: readonly Bone[],
    private readonly edits: CorrectedPose,
  ) {
    this.#bones = [...new Set(bones)];
    this.#indices = new Map(this.#bones.map((bone, index) => [bone, index]));
    this.#values = new Float64Array(this.#bones.length * SCALE);
    this.save();
  }

  save(): void {
    const { local } = this.edits.pose;
    for (let index = 0; index < this.#bones.length; index++) {
      const at = this.#bones[index].index * TRS_SIZE;
      for (let i = 0; i < SCALE; i++) this.#values[index * SCALE + i] = local[at + i];
    }
  }

  restore(bone: Bone): void {
    const { local } = this.edits.pose;
    const at = this.edits.edit(bone);
    const from = (this.#indices.get(bone) as number) * SCALE;
    for (let i = 0; i < SCALE; i++) local[at + i] = this.#values[from + i];
  }
}
