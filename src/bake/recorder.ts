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
}

/** Where a pose's `local` has the track's numbers. */
function placesOf({ bone, path }: Track): number[] {
  const { offset, size } = PATH_LAYOUT[path];
  return Array.from({ length: size }, (_, i) => bone * TRS_SIZE + offset + i);
}

/** q and -q are one rotation, but a player that blends across the change takes the long way round. */
function keepHemisphere(keys: Float32Array): void {
  for (let at = 4; at < keys.length; at += 4) {
    let agreement = 0;
    for (let i = at; i < at + 4; i++) agreement += keys[i - 4] * keys[i];
    if (agreement < 0) for (let i = at; i < at + 4; i++) keys[i] = -keys[i];
  }
}

/** Turns a pose, frame after frame, into keys. */
export class Recorder {
  frameCount = 0;
  readonly #moving: readonly Track[];
  /** What the clip that the fall starts from had changed, such as curled fingers. One key holds each. */
  readonly #held: Channel[] = [];
  readonly #places: Int32Array;
  /** A row for each frame, of the numbers at those places. */
  #rows = new Float32Array(0);

  constructor(
    private readonly pose: SkeletonPose,
    driven: readonly DrivenBone[],
  ) {
    this.#moving = driven.flatMap(({ bone, translates }) =>
      (translates ? (['translation', 'rotation'] as const) : (['rotation'] as const)).map((path) => ({
        bone: bone.index,
        path,
      })),
    );
    this.#places = Int32Array.from(this.#moving.flatMap(placesOf));
    const { bones, restPose } = pose.skeleton;
    for (const { index: bone } of bones) {
      for (const path of PATHS) {
        const start = bone * TRS_SIZE + PATH_LAYOUT[path].offset;
        const values = pose.local.subarray(start, start + PATH_LAYOUT[path].size);
        const hasChanged = values.some((value, i) => Math.fround(value) !== Math.fround(restPose[start + i]));
        if (hasChanged && !this.#places.includes(start))
          this.#held.push({ bone, path, interpolation: 'LINEAR', times: AT_START, values: Float32Array.from(values) });
      }
    }
  }

  /** For another fall from the same pose. */
  restart(): void {
    this.frameCount = 0;
  }

  recordFrame(): void {
    const places = this.#places;
    const row = places.length * this.frameCount++;
    if (row === this.#rows.length) {
      const grown = new Float32Array(2 * row + KEYS_PER_SECOND * places.length);
      grown.set(this.#rows);
      this.#rows = grown;
    }
    const [rows, local] = [this.#rows, this.pose.local];
    for (let i = 0; i < places.length; i++) rows[row + i] = local[places[i]];
  }

  /** The last `frames` frames. */
  keyframes(frames = this.frameCount): Keyframes {
    const times = new Float32Array(frames).map((_, frame) => frame / KEYS_PER_SECOND);
    let first = (this.frameCount - frames) * this.#places.length;
    const moving = this.#moving.map(({ bone, path }): Channel => {
      const { size } = PATH_LAYOUT[path];
      const values = this.#columns(first, size, frames);
      first += size;
      if (path === 'rotation') keepHemisphere(values);
      return { bone, path, interpolation: 'LINEAR', times, values };
    });
    const held = this.#held.map((channel) => ({ ...channel, times: AT_START.slice(), values: channel.values.slice() }));
    return { duration: times[frames - 1], channels: [...moving, ...held] };
  }

  #columns(first: number, size: number, frames: number): Float32Array {
    const values = new Float32Array(size * frames);
    for (let to = 0, from = first; to < values.length; to += size, from += this.#places.length) {
      for (let i = 0; i < size; i++) values[to + i] = this.#rows[from + i];
    }
    return values;
  }
}
