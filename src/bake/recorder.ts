import { TRS_SIZE } from '../base/matrix';
import { type Channel, type ChannelPath, type Keyframes, PATH_LAYOUT } from '../model/keyframes';
import type { SkeletonPose } from '../model/skeleton-pose';
import type { DrivenBone } from '../ragdoll/rig';

export const KEYS_PER_SECOND = 30;

const PATHS = Object.keys(PATH_LAYOUT) as ChannelPath[];
const AT_START = Float32Array.of(0);

interface Track {
  readonly bone: number;
  readonly path: ChannelPath;
  readonly values: number[];
}

/** Turns a pose, frame after frame, into keys. */
export class Recorder {
  frameCount = 0;
  readonly #moving: Track[];
  /** What the clip that the fall starts from had changed, such as curled fingers. One key holds each. */
  readonly #held: Track[] = [];

  constructor(
    private readonly pose: SkeletonPose,
    driven: readonly DrivenBone[],
  ) {
    this.#moving = driven.flatMap(({ bone, translates }) =>
      (translates ? (['translation', 'rotation'] as const) : (['rotation'] as const)).map((path) => ({
        bone: bone.index,
        path,
        values: [],
      })),
    );
    const { bones, restPose } = pose.skeleton;
    for (const { index: bone } of bones) {
      for (const path of PATHS) {
        const start = bone * TRS_SIZE + PATH_LAYOUT[path].offset;
        const values = pose.local.subarray(start, start + PATH_LAYOUT[path].size);
        const hasChanged = values.some((value, i) => Math.fround(value) !== Math.fround(restPose[start + i]));
        if (hasChanged && !this.#moving.some((track) => track.bone === bone && track.path === path)) {
          this.#held.push({ bone, path, values: [...values] });
        }
      }
    }
  }

  recordFrame(): void {
    const { local } = this.pose;
    for (const { bone, path, values } of this.#moving) {
      const { offset, size } = PATH_LAYOUT[path];
      const start = bone * TRS_SIZE + offset;
      // q and -q are one rotation, but a player that blends across the change takes the long way round.
      let agreement = 0;
      for (let i = 0; path === 'rotation' && this.frameCount > 0 && i < 4; i++)
        agreement += values[values.length - 4 + i] * local[start + i];
      for (let i = 0; i < size; i++) values.push(agreement < 0 ? -local[start + i] : local[start + i]);
    }
    this.frameCount++;
  }

  /** The last `frames` frames. */
  keyframes(frames = this.frameCount): Keyframes {
    const times = Float32Array.from({ length: frames }, (_, frame) => frame / KEYS_PER_SECOND);
    const channelOf = ({ bone, path, values }: Track, at: Float32Array): Channel => {
      const kept = Float32Array.from(values.slice(-at.length * PATH_LAYOUT[path].size));
      return { bone, path, interpolation: 'LINEAR', times: at, values: kept };
    };
    const channels = [
      ...this.#moving.map((track) => channelOf(track, times)),
      ...this.#held.map((track) => channelOf(track, AT_START)),
    ];
    return { duration: times[frames - 1], channels };
  }
}
