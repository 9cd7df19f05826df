import { invalidArgument } from '../checks';
import { isUnit, Vec3 } from './vec3';

/** A three.js quaternion fits; an array is in the order x, y, z, w. */
export type QuatLike = Readonly<{ x: number; y: number; z: number; w: number }> | ArrayLike<number>;

/** A rotation. A method changes only the `out` that it is given, which may be the quaternion itself. */
export class Quat {
  static readonly IDENTITY: Readonly<Quat> = Object.freeze(new Quat());

  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
    public w = 1,
  ) {}

  static fromArray(values: ArrayLike<number>, offset = 0, out = new Quat()): Quat {
    return out.set(values[offset], values[offset + 1], values[offset + 2], values[offset + 3]);
  }

  /** The axis is a unit vector. */
  static fromAxisAngle(axis: Vec3, angle: number): Quat {
    const sine = Math.sin(angle / 2);
    return new Quat(axis.x * sine, axis.y * sine, axis.z * sine, Math.cos(angle / 2));
  }

  /** The shortest turn from one unit vector to another. */
  static between(from: Vec3, to: Vec3): Quat {
    return Quat.fromAxisAngle(from.cross(to).normalize(from.perpendicular()), from.angleTo(to));
  }

  /** The rotation that takes the axes to these three, which are right-handed and orthonormal. */
  static fromAxes(x: Vec3, y: Vec3, z: Vec3, out = new Quat()): Quat {
    // Each branch is the quaternion times its largest component, so nothing is divided by a small number.
    if (x.x + y.y + z.z > 0) out.set(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
    else if (x.x > y.y && x.x > z.z) out.set(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y);
    else if (y.y > z.z) out.set(x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z);
    else out.set(z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x);
    return out.normalize(out);
  }

  /** The rotation whose z axis is `z` and whose x axis is as near to `x` as can be. */
  static fromZAndX(z: Vec3, x: Vec3): Quat {
    const across = x.reject(z);
    const unitX = across.length() > 1e-6 * x.length() ? across.normalize() : z.perpendicular();
    return Quat.fromAxes(unitX, z.cross(unitX), z);
  }

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  /** The rotation `other`, then this one. */
  multiply(other: Quat, out = new Quat()): Quat {
    const { x, y, z, w } = this;
    return out.set(
      w * other.x + x * other.w + y * other.z - z * other.y,
      w * other.y + y * other.w + z * other.x - x * other.z,
      w * other.z + z * other.w + x * other.y - y * other.x,
      w * other.w - x * other.x - y * other.y - z * other.z,
    );
  }

  invert(out = new Quat()): Quat {
    return out.set(-this.x, -this.y, -this.z, this.w);
  }

  dot(other: Quat): number {
    return this.x * other.x + this.y * other.y + this.z * other.z + this.w * other.w;
  }

  /** A zero quaternion gives the identity. */
  normalize(out = new Quat()): Quat {
    const length = Math.sqrt(this.dot(this));
    return length > 0
      ? out.set(this.x / length, this.y / length, this.z / length, this.w / length)
      : out.set(0, 0, 0, 1);
  }

  /** Along the shorter arc. */
  slerp(other: Quat, t: number, out = new Quat()): Quat {
    const cosine = this.dot(other);
    const angle = Math.acos(Math.min(1, Math.abs(cosine)));
    const a = angle < 1e-4 ? 1 - t : Math.sin((1 - t) * angle);
    const b = (angle < 1e-4 ? t : Math.sin(t * angle)) * (cosine < 0 ? -1 : 1);
    out.set(a * this.x + b * other.x, a * this.y + b * other.y, a * this.z + b * other.z, a * this.w + b * other.w);
    return out.normalize(out);
  }

  rotate(v: Vec3, out = new Vec3()): Vec3 {
    const { x, y, z, w } = this;
    const tx = 2 * (y * v.z - z * v.y);
    const ty = 2 * (z * v.x - x * v.z);
    const tz = 2 * (x * v.y - y * v.x);
    return out.set(v.x + w * tx + y * tz - z * ty, v.y + w * ty + z * tx - x * tz, v.z + w * tz + x * ty - y * tx);
  }

  unrotate(v: Vec3): Vec3 {
    return this.invert().rotate(v);
  }

  /** The axis of the shortest turn that gives this rotation, times its angle. */
  toRotationVector(): Vec3 {
    const axis = new Vec3(this.x, this.y, this.z);
    const angle = 2 * Math.atan2(axis.length(), Math.abs(this.w));
    return axis.normalize().scale(this.w < 0 ? -angle : angle);
  }

  writeTo(values: Float64Array | number[], offset: number): void {
    values[offset] = this.x;
    values[offset + 1] = this.y;
    values[offset + 2] = this.z;
    values[offset + 3] = this.w;
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w];
  }
}

/** Copies a caller's rotation and gives it unit length. */
export function readQuat(value: QuatLike, name: string): Quat {
  if (typeof value === 'object' && value !== null) {
    const parts = 'x' in value ? [value.x, value.y, value.z, value.w] : value.length === 4 ? Array.from(value) : [];
    const q = Quat.fromArray(parts);
    const isNumeric = parts.length === 4 && parts.every(Number.isFinite);
    if (isNumeric && q.dot(q) > 1e-12 && q.dot(q) < Infinity) return isUnit(q.dot(q)) ? q : q.normalize(q);
  }
  throw invalidArgument(name, 'a rotation, as { x, y, z, w } or [x, y, z, w]', value);
}
