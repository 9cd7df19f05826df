import { Vec3 } from '../../../base/math/vec3';
import type { Morph, PoseLayout } from '../../../model/pose-layout';
import type { Bone } from '../../../model/skeleton';
import { SHIFT_JIS } from '../legacy-text';
import { mmdDataOf } from '../model-data';
import { DEFAULT_SCALE, MmdSpace } from '../space';
import { NameIndex } from './name-index';
import { IK_NAME_BYTES, NAME_BYTES } from './vmd';

const targets = new WeakMap<PoseLayout, MotionTarget>();

/** A model as MMD's motions see it: by its file's names, and in its units. It need not have come from MMD. */
export class MotionTarget {
  readonly space: MmdSpace;
  readonly bones: NameIndex<Bone>;
  readonly morphs: NameIndex<Morph>;
  /** The same bones, by the longer names that the IK track has room for. */
  readonly ikBones: NameIndex<Bone>;
  readonly nameOf: (bone: Bone) => string;
  readonly morphNameOf: (morph: Morph) => string;
  /** Null if it did not come from MMD. */
  readonly modelName: string | null;

  private constructor({ skeleton, morphs }: PoseLayout) {
    const data = mmdDataOf(skeleton);
    const encodings = [...new Set([SHIFT_JIS, data?.manifest?.encoding ?? SHIFT_JIS])];
    const inFileOrder = skeleton.bones.toSorted((a, b) => a.sourceIndex - b.sourceIndex);
    this.nameOf = ({ sourceIndex, name }) => data?.document.bones[sourceIndex]?.name ?? name;
    this.morphNameOf = ({ index, name }) => data?.document.morphs[index]?.name ?? name;
    this.modelName = data?.document.name ?? null;
    this.space = new MmdSpace(data?.scale ?? new Vec3(DEFAULT_SCALE, DEFAULT_SCALE, DEFAULT_SCALE));
    this.bones = new NameIndex(inFileOrder, this.nameOf, NAME_BYTES, encodings);
    this.ikBones = new NameIndex(inFileOrder, this.nameOf, IK_NAME_BYTES, encodings);
    this.morphs = new NameIndex(morphs, this.morphNameOf, NAME_BYTES, encodings);
  }

  static of(layout: PoseLayout): MotionTarget {
    const target = targets.get(layout) ?? new MotionTarget(layout);
    targets.set(layout, target);
    return target;
  }
}
