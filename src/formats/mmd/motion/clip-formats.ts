/** Any clip of an MMD model, such as a fall, as a VMD motion or a VPD pose. */

import { TumbleboneError } from '../../../base/errors';
import type { WarningListener } from '../../../base/warnings';
import { warningAbout } from '../../../base/warnings';
import { KeyPose } from '../../../ik/dynamics/key-pose';
import type { Keyframes } from '../../../model/keyframes';
import type { Model } from '../../../model/model';
import type { Morph } from '../../../model/pose-layout';
import type { Bone } from '../../../model/skeleton';
import type { SkeletonPose } from '../../../model/skeleton-pose';
import { isConstant } from '../../../runtime/keys/curves';
import { keyPlayer, MAX_SAMPLED_SECONDS } from '../../../runtime/keys/sample-clip';
import type { ClipFormat } from '../../clip-format';
import { checkOneClip } from '../../clip-format';
import { unsupportedFile } from '../../file-errors';
import { mmdDataOf } from '../model-data';
import { IkPins } from './ik-pins';
import { MotionTarget } from './motion-target';
import { withIkOff } from './replace-tracks';
import { VMD_FRAME_RATE, type VmdBoneTrack, type VmdMotion } from './vmd';
import { VmdRecorder, writeMovement } from './vmd-recorder';
import type { VpdPose } from './vpd';
import { vmdChunks } from './write-vmd';
import { encodeVpd } from './write-vpd';

/** What a clip sets, with the IK bones that go along. */
interface ClipContents {
  readonly target: MotionTarget;
  readonly pins: IkPins;
  readonly bones: readonly Bone[];
  readonly morphs: readonly Morph[];
  poseAt(seconds: number): SkeletonPose;
}

function contentsOf(model: Model, clip: Keyframes): ClipContents {
  const skeleton = model.getSkeleton();
  const pins = new IkPins(skeleton);
  const play = keyPlayer(model, clip);
  const keyed = new Set([...clip.channels.map(({ bone }) => skeleton.bones[bone]), ...pins.bones]);
  const morphs = (clip.morphChannels ?? []).flatMap(({ firstMorph, count }) =>
    model.getMorphs().slice(firstMorph, firstMorph + count),
  );
  return {
    target: MotionTarget.of(model.poseLayout),
    pins,
    bones: [...keyed].sort((a, b) => a.sourceIndex - b.sourceIndex),
    morphs: [...new Set(morphs)],
    poseAt: (seconds) => pins.apply(play(seconds)),
  };
}

function reportLost(lost: readonly { name: string }[], field: string, warn: WarningListener): void {
  const names = lost.map(({ name }) => name);
  for (const text of warningAbout(`These names do not survive ${field}, so their keys are left out`, names)) warn(text);
}

function collapseIfConstant(track: VmdBoneTrack): VmdBoneTrack {
  const { name, frames, translations, rotations, physicsOff } = track;
  if (!isConstant(translations, 3) || !isConstant(rotations, 4)) return track;
  return {
    name,
    frames: frames.slice(0, 1),
    translations: translations.slice(0, 3),
    rotations: rotations.slice(0, 4),
    physicsOff: physicsOff?.slice(0, 1),
  };
}

function motionOf(model: Model, clip: Keyframes, warn: WarningListener): VmdMotion {
  if (clip.duration > MAX_SAMPLED_SECONDS) {
    throw new TumbleboneError('LIMIT_EXCEEDED', `A clip for a .vmd may last at most ${MAX_SAMPLED_SECONDS} seconds`);
  }
  const { target, pins, bones, morphs, poseAt } = contentsOf(model, clip);
  // The last frame reaches the clip's end, to within what single precision blurs.
  const frameCount = Math.ceil(clip.duration * VMD_FRAME_RATE - 0.01) + 1;
  const recorder = new VmdRecorder(model, bones, frameCount);
  const named = morphs.filter((morph) => target.morphs.roundTrips(target.morphNameOf(morph), morph));
  const weights = named.map(() => new Float32Array(frameCount));
  for (let frame = 0; frame < frameCount; frame++) {
    const pose = poseAt(frame / VMD_FRAME_RATE);
    recorder.record(frame, pose);
    for (const [i, { index }] of named.entries()) weights[i][frame] = pose.morphWeights[index];
  }

  // With IK off, a bone that is only pinned is no loss.
  const lostBones = recorder.unnameable.filter(({ index }) => clip.channels.some(({ bone }) => bone === index));
  const lost = [...lostBones, ...morphs.filter((morph) => !named.includes(morph))];
  reportLost(lost, '15 bytes of Shift-JIS', warn);
  const frames = new Uint32Array(frameCount).map((_, frame) => frame);
  return {
    model: { name: target.modelName ?? '' },
    bones: recorder.tracks(true).map(collapseIfConstant),
    morphs: named.map((morph, i) => {
      const count = isConstant(weights[i], 1) ? 1 : frameCount;
      return {
        name: target.morphNameOf(morph),
        frames: frames.subarray(0, count),
        weights: weights[i].slice(0, count),
      };
    }),
    properties: withIkOff(target, [], pins.controllers, warn),
  };
}

function lastPoseOf(model: Model, clip: Keyframes, warn: WarningListener): VpdPose {
  const { target, bones, morphs, poseAt } = contentsOf(model, clip);
  const shown = poseAt(clip.duration);
  const keys = new KeyPose(model.poseLayout).of(shown);
  const lostBones = bones.filter((bone) => !target.bones.roundTripsUncut(target.nameOf(bone), bone));
  const lostMorphs = morphs.filter((morph) => !target.morphs.roundTripsUncut(target.morphNameOf(morph), morph));
  reportLost([...lostBones, ...lostMorphs], 'Shift-JIS', warn);
  return {
    modelName: target.modelName ?? '',
    bones: bones
      .filter((bone) => !lostBones.includes(bone))
      .map((bone) => {
        const key = { translations: new Float32Array(3), rotations: new Float32Array(4) };
        writeMovement(keys, bone, target.space.factors, key, 0);
        return { name: target.nameOf(bone), translation: [...key.translations], rotation: [...key.rotations] };
      }),
    morphs: morphs
      .filter((morph) => !lostMorphs.includes(morph))
      .map((morph) => ({ name: target.morphNameOf(morph), weight: shown.morphWeights[morph.index] })),
  };
}

function checkOneMmdClip(ending: string): ClipFormat['check'] {
  return (model, clipCount) => {
    if (mmdDataOf(model.getSkeleton()) === null) {
      throw unsupportedFile(`A ${ending} is for a PMX or PMD model. Write a .glb instead`);
    }
    checkOneClip(ending, clipCount);
  };
}

export const VMD: ClipFormat = {
  endings: ['.vmd'],
  check: checkOneMmdClip('.vmd'),
  encode: async (model, [clip], { onWarning }) => vmdChunks(motionOf(model, clip, onWarning)),
};

export const VPD: ClipFormat = {
  endings: ['.vpd'],
  check: checkOneMmdClip('.vpd'),
  encode: async (model, [clip], { onWarning }) => [encodeVpd(lastPoseOf(model, clip, onWarning))],
};
