import { checkObject, invalidArgument } from '../base/checks';
import type { TumbleboneError } from '../base/errors';
import { Frame, type FrameLike } from '../base/math/frame';
import { Quat, readQuat } from '../base/math/quat';
import { isWithin, readAnyVec3, readVec3, Vec3, type Vec3Like } from '../base/math/vec3';
import { MAX_COORDINATE, MAX_ORIGIN } from './limits';

/**
 * The point, in double precision, from which a world's single-precision coordinates are measured. Callers' points are in
 * world space, and the addon's are local.
 */
export class Origin {
  static readonly ZERO = new Origin(Vec3.ZERO);

  readonly isZero: boolean;

  private constructor(readonly point: Readonly<Vec3>) {
    this.isZero = isWithin(point, 0);
  }

  static at(value: Vec3Like): Origin {
    const point = readVec3(value, 'origin', MAX_ORIGIN);
    // Adding zero makes -0 and 0 the same origin.
    return isWithin(point, 0) ? Origin.ZERO : new Origin(Object.freeze(point.add(Vec3.ZERO)));
  }

  /** A caller's point, as a new local one. Throws if it is out of the world's range. */
  readLocal(value: Vec3Like, name: string): Vec3 {
    if (this.isZero) return readVec3(value, name, MAX_COORDINATE);
    const local = readAnyVec3(value, name).sub(this.point);
    if (isWithin(local, MAX_COORDINATE)) return local;
    throw this.outOfRange(name, value);
  }

  outOfRange(name: string, value: Vec3Like): TumbleboneError {
    const ofWhat = this.isZero ? '' : ` of the world's origin, ${this}`;
    return invalidArgument(name, `finite and within ±${MAX_COORDINATE}${ofWhat}`, value);
  }

  readLocalFrame(value: FrameLike, name: string): Frame {
    const { position, rotation = Quat.IDENTITY } = checkObject(value, name);
    return new Frame(this.readLocal(position, `${name}.position`), readQuat(rotation, `${name}.rotation`));
  }

  /** Changes a local point in place. */
  shiftToWorld(local: Vec3): Vec3 {
    return this.isZero ? local : this.shiftTo(Vec3.ZERO, local);
  }

  /** Changes a local point in place, to be measured from another. */
  shiftTo(other: Vec3, local: Vec3): Vec3 {
    const { x, y, z } = this.point;
    return local.set(local.x - (other.x - x), local.y - (other.y - y), local.z - (other.z - z));
  }

  toString(): string {
    return `[${this.point.toArray().join(', ')}]`;
  }
}
