import { IDENTITY_MATRIX, invertMatrix, MATRIX_SIZE, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { BoneRotator } from './bone-rotator';
import type { HumanoidRig } from './humanoid-rig';

interface Joint {
  readonly rotator: BoneRotator;
  /** The nearest one above it. */
  readonly above: Joint | null;
  /** In the present pose, how it has turned in model space from its default pose. */
  readonly turn: Quat;
}

/** A bone of the target, with its counterpart. */
interface Link extends Joint {
  readonly source: Joint;
  /** Takes the target's default pose to the source's, on the source's axes. */
  readonly correction: Quat;
}

interface Hips {
  readonly source: Bone;
  readonly sourceRest: Vec3;
  readonly at: number;
  /** From the source's model space to the space of the target's hips' parent, scaled to the target's height. */
  readonly axes: readonly Vec3[];
}

const ownTurn = new Quat();
const position = new Vec3();

function moveHips({ source, sourceRest, at, axes }: Hips, from: SkeletonPose, to: PoseBuffer): void {
  const { x, y, z } = from.worldPosition(source, position);
  position.set(x - sourceRest.x, y - sourceRest.y, z - sourceRest.z);
  for (let i = 0; i < 3; i++) to.local[at + i] = to.skeleton.restPose[at + i] + axes[i].dot(position);
}

/**
 * Gives each humanoid bone the turn from the T-pose that its counterpart has, in model space. So neither skeleton's
 * bone axes matter, and the turn of a bone that the target lacks, such as an upper chest, passes to those below it.
 */
export class BodyTransfer {
  /** Every bone of the source, since those that have no role may turn too. */
  readonly #sources: Joint[] = [];
  readonly #links: Link[] = [];
  readonly #hips: Hips | null;
  readonly #yaw: Quat;

  constructor(from: HumanoidRig, to: HumanoidRig) {
    this.#yaw = to.facing.multiply(from.facing.invert());
    for (const bone of from.rest.skeleton.bones) {
      const above = bone.parent && this.#sources[bone.parent.index];
      this.#sources.push({ rotator: new BoneRotator(bone, from.rest), above, turn: new Quat() });
    }
    const linked = new Map<Bone | null, Link>();
    for (const [role, bone] of to.bones) {
      const source = from.bones.get(role);
      if (source === undefined) continue;
      let above = bone.parent;
      while (above !== null && !linked.has(above)) above = above.parent;
      const correction = this.#yaw.multiply(from.toTPose(source)).invert().multiply(to.toTPose(bone));
      const joint = { rotator: new BoneRotator(bone, to.rest), above: linked.get(above) ?? null, turn: new Quat() };
      const link = { ...joint, source: this.#sources[source.index], correction };
      linked.set(bone, link);
      this.#links.push(link);
    }
    this.#hips = this.#linkHips(from, to);
  }

  apply(from: SkeletonPose, to: PoseBuffer): void {
    for (const { rotator, above, turn } of this.#sources) {
      rotator.read(from, turn);
      above?.turn.multiply(turn, turn);
    }
    for (const { source, rotator, correction, above, turn } of this.#links) {
      this.#yaw.multiply(source.turn, turn).multiply(correction, turn);
      rotator.write(above === null ? turn : above.turn.invert(ownTurn).multiply(turn, ownTurn), to);
    }
    if (this.#hips !== null) moveHips(this.#hips, from, to);
  }

  #linkHips(from: HumanoidRig, to: HumanoidRig): Hips | null {
    const source = from.bones.get('hips');
    const bone = to.bones.get('hips');
    if (source === undefined || bone === undefined) return null;
    const inverse = Float64Array.from(IDENTITY_MATRIX);
    if (bone.parent !== null) invertMatrix(to.rest.world, bone.parent.index * MATRIX_SIZE, inverse, 0);
    const ratio = from.hipsHeight() > 1e-6 && to.hipsHeight() > 0 ? to.hipsHeight() / from.hipsHeight() : 1;
    const axes = [0, 1, 2].map((row) =>
      this.#yaw.unrotate(new Vec3(inverse[row], inverse[4 + row], inverse[8 + row])).scale(ratio),
    );
    return { source, sourceRest: from.rest.worldPosition(source), at: bone.index * TRS_SIZE, axes };
  }
}
