import type { Quat, Vec3 } from './math.js';

/** Position, then quaternion xyzw, in world space. */
export const FLOATS_PER_TRANSFORM = 7;

const UNIT_TOLERANCE = 1e-3;

export interface Transform {
  position: Vec3;
  rotation: Quat;
}

/** Filled with NaN, so that whatever a contender leaves unwritten is refused. */
export function allocateTransforms(count: number): Float32Array {
  return new Float32Array(count * FLOATS_PER_TRANSFORM).fill(Number.NaN);
}

export function transformAt(transforms: Float32Array, index: number): Transform {
  const at = index * FLOATS_PER_TRANSFORM;
  return {
    position: [transforms[at], transforms[at + 1], transforms[at + 2]],
    rotation: [transforms[at + 3], transforms[at + 4], transforms[at + 5], transforms[at + 6]],
  };
}

/** `moment` names the step in the error. */
export function requireTransforms(floats: Float32Array, moment: string): void {
  for (let at = 0; at < floats.length; at += FLOATS_PER_TRANSFORM) {
    const lengthSquared = floats[at + 3] ** 2 + floats[at + 4] ** 2 + floats[at + 5] ** 2 + floats[at + 6] ** 2;
    if (!Number.isFinite(floats[at] + floats[at + 1] + floats[at + 2] + lengthSquared)) {
      throw new Error(`${moment} has a transform that is NaN, infinite or unwritten`);
    }
    if (Math.abs(lengthSquared - 1) > UNIT_TOLERANCE) {
      throw new Error(`${moment} has a rotation that is not a unit quaternion`);
    }
  }
}

export function areIdentical(a: Float32Array, b: Float32Array): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}
