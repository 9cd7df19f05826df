import { checkNumber, checkObject } from '../base/checks';
import { readRotation } from '../base/math/in-place-rotations';
import { readPoint } from '../base/math/in-place-vectors';
import { Quat, type QuatLike } from '../base/math/quat';
import { Vec3, type Vec3Like } from '../base/math/vec3';

/** What the host knows of a character. It is read in every tick, so a game's own object can serve. */
export interface PoseEntity {
  /** Where the model's origin is in the world: for a character, the ground under it. */
  readonly position?: Vec3Like;
  /** Counterclockwise about +Y, seen from above. */
  readonly bodyYaw?: number;
  /** A further rotation of the whole model, applied after `bodyYaw`. */
  readonly rotation?: QuatLike;
  /** World units for each of the model's; 1 by default. */
  readonly scale?: number;
  /** In the world, as `bodyYaw` is, and the same by default. */
  readonly headYaw?: number;
  /** Positive looks up. */
  readonly headPitch?: number;
  /** Above `position`, in world units. */
  readonly eyeHeight?: number;
  /** True by default. */
  readonly onGround?: boolean;
}

const tilt = new Quat();

/** An entity at one moment, checked and with its defaults filled in. */
export class EntityState {
  readonly position = new Vec3();
  readonly rotation = new Quat();
  scale = 1;
  /** Relative to the body, and within half a turn. */
  headYaw = 0;
  headPitch = 0;
  eyeHeight = 0;
  onGround = true;

  read(entity: PoseEntity): this {
    const { position, rotation, bodyYaw = 0, scale = 1, headPitch = 0, eyeHeight = 0 } = checkObject(entity, 'entity');
    const { headYaw = bodyYaw, onGround = true } = entity;
    if (!(Number.isFinite(bodyYaw + headYaw + headPitch + eyeHeight + scale) && scale > 0)) checkEntityFields(entity);
    if (position === undefined) this.position.set(0, 0, 0);
    else readPoint(position, 'entity.position', this.position);
    this.rotation.set(0, Math.sin(bodyYaw / 2), 0, Math.cos(bodyYaw / 2));
    if (rotation !== undefined) readRotation(rotation, 'entity.rotation', tilt).multiply(this.rotation, this.rotation);
    this.scale = scale;
    this.headYaw = headYaw - bodyYaw - 2 * Math.PI * Math.round((headYaw - bodyYaw) / (2 * Math.PI));
    this.headPitch = headPitch;
    this.eyeHeight = eyeHeight;
    this.onGround = onGround;
    return this;
  }
}

function checkEntityFields(entity: PoseEntity): void {
  for (const key of ['bodyYaw', 'headYaw', 'headPitch', 'eyeHeight'] as const) {
    if (entity[key] !== undefined) checkNumber(entity[key], `entity.${key}`, -1e15, 1e15);
  }
  checkNumber(entity.scale, 'entity.scale', 1e-15, 1e15);
}
