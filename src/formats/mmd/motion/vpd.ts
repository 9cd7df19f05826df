import { checkList, checkObject } from '../../../base/checks';
import type { VmdMotion } from './vmd';

/** A VPD file: one pose, in MMD's own units and left-handed axes. Nothing in one may change once it has been sampled. */
export interface VpdPose {
  /** The model that it was made for. */
  readonly modelName: string;
  readonly bones: readonly VpdBone[];
  readonly morphs: readonly { readonly name: string; readonly weight: number }[];
}

export interface VpdBone {
  readonly name: string;
  /** The bone's movement from its default pose. */
  readonly translation: readonly number[];
  /** x, y, z, w. */
  readonly rotation: readonly number[];
}

/** @internal The same pose, as a motion with one key for each name. */
export function motionOfPose(pose: VpdPose): VmdMotion {
  const { modelName, bones, morphs } = checkObject(pose, 'pose');
  const frames = Uint32Array.of(0);
  return {
    model: { name: modelName },
    bones: checkList(bones, 'pose.bones').map((bone) => {
      const { name, translation, rotation } = checkObject(bone, 'each of pose.bones');
      return { name, frames, translations: new Float32Array(translation), rotations: new Float32Array(rotation) };
    }),
    morphs: checkList(morphs, 'pose.morphs').map((morph) => {
      const { name, weight } = checkObject(morph, 'each of pose.morphs');
      return { name, frames, weights: Float32Array.of(weight) };
    }),
    properties: [],
  };
}
