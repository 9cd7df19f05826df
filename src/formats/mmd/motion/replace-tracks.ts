import type { WarningListener } from '../../../base/warnings';
import { warningAbout } from '../../../base/warnings';
import type { Model } from '../../../model/model';
import type { Bone } from '../../../model/skeleton';
import { MotionTarget } from './motion-target';
import type { VmdBoneTrack, VmdMotion, VmdName, VmdPropertyKey } from './vmd';

/** The IK track with those bones' chains off from start to end. */
export function withIkOff(
  target: MotionTarget,
  properties: readonly VmdPropertyKey[],
  controllers: readonly Bone[],
  warn: WarningListener,
): readonly VmdPropertyKey[] {
  if (controllers.length === 0) return properties;
  const lost = controllers.filter((bone) => !target.ikBones.roundTrips(target.nameOf(bone), bone));
  const problem = "These IK bones' names do not survive 20 bytes of Shift-JIS, so their chains may stay on";
  for (const warning of warningAbout(problem, lost.map(target.nameOf))) warn(warning);

  const off = controllers.map((bone) => ({ name: target.nameOf(bone), enabled: false }));
  const isOther = (named: VmdName): boolean =>
    !target.ikBones.candidates(named).some((bone) => controllers.includes(bone));
  const first = properties[0] ?? { frame: 1, visible: true, ik: [] };
  const keys = first.frame === 0 ? properties : [{ ...first, frame: 0 }, ...properties];
  return keys.map((key) => ({ ...key, ik: [...key.ik.filter(isOther), ...off] }));
}

/** The motion, made over to the model, with these tracks in place of its own for the same bones, and some IK off. */
export function replaceTracks(
  model: Model,
  motion: VmdMotion,
  tracks: readonly VmdBoneTrack[],
  controllers: readonly Bone[],
  warn: WarningListener,
): VmdMotion {
  const target = MotionTarget.of(model.poseLayout);
  const replaced = new Set(tracks.flatMap((track) => target.bones.candidates(track)));
  const isKept = (track: VmdName): boolean => {
    const found = target.bones.candidates(track);
    return found.length !== 1 || !replaced.has(found[0]);
  };
  return {
    ...motion,
    model: target.modelName === null ? motion.model : { name: target.modelName },
    bones: [...motion.bones.filter(isKept), ...tracks],
    properties: withIkOff(target, motion.properties, controllers, warn),
  };
}
