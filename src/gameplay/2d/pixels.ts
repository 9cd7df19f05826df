import { checkNumber } from '../../base/checks';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { MAX_COORDINATE } from '../../physics/limits';
import { readVec2, type Vec2, type Vec2Like, vec2, ZERO } from './vec2';

export const DEFAULT_PIXELS_PER_METER = 32;

/** In metres. Box3D makes nothing thinner, and a shape's depth and ballast must stay within the world's range. */
const MIN_SIZE = 0.002;
const MAX_SIZE = 1e4;

/** Seen from +z, turns about this are clockwise. */
export const CLOCKWISE: Readonly<Vec3> = Object.freeze(new Vec3(0, 0, -1));

const given = vec2();

export function turnOf(angle: number): Quat {
  return Quat.fromAxisAngle(CLOCKWISE, angle);
}

export function checkScale(pixelsPerMeter: unknown): number {
  return checkNumber(pixelsPerMeter, 'pixelsPerMeter', 1e-3, 1e6);
}

/** Subtracting from zero never gives -0. */
export function flatDirection({ x, y }: Vec3): Vec2 {
  return vec2(x, 0 - y);
}

/** Converts between pixels, with +y down, and the plane z = 0 of a world in metres, with +y up. */
export class Pixels {
  readonly origin: Readonly<Vec2>;

  constructor(
    readonly perMeter: number,
    worldOrigin: Vec3 = Vec3.ZERO,
  ) {
    this.origin = this.fromWorld(worldOrigin);
  }

  toWorld({ x, y }: Readonly<Vec2>, z = 0, out = new Vec3()): Vec3 {
    return out.set(x / this.perMeter, 0 - y / this.perMeter, z);
  }

  fromWorld({ x, y }: Vec3, out = vec2()): Vec2 {
    out.x = x * this.perMeter;
    out.y = 0 - y * this.perMeter;
    return out;
  }

  /** A caller's point in the world, still in pixels. */
  checkPoint(point: Vec2Like, name: string): Vec2 {
    return readVec2(point, name, MAX_COORDINATE * this.perMeter, this.origin);
  }

  /** A caller's point within a body, still in pixels. */
  checkOffset(offset: Vec2Like, name: string): Vec2 {
    return readVec2(offset, name, MAX_SIZE * this.perMeter, ZERO);
  }

  checkSize(size: unknown, name: string, min = this.minSize()): number {
    return checkNumber(size, name, min, MAX_SIZE * this.perMeter);
  }

  minSize(): number {
    return MIN_SIZE * this.perMeter;
  }

  readPoint(point: Vec2Like, name: string): Vec3 {
    return this.toWorld(this.checkPoint(point, name));
  }

  /** A velocity, a force or the like. The limit is in SI units, as the result is. */
  readVector(vector: Vec2Like, name: string, limit: number, out?: Vec3): Vec3 {
    return this.toWorld(readVec2(vector, name, limit * this.perMeter, ZERO, given), 0, out);
  }
}
