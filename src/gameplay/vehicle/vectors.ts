/**
 * Vector arithmetic in place. `out` may be one of the inputs. V8 boxes a fraction that it passes in a real call, so what
 * runs for every wheel writes its products out.
 */
import type { Vec3 } from '../../base/vec3';

export function addScaled(out: Vec3, v: Vec3, factor: number): Vec3 {
  out.x += v.x * factor;
  out.y += v.y * factor;
  out.z += v.z * factor;
  return out;
}

export function subtract(out: Vec3, a: Vec3, b: Vec3): Vec3 {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

export function cross(out: Vec3, a: Vec3, b: Vec3): Vec3 {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  out.x = x;
  out.y = y;
  return out;
}

export function normalize(out: Vec3): Vec3 {
  const length = Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
  out.x /= length;
  out.y /= length;
  out.z /= length;
  return out;
}

export function read(out: Vec3, numbers: Float32Array | Float64Array, at: number): Vec3 {
  out.x = numbers[at];
  out.y = numbers[at + 1];
  out.z = numbers[at + 2];
  return out;
}
