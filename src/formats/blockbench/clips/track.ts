/** One channel of one bone, and how it runs between its keys. Values have the signs of their file. */
import type { EasingCurve } from '../../../base/math/easing';
import type { ChannelName } from '../axes';
import { MAX_MAGNITUDE } from '../fields';
import type { Machine, Step } from '../molang/machine';
import type { Handle } from './animation-source';

export interface Value {
  /** For an axis with a formula, what stands in when that gives no usable number. */
  readonly numbers: readonly number[];
  readonly formulas: readonly (Step | null)[] | null;
}

export type Interpolation = 'linear' | 'step' | 'catmullrom' | 'bezier';

export interface Key {
  readonly time: number;
  /** The same object as `post`, unless the value jumps. */
  readonly pre: Value;
  readonly post: Value;
  readonly interpolation: Interpolation;
  /** Shapes the way to this key. */
  readonly easing: EasingCurve | null;
  readonly left: Handle;
  readonly right: Handle;
}

export interface Track {
  /** Null for a bone that the model lacks, whose formulas may still set variables. */
  readonly bone: number | null;
  readonly channel: ChannelName;
  /** In order of time. */
  readonly keys: readonly Key[];
  readonly signs: readonly number[];
  /** What the channel holds in the default pose, in the editor's axes: Molang's `this`. */
  readonly rest: Float64Array;
  /** Whether a Catmull-Rom curve carries on round the clip's ends. */
  readonly wraps: boolean;
  readonly slerps: boolean;
}

/** A track at one moment: `t` of the way in a straight line from `from` to `to`. A curve leaves its value in `from`. */
export class TrackSample {
  readonly from = new Float64Array(3);
  readonly to = new Float64Array(3);
  t = 0;
}

const BISECTIONS = 40;
const earlier = new Float64Array(3);
const later = new Float64Array(3);

function evaluate({ numbers, formulas }: Value, { rest, signs }: Track, machine: Machine, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = numbers[axis];
    const formula = formulas === null ? null : formulas[axis];
    if (formula === null) continue;
    machine.self.value = rest[axis] * signs[axis];
    formula(machine);
    if (Math.abs(machine.a) <= MAX_MAGNITUDE) out[axis] = machine.a;
  }
}

/** The last key at or before the time; -1 if there is none. */
function keyAt(keys: readonly Key[], { animTime }: Machine): number {
  let low = -1;
  let high = keys.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (keys[middle].time <= animTime.value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Uniform, as Minecraft's is. At a jump, or at an end that does not wrap, a key stands in for its missing neighbour. */
function followCatmullRom(track: Track, index: number, machine: Machine, reading: TrackSample): void {
  const { keys, wraps } = track;
  const { from, to, t } = reading;
  const last = keys.length - 1;
  const before = index > 0 ? keys[index - 1] : wraps ? keys[last - 1] : null;
  const after = index + 1 < last ? keys[index + 2] : wraps ? keys[1] : null;
  if (before !== null && keys[index].pre === keys[index].post) evaluate(before.post, track, machine, earlier);
  else earlier.set(from);
  if (after !== null && keys[index + 1].pre === keys[index + 1].post) evaluate(after.pre, track, machine, later);
  else later.set(to);
  for (let axis = 0; axis < 3; axis++) {
    const tangents = (t - 1) * (to[axis] - earlier[axis]) + t * (later[axis] - from[axis]);
    from[axis] += t * t * (3 - 2 * t) * (to[axis] - from[axis]) + (t * (t - 1) * tangents) / 2;
  }
  reading.t = 0;
}

/** Handles are held within the segment, so that time never turns back and bisection finds the one answer. */
function followBezier(start: Key, end: Key, reading: TrackSample): void {
  const { from, to, t } = reading;
  const span = end.time - start.time;
  for (let axis = 0; axis < 3; axis++) {
    const second = Math.min(Math.max(start.right.times[axis] / span, 0), 1);
    const third = Math.min(Math.max(1 + end.left.times[axis] / span, 0), 1);
    let s = 0.5;
    for (let i = 0, step = 0.25; i < BISECTIONS; i++, step /= 2) {
      s += 3 * s * (1 - s) * ((1 - s) * second + s * third) + s * s * s < t ? step : -step;
    }
    const handles = (1 - s) * start.right.values[axis] + s * end.left.values[axis];
    from[axis] += s * s * (3 - 2 * s) * (to[axis] - from[axis]) + 3 * s * (1 - s) * handles;
  }
  reading.t = 0;
}

/** At the machine's `animTime`. The first and last keys hold outside their span. */
export function readTrack(track: Track, machine: Machine, reading: TrackSample): void {
  const { keys } = track;
  const index = keyAt(keys, machine);
  const start = keys[Math.max(index, 0)];
  const isHeld = index < 0 || index === keys.length - 1 || start.interpolation === 'step';
  const end = isHeld ? start : keys[index + 1];
  reading.t = isHeld ? 0 : (machine.animTime.value - start.time) / (end.time - start.time);
  machine.keyProgress.value = reading.t;
  evaluate(index < 0 ? start.pre : start.post, track, machine, reading.from);
  if (reading.t === 0) return;
  evaluate(end.pre, track, machine, reading.to);
  if (start.interpolation === 'catmullrom' || end.interpolation === 'catmullrom') {
    followCatmullRom(track, index, machine, reading);
  } else if (start.interpolation === 'bezier' || end.interpolation === 'bezier') {
    followBezier(start, end, reading);
  } else {
    end.easing?.(reading);
  }
}
