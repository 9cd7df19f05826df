import { checkInstance, checkNumber } from '../base/checks';
import { unrotate } from '../base/math/in-place-rotations';
import { add, readPoint, subtract } from '../base/math/in-place-vectors';
import { Vec3, type Vec3Like } from '../base/math/vec3';
import { EntityState, type PoseEntity } from './entity';

const state = new EntityState();

/** How a model is placed in the world: scaled, turned by its entity's yaw, and moved to its entity's position. */
export class ModelSpace {
  static readonly DEFAULT = new ModelSpace(1, 1);

  private constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  /** For a renderer that scales the model by more than the entity's own scale. */
  static scaled(width: number, height = width): ModelSpace {
    return new ModelSpace(checkNumber(width, 'width', 1e-9, 1e9), checkNumber(height, 'height', 1e-9, 1e9));
  }

  worldToModel(entity: PoseEntity, point: Vec3Like, out = new Vec3()): Vec3 {
    return this.enter(state.read(entity), readPoint(point, 'point', out));
  }

  modelToWorld(entity: PoseEntity, point: Vec3Like, out = new Vec3()): Vec3 {
    return this.leave(state.read(entity), readPoint(point, 'point', out));
  }

  /** @internal World to model, in place. */
  enter({ position, rotation, scale }: EntityState, point: Vec3): Vec3 {
    const { x, y, z } = unrotate(rotation, subtract(point, position, point));
    return point.set(x / (scale * this.width), y / (scale * this.height), z / (scale * this.width));
  }

  /** @internal Model to world, in place. */
  leave({ position, rotation, scale }: EntityState, point: Vec3): Vec3 {
    point.set(point.x * scale * this.width, point.y * scale * this.height, point.z * scale * this.width);
    return add(rotation.rotate(point, point), position, point);
  }
}

export function checkSpace(space: ModelSpace): ModelSpace {
  return checkInstance(space, 'space', ModelSpace);
}
