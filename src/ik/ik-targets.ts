import { checkFunction, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { copy, readPoint } from '../base/math/in-place-vectors';
import { Vec3, type Vec3Like } from '../base/math/vec3';
import { type BoneReference, boneName } from '../model/bone-reference';
import { EntityState, type PoseEntity } from './entity';
import { checkSpace, ModelSpace } from './model-space';
import type { ModifierPose } from './modifiers/modifier-pose';

/**
 * Writes a point in model space to `out`, given where the animation put the effector. Returning false leaves the chain
 * as animated for this tick.
 */
export type IkTarget = (pose: ModifierPose, effector: Readonly<Vec3>, out: Vec3) => boolean;

/** Finds something for the instance's entity in each tick; null or undefined if there is nothing. */
export type EntityLookup<Entity, Found> = (entity: Entity) => Found | null | undefined;

/** Asks a target, and checks its answer. */
export function resolveTarget(target: IkTarget, pose: ModifierPose, effector: Vec3, out: Vec3): boolean {
  const isFound = target(pose, effector, copy(effector, out));
  if (typeof isFound !== 'boolean') throw invalidArgument("a target's result", 'true or false', isFound);
  if (isFound) readPoint(out, "a target's point", out);
  return isFound;
}

function ground(maxStepUp: number, maxStepDown: number, space = ModelSpace.DEFAULT): IkTarget {
  checkNumber(maxStepUp, 'maxStepUp', 0);
  checkNumber(maxStepDown, 'maxStepDown', 0);
  checkSpace(space);
  return ({ context }, effector, out) => {
    const { placement } = context;
    if (context.ground === null) {
      throw new TumbleboneError('INVALID_STATE', 'A ground target needs a ground: call getPoseLayer().setGround first');
    }
    if (!placement.onGround) return false;
    const { x, y, z } = space.leave(placement, copy(effector, out));
    const height = context.ground(x, z, y + maxStepUp, y - maxStepDown);
    if (height === null || height === undefined) return false;
    if (typeof height !== 'number' || Number.isNaN(height)) {
      throw invalidArgument("the ground's height", 'a number or null', height);
    }
    if (height > y + maxStepUp || height < y - maxStepDown) return false;
    out.y += height - placement.position.y;
    space.enter(placement, out);
    return true;
  };
}

function world<Entity extends PoseEntity = PoseEntity>(
  position: Vec3Like | EntityLookup<Entity, Vec3Like>,
  space = ModelSpace.DEFAULT,
): IkTarget {
  checkSpace(space);
  const fixed = typeof position === 'function' ? null : readPoint(position, 'position', new Vec3());
  return ({ context }, _effector, out) => {
    const point = typeof position === 'function' ? position(context.entity as Entity) : fixed;
    if (point === null || point === undefined) return false;
    space.enter(context.placement, readPoint(point, 'position', out));
    return true;
  };
}

function entityEyes<Entity extends PoseEntity = PoseEntity>(
  find: EntityLookup<Entity, PoseEntity>,
  space = ModelSpace.DEFAULT,
): IkTarget {
  checkFunction(find, 'find');
  const seen = new EntityState();
  return world((entity: Entity) => {
    const other = find(entity);
    if (other === null || other === undefined) return null;
    seen.read(other).position.y += seen.eyeHeight;
    return seen.position;
  }, space);
}

function model(position: Vec3Like): IkTarget {
  const point = readPoint(position, 'position', new Vec3());
  return (_pose, _effector, out) => {
    copy(point, out);
    return true;
  };
}

function bone(reference: BoneReference, offset: Vec3Like = Vec3.ZERO): IkTarget {
  const name = boneName(reference, 'bone');
  const point = readPoint(offset, 'offset', new Vec3());
  return (pose, _effector, out) => {
    const found = pose.skeleton.bone(name);
    if (found !== null) pose.pointOnBone(found, point, out);
    return found !== null;
  };
}

export const IkTargets = {
  /**
   * Looks for ground from `maxStepUp` above the effector to `maxStepDown` below, in world units, and moves the effector
   * by that ground's height above the entity's. So a lifted foot stays lifted. It never lowers the body.
   */
  ground,
  /** A point in the world, or a function that finds one. */
  world,
  /** `eyeHeight` above the position of the entity that `find` gives. */
  entityEyes,
  /** A fixed point in model space. */
  model,
  /** A point on another bone's own axes. */
  bone,
};
