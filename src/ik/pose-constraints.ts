import { ROTATION, SCALE, TRS_SIZE } from '../base/matrix';
import { Quat } from '../base/quat';
import type { Bone } from '../model/skeleton';
import type { Inheritance, PoseConstraint } from '../model/skeleton-dynamics';
import type { BoneChain } from './chain/bone-chain';
import type { CorrectedPose } from './corrected-pose';
import { keepTwist, scaleRotation } from './math/rotations';

const [offset, inherited, rest] = [new Quat(), new Quat(), new Quat()];

/** Inheritance and fixed axes on one instance. Both act on a bone's movement from its default pose. */
export class PoseConstraints {
  /** Each constrained bone's translation and rotation before its constraint. */
  readonly #animated: Float64Array;
  /** Whether IK has since turned each, in which case its constraint has had its say. */
  readonly #isSolved: Uint8Array;
  readonly #places: ReadonlyMap<Bone, number>;
  readonly #sources: ReadonlySet<Bone | undefined>;

  constructor(
    private readonly constraints: readonly PoseConstraint[],
    private readonly edits: CorrectedPose,
  ) {
    this.#animated = new Float64Array(constraints.length * SCALE);
    this.#isSolved = new Uint8Array(constraints.length);
    this.#places = new Map(constraints.map(({ bone }, place) => [bone, place]));
    this.#sources = new Set(constraints.map(({ inheritance }) => inheritance?.source));
  }

  run(): void {
    const { local } = this.edits.pose;
    for (let place = 0; place < this.constraints.length; place++) {
      const at = this.constraints[place].bone.index * TRS_SIZE;
      for (let i = 0; i < SCALE; i++) this.#animated[place * SCALE + i] = local[at + i];
      this.#isSolved[place] = 0;
      this.#evaluate(place);
    }
  }

  /** Passes a solved chain's turns on to the bones that inherit from its links. */
  follow({ links }: BoneChain): void {
    let isSource = false;
    for (const { bone } of links) {
      const place = this.#places.get(bone);
      if (place !== undefined) this.#isSolved[place] = 1;
      isSource ||= this.#sources.has(bone);
    }
    if (!isSource) return;
    for (let place = 0; place < this.constraints.length; place++)
      if (this.#isSolved[place] === 0) this.#evaluate(place);
  }

  #evaluate(place: number): void {
    const { bone, inheritance, fixedAxis } = this.constraints[place];
    const { local, skeleton } = this.edits.pose;
    const at = this.edits.edit(bone);
    for (let i = 0; i < SCALE; i++) local[at + i] = this.#animated[place * SCALE + i];
    this.#turnFromRest(at, offset);
    if (inheritance !== null) this.#inherit(at, inheritance);
    if (fixedAxis !== null) keepTwist(offset, fixedAxis);
    Quat.fromArray(skeleton.restPose, at + ROTATION, rest)
      .multiply(offset, offset)
      .writeTo(local, at + ROTATION);
  }

  #inherit(at: number, inheritance: Inheritance): void {
    const { local, skeleton } = this.edits.pose;
    const from = inheritance.source.index * TRS_SIZE;
    if (inheritance.translation) {
      for (let i = 0; i < ROTATION; i++)
        local[at + i] += inheritance.weight * (local[from + i] - skeleton.restPose[from + i]);
    }
    if (inheritance.rotation) offset.multiply(scaleRotation(this.#turnFromRest(from, inherited), inheritance), offset);
  }

  #turnFromRest(at: number, out: Quat): Quat {
    const { local, skeleton } = this.edits.pose;
    Quat.fromArray(skeleton.restPose, at + ROTATION, rest).invert(rest);
    return rest.multiply(Quat.fromArray(local, at + ROTATION, out), out);
  }
}
