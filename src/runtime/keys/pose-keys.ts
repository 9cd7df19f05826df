import { TRS_SIZE } from '../../base/math/matrix';
import { CHANNEL_PATHS, type Channel, type Curve, type Keyframes, PATH_LAYOUT } from '../../model/keyframes';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { PoseLayout } from '../../model/pose-layout';
import { AT_START, isConstant, withAgreeingSigns } from './curves';

/** Rows of numbers over time. Most never leave their defaults, so a column is stored only from when it does. */
class Columns {
  readonly #defaults: Float32Array;
  readonly #columns: (Float32Array | null)[];

  constructor(
    defaults: Float64Array,
    private readonly times: Float32Array,
  ) {
    this.#defaults = Float32Array.from(defaults);
    this.#columns = new Array(defaults.length).fill(null);
  }

  setRow(key: number, row: Float64Array): void {
    for (let i = 0; i < row.length; i++) {
      let column = this.#columns[i];
      if (column === null && Math.fround(row[i]) === this.#defaults[i]) continue;
      column ??= this.#columns[i] = new Float32Array(this.times.length).fill(this.#defaults[i]);
      column[key] = row[i];
    }
  }

  /** Null if those columns keep their defaults. */
  curve(at: number, size: number): Curve | null {
    const columns = this.#columns.slice(at, at + size);
    if (columns.every((column) => column === null)) return null;
    const values = new Float32Array(this.times.length * size);
    for (const [i, column] of columns.entries()) {
      for (let key = 0; key < this.times.length; key++) {
        values[key * size + i] = column?.[key] ?? this.#defaults[at + i];
      }
    }
    if (isConstant(values, size)) return { interpolation: 'LINEAR', times: AT_START, values: values.slice(0, size) };
    return { interpolation: 'LINEAR', times: this.times, values };
  }
}

/** Keys the pose at each time. What keeps its default has no channel, and what never changes has one key. */
export function keyPoses(layout: PoseLayout, times: Float32Array, poseAt: (seconds: number) => PoseBuffer): Keyframes {
  const bones = new Columns(layout.skeleton.restPose, times);
  const morphs = new Columns(layout.defaultWeights, times);
  for (const [key, seconds] of times.entries()) {
    const pose = poseAt(seconds);
    bones.setRow(key, pose.local);
    morphs.setRow(key, pose.morphWeights);
  }
  const channels = layout.skeleton.bones.flatMap(({ index: bone }) =>
    CHANNEL_PATHS.flatMap((path): Channel[] => {
      const curve = bones.curve(bone * TRS_SIZE + PATH_LAYOUT[path].offset, PATH_LAYOUT[path].size);
      if (curve === null) return [];
      return [{ bone, path, ...curve, values: path === 'rotation' ? withAgreeingSigns(curve.values) : curve.values }];
    }),
  );
  const morphChannels = layout.morphs.flatMap(({ index }) => {
    const curve = morphs.curve(index, 1);
    return curve === null ? [] : { firstMorph: index, count: 1, ...curve };
  });
  return { duration: times[times.length - 1], channels, morphChannels };
}
