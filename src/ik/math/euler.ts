/** Euler angles in the order Rz·Ry·Rx. */

import { add, copy, subtract } from '../../base/math/in-place-vectors';
import type { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';

const FULL_TURN = 2 * Math.PI;
const other = new Vec3();
const middle = new Vec3();

export function fromEuler({ x, y, z }: Vec3, out: Quat): Quat {
  const sx = Math.sin(x / 2);
  const cx = Math.cos(x / 2);
  const sy = Math.sin(y / 2);
  const cy = Math.cos(y / 2);
  const sz = Math.sin(z / 2);
  const cz = Math.cos(z / 2);
  return out.set(
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  );
}

/** Turns `angles` into their offsets from `origin`, each within half a turn. */
function offsetFrom(origin: Vec3, angles: Vec3): Vec3 {
  const { x, y, z } = subtract(angles, origin, angles);
  return angles.set(
    x - FULL_TURN * Math.round(x / FULL_TURN),
    y - FULL_TURN * Math.round(y / FULL_TURN),
    z - FULL_TURN * Math.round(z / FULL_TURN),
  );
}

/** Of all the angles that give the rotation, those nearest to `near`, which `out` may not be. */
export function toEuler({ x, y, z, w }: Quat, near: Vec3, out: Vec3): Vec3 {
  // Half of x + z and half of x - z. At a pole one of them is free.
  const down = Math.sqrt((w - y) * (w - y) + (x + z) * (x + z));
  const up = Math.sqrt((w + y) * (w + y) + (x - z) * (x - z));
  const sum = down > 1e-6 ? Math.atan2(x + z, w - y) : Math.atan2(x - z, w + y) + near.z;
  const difference = up > 1e-6 ? Math.atan2(x - z, w + y) : sum - near.z;
  out.set(sum + difference, 2 * Math.atan2(up, down) - Math.PI / 2, sum - difference);
  offsetFrom(near, other.set(out.x + Math.PI, Math.PI - out.y, out.z + Math.PI));
  offsetFrom(near, out);
  const saving =
    out.x * out.x + out.y * out.y + out.z * out.z - (other.x * other.x + other.y * other.y + other.z * other.z);
  return add(saving > 0 ? other : out, near, out);
}

/** An angle that is out of range goes to whichever bound is nearer round the circle. */
export function clampAngles(angles: Vec3, min: Vec3, max: Vec3): Vec3 {
  middle.set((min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
  const { x, y, z } = add(offsetFrom(middle, copy(angles, other)), middle, other);
  return angles.set(
    Math.min(Math.max(x, min.x), max.x),
    Math.min(Math.max(y, min.y), max.y),
    Math.min(Math.max(z, min.z), max.z),
  );
}

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

/** The one axis on which a box of angles is not held at zero; null if there is none, or more than one. */
export function onlyFreeAxis(min: Vec3, max: Vec3): Axis | null {
  const free = AXES.filter((axis) => min[axis] !== 0 || max[axis] !== 0);
  return free.length === 1 ? free[0] : null;
}

export function unitAlong(axis: Axis): Vec3 {
  return new Vec3(Number(axis === 'x'), Number(axis === 'y'), Number(axis === 'z'));
}
