/** Rotations in place, for code that runs in every frame. A rotation vector is an axis times an angle. */

import { cross, normalize, perpendicularTo, type Weighted } from './in-place-vectors';
import { Quat, type QuatLike, readQuat } from './quat';
import { Vec3 } from './vec3';

const axis = new Vec3();
const difference = new Quat();

export function copyRotation(q: Quat, out: Quat): Quat {
  return out.set(q.x, q.y, q.z, q.w);
}

export function unrotate({ x, y, z, w }: Quat, v: Vec3): Vec3 {
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  return v.set(v.x - w * tx + y * tz - z * ty, v.y - w * ty + z * tx - x * tz, v.z - w * tz + x * ty - y * tx);
}

export function fromRotationVector({ x, y, z }: Vec3, out: Quat): Quat {
  const angle = Math.sqrt(x * x + y * y + z * z);
  const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  return out.set(x * scale, y * scale, z * scale, Math.cos(angle / 2));
}

/** The shorter way round. */
export function toRotationVector({ x, y, z, w }: Quat, out: Vec3): Vec3 {
  const sine = Math.sqrt(x * x + y * y + z * z);
  const scale = sine > 0 ? ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine : 0;
  return out.set(x * scale, y * scale, z * scale);
}

/** Multiplies a rotation's angle. */
export function scaleRotation(q: Quat, { weight }: Weighted): Quat {
  if (weight === 1) return q;
  toRotationVector(q, axis);
  return fromRotationVector(axis.set(axis.x * weight, axis.y * weight, axis.z * weight), q);
}

/** Moves `q` a fraction of the way to `goal`. */
export function rotateToward(q: Quat, goal: Quat, fraction: Weighted): Quat {
  return scaleRotation(goal.multiply(q.invert(difference), difference), fraction).multiply(q, q);
}

/** The shortest rotation from one direction to another. It is the identity if either has no length to speak of. */
export function between(from: Vec3, to: Vec3, out: Quat): Quat {
  const fromSquared = from.x * from.x + from.y * from.y + from.z * from.z;
  const toSquared = to.x * to.x + to.y * to.y + to.z * to.z;
  const lengths = Math.sqrt(fromSquared * toSquared);
  if (!(lengths > 1e-16 * (fromSquared + toSquared))) return out.set(0, 0, 0, 1);
  const w = lengths + from.x * to.x + from.y * to.y + from.z * to.z;
  if (w < 1e-14 * lengths) {
    perpendicularTo(from, axis);
    return out.set(axis.x, axis.y, axis.z, 0);
  }
  const { x, y, z } = cross(from, to, axis);
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  return out.set(x * scale, y * scale, z * scale, w * scale);
}

/** The rotation vector along a unit axis that brings one direction nearest to another. */
export function turnAbout(unit: Vec3, from: Vec3, to: Vec3, out: Vec3): Vec3 {
  const { x, y, z } = unit;
  cross(from, to, axis);
  const sine = axis.x * x + axis.y * y + axis.z * z;
  const cosine =
    from.x * to.x +
    from.y * to.y +
    from.z * to.z -
    (from.x * x + from.y * y + from.z * z) * (to.x * x + to.y * y + to.z * z);
  const size = (from.x * from.x + from.y * from.y + from.z * from.z) * (to.x * to.x + to.y * to.y + to.z * to.z);
  // Along the axis, what is left of a direction is rounding error.
  const angle = sine * sine + cosine * cosine > 1e-20 * size ? Math.atan2(sine, cosine) : 0;
  return out.set(x * angle, y * angle, z * angle);
}

/** Drops the swing of a rotation, and keeps its twist about a unit axis. */
export function keepTwist(q: Quat, { x, y, z }: Vec3): Quat {
  const along = q.x * x + q.y * y + q.z * z;
  return q.set(x * along, y * along, z * along, q.w).normalize(q);
}

/** Turns by the same angle about a unit axis, in whichever sense is nearer. */
export function keepAngle(q: Quat, { x, y, z }: Vec3): Quat {
  const sine = Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z) * (q.x * x + q.y * y + q.z * z < 0 ? -1 : 1);
  return q.set(x * sine, y * sine, z * sine, q.w);
}

/** A unit vector at a right angle to both, or to the first if they are in line. */
export function normalOf(a: Vec3, b: Vec3, out: Vec3): Vec3 {
  const size = (a.x * a.x + a.y * a.y + a.z * a.z) * (b.x * b.x + b.y * b.y + b.z * b.z);
  const { x, y, z } = cross(a, b, out);
  return x * x + y * y + z * z > 1e-10 * size && normalize(out) ? out : perpendicularTo(a, out);
}

/** Checks a caller's rotation, and copies it with unit length. */
export function readRotation(value: QuatLike, name: string, out: Quat): Quat {
  if (typeof value === 'object' && value !== null && 'x' in value) {
    const { x, y, z, w } = value;
    const isUnit = Number.isFinite(x + y + z + w) && Math.abs(x * x + y * y + z * z + w * w - 1) < 1e-3;
    if (isUnit) return out.set(x, y, z, w).normalize(out);
  }
  return copyRotation(readQuat(value, name), out);
}

/** Between neighbouring frames it is as good as slerp, and needs no trigonometry. */
export function nlerp(from: Quat, to: Quat, t: number, out = new Quat()): Quat {
  const kept = 1 - t;
  const taken = from.dot(to) < 0 ? -t : t;
  out.set(
    kept * from.x + taken * to.x,
    kept * from.y + taken * to.y,
    kept * from.z + taken * to.z,
    kept * from.w + taken * to.w,
  );
  return out.normalize(out);
}
