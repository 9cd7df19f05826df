import { ROTATION, SCALE } from '../base/math/matrix';
import { DEGREE } from '../base/units';

/** The channels of a transform as people type it. `rotate` is in degrees, and turns as Rx·Ry·Rz. */
export const TYPED_CHANNELS = ['translate', 'rotate', 'scale'] as const;
export type TypedChannel = (typeof TYPED_CHANNELS)[number];

export function writeTypedChannel(channel: TypedChannel, xyz: ArrayLike<number>, trs: Float64Array): void {
  if (channel !== 'rotate') {
    trs.set(xyz, channel === 'scale' ? SCALE : 0);
    return;
  }
  const [x, y, z] = [(xyz[0] * DEGREE) / 2, (xyz[1] * DEGREE) / 2, (xyz[2] * DEGREE) / 2];
  const [sx, sy, sz, cx, cy, cz] = [Math.sin(x), Math.sin(y), Math.sin(z), Math.cos(x), Math.cos(y), Math.cos(z)];
  trs[ROTATION] = sx * cy * cz + cx * sy * sz;
  trs[ROTATION + 1] = cx * sy * cz - sx * cy * sz;
  trs[ROTATION + 2] = cx * cy * sz + sx * sy * cz;
  trs[ROTATION + 3] = cx * cy * cz - sx * sy * sz;
}
