import { checkFunction, checkName } from '../../base/checks';
import type { Frame } from '../../base/math/frame';
import type { ModelInstance } from '../model-instance';
import type { TickModule } from './tick-pipeline';

/** Receives null when the model has no such anchor. */
export type AnchorAttachment = (transform: Frame | null) => void;

const NO_ATTACHMENTS: readonly { anchor: string; attachment: AnchorAttachment }[] = [];

/** Tells attachments where their anchors ended up. */
export class AnchorModule implements TickModule {
  #attachments = NO_ATTACHMENTS;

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
    for (const { anchor, attachment } of this.#attachments) attachment(instance.anchorTransform(anchor));
  }
}
