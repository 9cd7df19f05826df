import { invalidArgument } from '../checks';

/** A three.js vector fits. */
export type Vec3Like = Readonly<{ x: number; y: number; z: number }> | ArrayLike<number>;

/** Only `set` changes a vector; the other methods return a new one. */
export class Vec3 {
  static readonly ZERO: Readonly<Vec3> = Object.freeze(new Vec3());
  static readonly X: Readonly<Vec3> = Object.freeze(new Vec3(1, 0, 0));
  static readonly Y: Readonly<Vec3> = Object.freeze(new Vec3(0, 1, 0));
  static readonly Z: Readonly<Vec3> = Object.freeze(new Vec3(0, 0, 1));

  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
  ) {}

  static fromArray(values: ArrayLike<number>, offset = 0): Vec3 {
    return new Vec3(values[offset], values[offset + 1], values[offset + 2]);
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }

  add(other: Vec3): Vec3 {
    return new Vec3(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  sub(other: Vec3): Vec3 {
    return new Vec3(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  scale(factor: number): Vec3 {
    return new Vec3(this.x * factor, this.y * factor, this.z * factor);
  }

  addScaled(other: Vec3, factor: number): Vec3 {
    return new Vec3(this.x + other.x * factor, this.y + other.y * factor, this.z + other.z * factor);
  }

  lerp(other: Vec3, t: number): Vec3 {
    return this.addScaled(other.sub(this), t);
  }

  dot(other: Vec3): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  cross({ x, y, z }: Vec3): Vec3 {
    return new Vec3(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: Vec3): number {
    return Math.sqrt((this.x - other.x) ** 2 + (this.y - other.y) ** 2 + (this.z - other.z) ** 2);
  }

  /** A zero vector gives the fallback. */
  normalize(fallback: Vec3 = Vec3.ZERO): Vec3 {
    const length = this.length();
    return length > 1e-30 ? this.scale(1 / length) : fallback.clone();
  }

  /** The part at right angles to a unit vector. */
  reject(unit: Vec3): Vec3 {
    return this.addScaled(unit, -this.dot(unit));
  }

  /** Some unit vector at a right angle to this one. */
  perpendicular(): Vec3 {
    const { x, y, z } = this;
    return (Math.abs(x) > Math.abs(z) ? new Vec3(-y, x, 0) : new Vec3(0, -z, y)).normalize(Vec3.X);
  }

  angleTo(other: Vec3): number {
    return Math.atan2(this.cross(other).length(), this.dot(other));
  }

  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }
}

/** Copies a caller's vector, which may still hold NaN or Infinity. */
export function readAnyVec3(value: Vec3Like, name: string, out = new Vec3()): Vec3 {
  if (typeof value === 'object' && value !== null) {
    let v: Vec3 | null = null;
    if ('x' in value) v = out.set(value.x, value.y, value.z);
    else if (value.length === 3) v = out.set(value[0], value[1], value[2]);
    if (typeof v?.x === 'number' && typeof v.y === 'number' && typeof v.z === 'number') return v;
  }
  throw invalidArgument(name, '{ x, y, z } or [x, y, z]', value);
}

export function isWithin({ x, y, z }: Vec3, limit: number): boolean {
  return Math.abs(x) <= limit && Math.abs(y) <= limit && Math.abs(z) <= limit;
}

export function isFiniteVec3(v: Vec3): boolean {
  return isWithin(v, Number.MAX_VALUE);
}

export function readVec3(value: Vec3Like, name: string, limit = Number.MAX_VALUE, out?: Vec3): Vec3 {
  const v = readAnyVec3(value, name, out);
  if (isWithin(v, limit)) return v;
  throw invalidArgument(name, limit === Number.MAX_VALUE ? 'finite' : `finite and within ±${limit}`, value);
}

/** What has been normalized once is left alone, since doing it again can change the last bit. */
export function isUnit(lengthSquared: number): boolean {
  return Math.abs(lengthSquared - 1) < 1e-14;
}

export function readDirection(value: Vec3Like, name: string): Vec3 {
  const given = readVec3(value, name);
  const direction = isUnit(given.dot(given)) ? given : given.normalize();
  if (direction.length() > 0.5) return direction;
  throw invalidArgument(name, 'a direction', value);
}
