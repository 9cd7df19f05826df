import { copyRotation, scaleRotation } from '../../base/math/in-place-rotations';
import { ROTATION } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import type { BoneMorph } from '../../model/dynamics/skeleton-dynamics';
import type { CorrectedPose } from '../corrected-pose';

const turn = new Quat();
const animated = new Quat();
const share = { weight: 0.5 };

/** With `sign` -1, it takes them away again. A pose of a bare skeleton has no morphs, and is left alone. */
export function applyBoneMorphs(edits: CorrectedPose, morphs: readonly BoneMorph[], sign: 1 | -1): void {
  const { local, morphWeights } = edits.pose;
  for (let i = 0; i < morphs.length; i++) {
    const { morph, addedWeight, bone, translation, rotation } = morphs[sign > 0 ? i : morphs.length - 1 - i];
    if (morph >= morphWeights.length) continue;
    share.weight = sign * (morphWeights[morph] + (addedWeight?.(morphWeights) ?? 0));
    if (share.weight === 0) continue;
    const at = edits.edit(bone);
    local[at] += share.weight * translation.x;
    local[at + 1] += share.weight * translation.y;
    local[at + 2] += share.weight * translation.z;
    scaleRotation(copyRotation(rotation, turn), share)
      .multiply(Quat.fromArray(local, at + ROTATION, animated), animated)
      .writeTo(local, at + ROTATION);
  }
}
