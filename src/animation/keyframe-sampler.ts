import { TRS_SIZE } from '../base/matrix';
import { Quat } from '../base/quat';
import type { AnimationSampler } from '../model/animation-library';
import { type Curve, type Keyframes, PATH_LAYOUT } from '../model/keyframes';

const from = new Quat();
const to = new Quat();

/** The last key at or before the time; the first if there is none. */
function keyAt(times: Float32Array, seconds: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

function sampleChannel(
  { interpolation, times, values }: Curve,
  size: number,
  isRotation: boolean,
  seconds: number,
  out: Float64Array,
  at: number,
): void {
  const key = keyAt(times, seconds);
  const isCubic = interpolation === 'CUBICSPLINE';
  const a = (isCubic ? 3 * key + 1 : key) * size;
  const b = a + (isCubic ? 3 : 1) * size;
  const isHeld = interpolation === 'STEP' || key === times.length - 1 || seconds <= times[key];
  const span = isHeld ? 0 : times[key + 1] - times[key];
  const t = isHeld ? 0 : (seconds - times[key]) / span;

  if (isHeld) {
    for (let i = 0; i < size; i++) out[at + i] = values[a + i];
  } else if (isCubic) {
    const ease = t * t * (3 - 2 * t);
    for (let i = 0; i < size; i++) {
      const tangents = (t - 1) * values[a + size + i] + t * values[b - size + i];
      out[at + i] = values[a + i] + ease * (values[b + i] - values[a + i]) + span * t * (t - 1) * tangents;
    }
  } else if (isRotation) {
    // Quantised keys are not quite of unit length, which would skew the angle between them.
    Quat.fromArray(values, a, from).normalize(from);
    Quat.fromArray(values, b, to).normalize(to);
    from.slerp(to, t, from).writeTo(out, at);
    return;
  } else {
    for (let i = 0; i < size; i++) out[at + i] = values[a + i] + t * (values[b + i] - values[a + i]);
  }
  if (isRotation) Quat.fromArray(out, at, from).normalize(from).writeTo(out, at);
}

/** Interpolates as glTF specifies, and holds a channel's first and last keys outside its span. */
export const KeyframeSampler: AnimationSampler<Keyframes> = {
  duration: (keyframes) => keyframes.duration,

  sample({ channels, morphChannels = [] }, seconds, { local, morphWeights }) {
    for (const channel of channels) {
      const { offset, size } = PATH_LAYOUT[channel.path];
      sampleChannel(channel, size, channel.path === 'rotation', seconds, local, channel.bone * TRS_SIZE + offset);
    }
    for (const channel of morphChannels)
      sampleChannel(channel, channel.count, false, seconds, morphWeights, channel.firstMorph);
  },
};
