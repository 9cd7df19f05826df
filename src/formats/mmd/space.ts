import { Frame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';

/** Metres in one of MMD's units, unless a manifest says otherwise. */
export const DEFAULT_SCALE = 1 / 12;

export interface Range {
  readonly lower: Vec3;
  readonly upper: Vec3;
}

/** Subtracting from zero, unlike negating, never gives -0. */
export function mirrorDirection({ x, y, z }: Vec3): Vec3 {
  return new Vec3(x, y, 0 - z);
}

export function mirrorRotation({ x, y, z, w }: Quat): Quat {
  return new Quat(0 - x, 0 - y, z, w).normalize();
}

/** Turns about x and y change their sense, so their bounds change places. */
export function mirrorAngles({ lower, upper }: Range): Range {
  return { lower: new Vec3(0 - upper.x, 0 - upper.y, lower.z), upper: new Vec3(0 - lower.x, 0 - lower.y, upper.z) };
}

/** From MMD's left-handed units to right-handed metres: z is mirrored, so that a model faces +z. */
export class MmdSpace {
  /** One length for the unit, where the scale differs between axes. */
  readonly unit: number;
  /** What x, y and z are multiplied by. */
  readonly factors: readonly number[];

  constructor(readonly scale: Readonly<Vec3>) {
    const { x, y, z } = scale;
    this.unit = x === y && y === z ? x : Math.cbrt(x * y * z);
    this.factors = [x, y, -z];
  }

  size({ x, y, z }: Vec3): Vec3 {
    return new Vec3(x * this.scale.x, y * this.scale.y, z * this.scale.z);
  }

  point(point: Vec3): Vec3 {
    return mirrorDirection(this.size(point));
  }

  linearRange({ lower, upper }: Range): Range {
    return {
      lower: this.point(new Vec3(lower.x, lower.y, upper.z)),
      upper: this.point(new Vec3(upper.x, upper.y, lower.z)),
    };
  }

  /** MMD's Euler angles are yaw, pitch and roll: Ry·Rx·Rz. */
  frame(position: Vec3, { x, y, z }: Vec3): Frame {
    const yaw = Quat.fromAxisAngle(Vec3.Y, y);
    const pitch = Quat.fromAxisAngle(Vec3.X, x);
    const roll = Quat.fromAxisAngle(Vec3.Z, z);
    return new Frame(this.point(position), mirrorRotation(yaw.multiply(pitch).multiply(roll)));
  }
}
