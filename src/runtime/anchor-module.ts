import { checkFunction, checkName } from '../base/checks';
import { Frame } from '../base/frame';
import { MATRIX_SIZE, matrixPosition, multiplyMatrices, unmirroredRotation } from '../base/matrix';
import type { Anchor } from '../model/anchor';
import type { ModelInstance } from './model-instance';
import type { TickModule } from './tick-pipeline';

/** Receives null when the model has no such anchor. */
export type AnchorAttachment = (transform: Frame | null) => void;

const NO_ATTACHMENTS: readonly { anchor: string; attachment: AnchorAttachment }[] = [];
const [carried, blended] = [new Float64Array(MATRIX_SIZE), new Float64Array(MATRIX_SIZE)];

/** Blends matrices as skinning does, so that an anchor stays on the skin. */
function frameOf({ bindings }: Anchor, world: Float64Array): Frame {
  blended.fill(0);
  for (const { bone, weight, offset } of bindings) {
    multiplyMatrices(world, bone.index * MATRIX_SIZE, offset, 0, carried, 0);
    for (let i = 0; i < MATRIX_SIZE; i++) blended[i] += weight * carried[i];
  }
  return new Frame(matrixPosition(blended, 0), unmirroredRotation(blended, 0));
}

/** Tells attachments where their anchors ended up. Besides the model's own anchors, every bone is one. */
export class AnchorModule implements TickModule {
  #attachments = NO_ATTACHMENTS;

  /** @internal */
  static transformOf(instance: ModelInstance, name: string): Frame | null {
    const pose = instance.getSkeleton();
    const anchor = instance.getModel().anchor(name);
    if (anchor !== null) return frameOf(anchor, pose.world);
    const bone = pose.skeleton.bone(name);
    return bone === null ? null : new Frame(pose.worldPosition(bone), pose.worldRotation(bone));
  }

  attach(anchor: string, attachment: AnchorAttachment): void {
    checkFunction(attachment, 'attachment');
    this.#attachments = [...this.#attachments, { anchor: checkName(anchor, 'anchor'), attachment }];
  }

  detach(anchor: string, attachment: AnchorAttachment): boolean {
    const index = this.#attachments.findIndex((entry) => entry.anchor === anchor && entry.attachment === attachment);
    if (index >= 0) this.#attachments = this.#attachments.toSpliced(index, 1);
    return index >= 0;
  }

  tick(instance: ModelInstance): void {
    if (this.#attachments.length === 0) return;
    for (const { anchor, attachment } of this.#attachments) attachment(AnchorModule.transformOf(instance, anchor));
  }
}
