/** Blends of bones and morphs. `bones` lists the bones that may move, and each function changes its first pose. */
import { TRS_SIZE } from '../../base/math/matrix';
import type { Fraction } from '../../base/math/slerp';
import { blendTrs, copyTrs, isSameTrs, multiplyTrs, relateTrs } from '../../base/math/trs';
import type { PoseBuffer } from '../../model/pose-buffer';

export function blendPose(pose: PoseBuffer, toward: PoseBuffer, bones: Int32Array, fraction: Fraction): void {
  for (let i = 0; i < bones.length; i++) {
    const at = bones[i] * TRS_SIZE;
    if (fraction.value === 1) copyTrs(pose.local, at, toward.local, at);
    else if (!isSameTrs(pose.local, at, toward.local, at)) blendTrs(pose.local, at, toward.local, at, fraction);
  }
  const weights = pose.morphWeights;
  for (let i = 0; i < weights.length; i++) {
    weights[i] = (1 - fraction.value) * weights[i] + fraction.value * toward.morphWeights[i];
  }
}

/** Adds the way in which `extra` differs from the default pose, and overwrites `extra`. */
export function addPose(pose: PoseBuffer, extra: PoseBuffer, bones: Int32Array): void {
  const { restPose } = pose.skeleton;
  for (let i = 0; i < bones.length; i++) {
    const at = bones[i] * TRS_SIZE;
    if (isSameTrs(extra.local, at, restPose, at)) continue;
    relateTrs(extra.local, at, restPose, at);
    multiplyTrs(pose.local, at, extra.local, at);
  }
  const weights = pose.morphWeights;
  for (let i = 0; i < weights.length; i++) weights[i] += extra.morphWeights[i] - pose.layout.defaultWeights[i];
}
