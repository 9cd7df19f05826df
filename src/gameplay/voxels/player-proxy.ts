import { checkBoolean, checkNumber } from '../../base/checks';
import { Quat } from '../../base/math/quat';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { checkDynamicMass } from '../../physics/bodies/body-definition';
import { Layer } from '../../physics/collision-filter';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_POSITION, MAX_SPEED } from '../../physics/limits';
import { transformRecord, velocityRecord } from '../../physics/records';
import { withDefaults } from '../common/arguments';

export const PROP_GROUP = 1;
export const PLAYER_GROUP = 15;

/** A player as the host's own movement has left them. */
export interface PlayerState {
  /** Of the middle of the feet. */
  readonly position: Vec3Like;
  /** In m/s. It is what pushes blocks, so give the speed that the player means to go at. */
  readonly velocity?: Vec3Like;
  /** By default 0.6 m, 1.8 m and 70 kg. */
  readonly width?: number;
  readonly height?: number;
  readonly mass?: number;
  /** Either leaves the player without a proxy. */
  readonly spectator?: boolean;
  readonly dead?: boolean;
}

export interface PlayerCorrection {
  /** Where the feet should be. */
  readonly position: Vec3;
  /** From the position that was given to that one. */
  readonly offset: Vec3;
  /** The velocity that was given, without a fall that a floor stopped or a rise that a ceiling did. */
  readonly velocity: Vec3;
  /** Whether they stand on a block. If so, let them jump, and forget how far they fell. */
  readonly onGround: boolean;
  readonly support: GenericRigidBody | null;
}

export interface Player {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly halfExtents: Vec3;
  readonly mass: number;
  readonly isSolid: boolean;
}

/** A dynamic body that is put back before each step, so that the solver never moves the player. */
export interface PlayerProxy {
  readonly body: GenericRigidBody;
  /** Measured from the world's origin. */
  readonly center: Vec3;
  readonly velocity: Vec3;
}

const DEFAULTS: Required<PlayerState> = {
  position: [],
  velocity: Vec3.ZERO,
  width: 0.6,
  height: 1.8,
  mass: 70,
  spectator: false,
  dead: false,
};

export function readPlayer(state: PlayerState): Player {
  const { position, velocity, width, height, mass, spectator, dead } = withDefaults(state, DEFAULTS, 'player');
  const halfWidth = checkNumber(width, 'width', 0.1, 16) / 2;
  const absences = [checkBoolean(spectator, 'spectator'), checkBoolean(dead, 'dead')];
  return {
    position: readVec3(position, 'position', MAX_POSITION),
    velocity: readVec3(velocity, 'velocity', MAX_SPEED),
    halfExtents: new Vec3(halfWidth, checkNumber(height, 'height', 0.1, 16) / 2, halfWidth),
    mass: checkDynamicMass(mass, 'mass'),
    isSolid: !absences.includes(true),
  };
}

/** It ignores the terrain, whose noise it would pass on to a block, and has no friction to drag one along. */
export function makeProxyBody({ halfExtents, mass }: Player): GenericRigidBody {
  return GenericRigidBody.box(halfExtents, mass)
    .filter(PLAYER_GROUP, [Layer.DYNAMIC, PLAYER_GROUP, Layer.STATIC])
    .lockRotation(true, true, true);
}

export function fits(body: GenericRigidBody, { halfExtents, mass }: Player): boolean {
  return body.mass() === mass && body.shapeSize().distanceTo(halfExtents) === 0;
}

/** @internal */
export function putBack({ body: { link }, center, velocity }: PlayerProxy): void {
  link?.world.open().setTransform(link.id, transformRecord(center, Quat.IDENTITY));
  link?.world.open().setVelocity(link.id, velocityRecord(velocity, Vec3.ZERO));
}
