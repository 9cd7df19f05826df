import type { PoseConstraint } from '../../model/dynamics/skeleton-dynamics';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { PoseLayout } from '../../model/pose-layout';
import { SkeletonPose } from '../../model/skeleton-pose';
import { CorrectedPose } from '../corrected-pose';
import { applyBoneMorphs } from './bone-morphs';
import { unconstrainBone } from './constrain-bone';
import { deformSteps } from './deform-steps';

/** Finds what to key so that a player, which adds bone morphs and inheritance again, shows a given pose with IK off. */
export class KeyPose {
  readonly #edits: CorrectedPose;
  readonly #lastFirst: readonly PoseConstraint[];

  constructor(layout: PoseLayout) {
    const dynamics = layout.skeleton.getDynamics();
    const { deformOrder, poseConstraints } = dynamics;
    const inOrder =
      deformOrder === null
        ? poseConstraints
        : deformSteps(dynamics, deformOrder).flatMap(({ constraint }) => constraint ?? []);
    this.#lastFirst = inOrder.toReversed();
    this.#edits = new CorrectedPose(new SkeletonPose(layout));
  }

  /** The result holds until the next call. */
  of(shown: PoseBuffer): PoseBuffer {
    const edits = this.#edits;
    edits.pose.copyContinuous(shown);
    edits.begin();
    for (let i = 0; i < this.#lastFirst.length; i++) unconstrainBone(edits, this.#lastFirst[i]);
    applyBoneMorphs(edits, shown.skeleton.getDynamics().boneMorphs, -1);
    return edits.pose;
  }
}
