import { checkObject } from '../checks';
import { Quat, type QuatLike, readQuat } from './quat';
import { readVec3, Vec3, type Vec3Like } from './vec3';

export interface FrameLike {
  readonly position: Vec3Like;
  /** The identity when left out. */
  readonly rotation?: QuatLike;
}

/** A position and a rotation, with no scale. */
export class Frame {
  constructor(
    readonly position = new Vec3(),
    readonly rotation = new Quat(),
  ) {}

  toWorld(localPoint: Vec3): Vec3 {
    return this.rotation.rotate(localPoint).add(this.position);
  }

  toLocal(worldPoint: Vec3): Vec3 {
    return this.rotation.unrotate(worldPoint.sub(this.position));
  }

  /** A frame that is given within this one, as seen from outside. */
  compose(inner: Frame): Frame {
    return new Frame(this.toWorld(inner.position), this.rotation.multiply(inner.rotation));
  }

  /** The reverse of `compose`: another frame, as seen from within this one. */
  relate(other: Frame): Frame {
    return new Frame(this.toLocal(other.position), this.rotation.invert().multiply(other.rotation));
  }
}

export function readFrame(value: FrameLike, name: string, limit: number): Frame {
  const { position, rotation = Quat.IDENTITY } = checkObject(value, name);
  return new Frame(readVec3(position, `${name}.position`, limit), readQuat(rotation, `${name}.rotation`));
}
