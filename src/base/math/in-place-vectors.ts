/** Vector arithmetic in place, for code that runs in every frame. An `out` may be one of the inputs. */
import { readVec3, type Vec3, type Vec3Like } from './vec3';

/** Far beyond any scene, yet small enough that products of coordinates cannot overflow. */
const MAX_COORDINATE = 1e15;

/** V8 allocates a fraction that is passed to a call which it has not inlined, so fractions travel in objects. */
export interface Weighted {
  readonly weight: number;
}

export function copy(v: Vec3, out: Vec3): Vec3 {
  return out.set(v.x, v.y, v.z);
}

export function add(a: Vec3, b: Vec3, out: Vec3): Vec3 {
  return out.set(a.x + b.x, a.y + b.y, a.z + b.z);
}

export function subtract(a: Vec3, b: Vec3, out: Vec3): Vec3 {
  return out.set(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** Adds to `v`. V8 boxes the factor if it does not inline the call, so the hottest loops write this out. */
export function addScaled(v: Vec3, other: Vec3, factor: number): Vec3 {
  v.x += other.x * factor;
  v.y += other.y * factor;
  v.z += other.z * factor;
  return v;
}

export function negate(v: Vec3): Vec3 {
  return v.set(-v.x, -v.y, -v.z);
}

export function cross(a: Vec3, b: Vec3, out: Vec3): Vec3 {
  return out.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function mix(a: Vec3, b: Vec3, { weight }: Weighted, out: Vec3): Vec3 {
  return out.set(a.x + (b.x - a.x) * weight, a.y + (b.y - a.y) * weight, a.z + (b.z - a.z) * weight);
}

/** Returns false, and changes nothing, if the vector has no direction. */
export function normalize(v: Vec3): boolean {
  const length = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  if (!(length > 1e-30)) return false;
  v.set(v.x / length, v.y / length, v.z / length);
  return true;
}

/** Removes the part along a unit vector. */
export function reject(v: Vec3, unit: Vec3): Vec3 {
  const along = v.x * unit.x + v.y * unit.y + v.z * unit.z;
  return v.set(v.x - along * unit.x, v.y - along * unit.y, v.z - along * unit.z);
}

/** Keeps only the part along a unit vector. */
export function project(v: Vec3, unit: Vec3): Vec3 {
  const along = v.x * unit.x + v.y * unit.y + v.z * unit.z;
  return v.set(along * unit.x, along * unit.y, along * unit.z);
}

/** A unit vector at a right angle to `v`: as near to x as can be, unless `v` runs along x. */
export function perpendicularTo({ x, y, z }: Vec3, out: Vec3): Vec3 {
  if (x * x <= 4 * (y * y + z * z)) out.set(y * y + z * z, -x * y, -x * z);
  else out.set(-z * x, -z * y, x * x + y * y);
  return normalize(out) ? out : out.set(1, 0, 0);
}

/** Moves `point` toward or away from `anchor`, until it is as far from it as `span` is long. */
export function holdAtLength(point: Vec3, anchor: Vec3, span: Vec3): Vec3 {
  if (!normalize(subtract(point, anchor, point))) return add(anchor, span, point);
  const length = Math.sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
  return point.set(anchor.x + point.x * length, anchor.y + point.y * length, anchor.z + point.z * length);
}

export function load(values: Float32Array | Float64Array, at: number, out: Vec3): Vec3 {
  return out.set(values[at], values[at + 1], values[at + 2]);
}

export function store(v: Vec3, values: Float64Array, at: number): void {
  values[at] = v.x;
  values[at + 1] = v.y;
  values[at + 2] = v.z;
}

export function transformVector(m: Float64Array, at: number, v: Vec3): Vec3 {
  const { x, y, z } = v;
  return v.set(
    m[at] * x + m[at + 4] * y + m[at + 8] * z,
    m[at + 1] * x + m[at + 5] * y + m[at + 9] * z,
    m[at + 2] * x + m[at + 6] * y + m[at + 10] * z,
  );
}

export function transformPoint(m: Float64Array, at: number, point: Vec3): Vec3 {
  const { x, y, z } = transformVector(m, at, point);
  return point.set(x + m[at + 12], y + m[at + 13], z + m[at + 14]);
}

const isCoordinate = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;

/** Checks a caller's point and copies it. `out` is unchanged if it throws. */
export function readPoint(value: Vec3Like, name: string, out: Vec3): Vec3 {
  if (typeof value === 'object' && value !== null) {
    if ('x' in value) {
      const { x, y, z } = value;
      if (isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) return out.set(x, y, z);
    } else if (value.length === 3 && isCoordinate(value[0]) && isCoordinate(value[1]) && isCoordinate(value[2])) {
      return out.set(value[0], value[1], value[2]);
    }
  }
  return copy(readVec3(value, name, MAX_COORDINATE), out);
}
