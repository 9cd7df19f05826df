import { checkNumber, invalidArgument } from '../base/checks';
import { readDirection, readVec3, type Vec3Like } from '../base/vec3';
import { BodyShape, type PlaneShape } from './body-shape';
import { TERRAIN_FILTER } from './collision-filter';
import { type BodyDefinition, defaultProperties } from './definitions';
import { MAX_COEFFICIENT, MAX_COORDINATE, MIN_SIZE } from './limits';

/** A piece of terrain. Pass it to the world's `remove` to take it away. */
export class StaticCollider {
  /** @internal */
  readonly definition: BodyDefinition;

  private constructor(shape: BodyShape | PlaneShape, friction: number, restitution: number) {
    const properties = {
      ...defaultProperties(),
      friction: checkNumber(friction, 'friction', 0, MAX_COEFFICIENT),
      restitution: checkNumber(restitution, 'restitution', 0, 1),
    };
    this.definition = { type: 'static', mass: 0, shapes: [shape], trims: [], properties, filter: TERRAIN_FILTER };
  }

  /** @internal */
  static plane(normal: Vec3Like, offset: number, friction: number, restitution: number): StaticCollider {
    checkNumber(offset, 'offset', -MAX_COORDINATE, MAX_COORDINATE);
    return new StaticCollider(
      { type: 'plane', normal: readDirection(normal, 'normal'), offset },
      friction,
      restitution,
    );
  }

  /** @internal */
  static box(minimum: Vec3Like, maximum: Vec3Like, friction: number, restitution: number): StaticCollider {
    const low = readVec3(minimum, 'minimum', MAX_COORDINATE);
    const high = readVec3(maximum, 'maximum', MAX_COORDINATE);
    const half = high.sub(low).scale(0.5);
    if (Math.min(half.x, half.y, half.z) < MIN_SIZE)
      throw invalidArgument('maximum', 'above minimum on every axis', maximum);
    return new StaticCollider(new BodyShape.Box(low.add(half), half), friction, restitution);
  }
}
