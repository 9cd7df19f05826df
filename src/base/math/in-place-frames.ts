/** What `Frame` does, without allocating. Each result may overwrite the second argument. */

import type { Frame } from './frame';
import { nlerp } from './in-place-rotations';
import { Quat } from './quat';

const inverse = new Quat();

export function composeFrames(outer: Frame, inner: Frame, out: Frame): Frame {
  const { x, y, z } = outer.rotation.rotate(inner.position, out.position);
  out.position.set(x + outer.position.x, y + outer.position.y, z + outer.position.z);
  outer.rotation.multiply(inner.rotation, out.rotation);
  return out;
}

export function relateFrames(outer: Frame, other: Frame, out: Frame): Frame {
  const { x, y, z } = other.position;
  out.position.set(x - outer.position.x, y - outer.position.y, z - outer.position.z);
  outer.rotation.invert(inverse).rotate(out.position, out.position);
  inverse.multiply(other.rotation, out.rotation);
  return out;
}

export function blendFrames(from: Frame, to: Frame, t: number, out: Frame): Frame {
  const { x, y, z } = to.position;
  const left = 1 - t;
  out.position.set(
    x + left * (from.position.x - x),
    y + left * (from.position.y - y),
    z + left * (from.position.z - z),
  );
  nlerp(from.rotation, to.rotation, t, out.rotation);
  return out;
}
