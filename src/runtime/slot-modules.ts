/** The modules in the tick loop's four standard slots. */
import { invalidArgument } from '../base/checks';
import { Frame } from '../base/frame';
import type { ModelInstance } from './model-instance';
import type { TickModule } from './tick-pipeline';

/** Flushes pending transforms into the skeleton. */
export class SkeletonApplyModule implements TickModule {
  tick(instance: ModelInstance): void {
    instance.getSkeleton().flushPending();
  }
}

/** Evaluates the hierarchy, unless physics has taken the pose over. */
export class IkModule implements TickModule {
  tick(instance: ModelInstance): void {
    if (instance.getRagdoll() === null) instance.getSkeleton().updateWorld();
  }
}

/** Steps the ragdoll, if there is one, and writes its pose to the bones. */
export class RagdollModule implements TickModule {
  tick(instance: ModelInstance, deltaSeconds: number): void {
    const ragdoll = instance.getRagdoll();
    ragdoll?.world().step(deltaSeconds);
    ragdoll?.writeBack();
  }
}

/** Receives null when the model has no such anchor. */
export type AnchorAttachment = (transform: Frame | null) => void;

/** Tells attachments where their anchors ended up. Every bone is an anchor, under its own name. */
export class AnchorModule implements TickModule {
  #attachments: readonly { anchor: string; attachment: AnchorAttachment }[] = [];

  /** @internal */
  static transformOf(instance: ModelInstance, anchor: string): Frame | null {
    const pose = instance.getSkeleton();
    const bone = pose.skeleton.bone(anchor);
    return bone === null ? null : new Frame(pose.worldPosition(bone), pose.worldRotation(bone));
  }

  attach(anchor: string, attachment: AnchorAttachment): void {
    if (typeof attachment !== 'function') throw invalidArgument('attachment', 'a function', attachment);
    this.#attachments = [...this.#attachments, { anchor, attachment }];
  }

  detach(anchor: string, attachment: AnchorAttachment): boolean {
    const index = this.#attachments.findIndex((entry) => entry.anchor === anchor && entry.attachment === attachment);
    if (index >= 0) this.#attachments = this.#attachments.toSpliced(index, 1);
    return index >= 0;
  }

  tick(instance: ModelInstance): void {
    for (const { anchor, attachment } of this.#attachments) attachment(AnchorModule.transformOf(instance, anchor));
  }
}
