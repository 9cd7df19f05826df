import type { MorphChannel } from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { Morph } from '../../model/pose-layout';

/** A file can animate only the morphs of nodes, so what a VRM expression adds is folded into those. */
function shownWeights(model: Model, { morphWeights }: PoseBuffer): Float32Array {
  const weights = Float32Array.from(morphWeights);
  for (const { morph, addedWeight } of model.getMeshes().flatMap((mesh) => mesh.morphTargets ?? [])) {
    if (addedWeight !== undefined) weights[morph] = morphWeights[morph] + addedWeight(morphWeights);
  }
  return weights;
}

/** One key for each bone whose morphs are not at their defaults at release, such as a face with closed eyes. */
export function heldMorphs(model: Model, pose: PoseBuffer): MorphChannel[] {
  const morphs = model.getMorphs();
  const weights = shownWeights(model, pose);
  const hasChanged = ({ index, defaultWeight }: Morph): boolean => weights[index] !== Math.fround(defaultWeight);
  const bones = new Set(morphs.filter(hasChanged).flatMap(({ bone }) => bone ?? []));
  return [...bones].map((bone) => {
    const firstMorph = morphs.findIndex((morph) => morph.bone === bone);
    const values = weights.slice(firstMorph, morphs.findLastIndex((morph) => morph.bone === bone) + 1);
    return { firstMorph, count: values.length, interpolation: 'LINEAR', times: Float32Array.of(0), values };
  });
}
