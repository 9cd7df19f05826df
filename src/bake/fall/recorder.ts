import { grown } from '../../base/lists';
import { TRS_SIZE } from '../../base/math/matrix';
import { CHANNEL_PATHS, type Channel, type ChannelPath, type Keyframes, PATH_LAYOUT } from '../../model/keyframes';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { DrivenBone } from '../../ragdoll/rig/rig';
import { AT_START, isConstant, withAgreeingSigns } from '../../runtime/keys/curves';

export const KEYS_PER_SECOND = 30;

interface Track {
  readonly bone: number;
  readonly path: ChannelPath;
}

/** Where a pose's `local` has the track's numbers. */
function offsetsOf({ bone, path }: Track): number[] {
  const { offset, size } = PATH_LAYOUT[path];
  return Array.from({ length: size }, (_, i) => bone * TRS_SIZE + offset + i);
}

function tracksOf({ bone, translates }: DrivenBone): Track[] {
  const paths = translates ? (['translation', 'rotation'] as const) : (['rotation'] as const);
  return paths.map((path) => ({ bone: bone.index, path }));
}

/** Turns a pose, frame after frame, into keys. */
export class Recorder {
  frameCount = 0;
  readonly #moving: readonly Track[];
  /** These may move too. An MMD model's skin often hangs on bones that copy the driven ones. */
  readonly #following: readonly Track[];
  /** What the clip that the fall starts from had changed, such as curled fingers. One key holds each. */
  readonly #held: Channel[] = [];
  readonly #offsets: Int32Array;
  /** A row for each frame, of the numbers at those places. */
  #rows = new Float32Array(0);

  constructor(
    private readonly pose: SkeletonPose,
    driven: readonly DrivenBone[],
  ) {
    const { bones } = pose.skeleton;
    this.#moving = driven.flatMap(tracksOf);
    const isFree = ({ bone, path }: Track): boolean =>
      !this.#moving.some((own) => own.bone === bone && own.path === path);
    const followers = pose.skeleton.getDynamics().deformOrder === null ? [] : bones;
    this.#following = followers.flatMap((bone) => tracksOf({ bone, translates: true })).filter(isFree);
    this.#offsets = Int32Array.from([...this.#moving, ...this.#following].flatMap(offsetsOf));
    for (const { index: bone } of bones) {
      for (const path of CHANNEL_PATHS) {
        const start = bone * TRS_SIZE + PATH_LAYOUT[path].offset;
        const values = pose.local.subarray(start, start + PATH_LAYOUT[path].size);
        if (!this.#isDefault({ bone, path }, values) && !this.#offsets.includes(start)) {
          this.#held.push({ bone, path, interpolation: 'LINEAR', times: AT_START, values: Float32Array.from(values) });
        }
      }
    }
  }

  /** For another fall from the same pose. */
  restart(): void {
    this.frameCount = 0;
  }

  recordFrame(): void {
    const offsets = this.#offsets;
    const row = offsets.length * this.frameCount++;
    if (row === this.#rows.length) {
      this.#rows = grown(this.#rows, 2 * row + KEYS_PER_SECOND * offsets.length);
    }
    const rows = this.#rows;
    const local = this.pose.local;
    for (let i = 0; i < offsets.length; i++) rows[row + i] = local[offsets[i]];
  }

  /** The last `frames` frames. */
  keyframes(frames = this.frameCount): Keyframes {
    const times = new Float32Array(frames).map((_, frame) => frame / KEYS_PER_SECOND);
    let first = (this.frameCount - frames) * this.#offsets.length;
    const nextChannel = ({ bone, path }: Track): Channel => {
      const { size } = PATH_LAYOUT[path];
      const keys = this.#columns(first, size, frames);
      first += size;
      return {
        bone,
        path,
        interpolation: 'LINEAR',
        times,
        values: path === 'rotation' ? withAgreeingSigns(keys) : keys,
      };
    };
    const channels = [
      ...this.#moving.map(nextChannel),
      ...this.#following.map(nextChannel).flatMap((channel) => this.#unlessIdle(channel)),
      ...this.#held.map((channel) => ({ ...channel, values: channel.values.slice() })),
    ];
    return { duration: times[frames - 1], channels };
  }

  /** One key if it never changes, and none if it keeps its default. */
  #unlessIdle(channel: Channel): Channel[] {
    const { size } = PATH_LAYOUT[channel.path];
    if (!isConstant(channel.values, size)) return [channel];
    const values = channel.values.slice(0, size);
    return this.#isDefault(channel, values) ? [] : [{ ...channel, times: AT_START, values }];
  }

  #isDefault({ bone, path }: Track, values: Float32Array | Float64Array): boolean {
    const start = bone * TRS_SIZE + PATH_LAYOUT[path].offset;
    return values.every((value, i) => Math.fround(value) === Math.fround(this.pose.skeleton.restPose[start + i]));
  }

  #columns(first: number, size: number, frames: number): Float32Array {
    const values = new Float32Array(size * frames);
    for (let to = 0, from = first; to < values.length; to += size, from += this.#offsets.length) {
      for (let i = 0; i < size; i++) values[to + i] = this.#rows[from + i];
    }
    return values;
  }
}
