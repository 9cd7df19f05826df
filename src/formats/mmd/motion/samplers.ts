import { checkNumber } from '../../../base/checks';
import { type AnimationSampler, type Clip, PlayheadSampler } from '../../../model/animation-library';
import type { PoseLayout } from '../../../model/pose-layout';
import { bindMotion } from './bind-motion';
import { checkVmd } from './check-vmd';
import { MotionPlayer } from './motion-player';
import { MotionTarget } from './motion-target';
import { lastVmdFrame, VMD_FRAME_RATE, type VmdMotion } from './vmd';
import { motionOfPose, type VpdPose } from './vpd';

interface Prepared {
  readonly motion: VmdMotion;
  readonly duration: number;
  readonly players: WeakMap<PoseLayout, MotionPlayer>;
}

/** Binds data to a model when it is first played on it. */
function samplerOf<Data extends object>(motionOf: (data: Data) => VmdMotion, scale?: number): PlayheadSampler<Data> {
  if (scale !== undefined) checkNumber(scale, 'scale', 0);
  const known = new WeakMap<Data, Prepared>();
  const prepare = (data: Data): Prepared => {
    const motion = checkVmd(motionOf(data));
    const prepared = { motion, duration: lastVmdFrame(motion) / VMD_FRAME_RATE, players: new WeakMap() };
    known.set(data, prepared);
    return prepared;
  };
  const bind = ({ motion, players }: Prepared, layout: PoseLayout): MotionPlayer => {
    const factors = scale === undefined ? MotionTarget.of(layout).space.factors : [scale, scale, -scale];
    const player = new MotionPlayer(bindMotion(motion, layout), layout.skeleton, factors);
    players.set(layout, player);
    return player;
  };
  return new PlayheadSampler(
    (data) => (known.get(data) ?? prepare(data)).duration,
    (data, playhead, pose) => {
      const prepared = known.get(data) ?? prepare(data);
      (prepared.players.get(pose.layout) ?? bind(prepared, pose.layout)).sample(playhead, pose);
    },
  );
}

export interface MmdSamplerClass<Data> {
  /** `scale` is the length of one of MMD's units: by default the model's own, or 1/12 if it is not from MMD. */
  new (scale?: number): AnimationSampler<Data>;
  readonly INSTANCE: AnimationSampler<Data>;
}

function samplerClass<Data extends object>(motionOf: (data: Data) => VmdMotion): MmdSamplerClass<Data> {
  return class MmdSampler extends PlayheadSampler<Data> {
    static readonly INSTANCE = new MmdSampler();

    constructor(scale?: number) {
      const { duration, sampleAt } = samplerOf(motionOf, scale);
      super(duration, sampleAt);
    }
  };
}

/** Plays bones, morphs, the IK track and the physics toggle. Names that the model lacks are passed over. */
export const VmdSampler = samplerClass<VmdMotion>((motion) => motion);

export const VpdSampler = samplerClass<VpdPose>(motionOfPose);

/** @internal Null if the clip did not come from a VMD or a VPD. */
export function motionOfClip({ sampler, data }: Clip): VmdMotion | null {
  const isMotion = sampler instanceof VmdSampler;
  const isPose = sampler instanceof VpdSampler;
  if (isPose) return motionOfPose(data as VpdPose);
  return isMotion ? (data as VmdMotion) : null;
}
