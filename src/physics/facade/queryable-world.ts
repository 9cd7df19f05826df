import type { FrameLike } from '../../base/math/frame';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import type { BodyOrCollider } from '../bodies/static-collider';
import { castRays, castShape, overlapShape, type RayHit } from '../queries/casts';
import { type DebugOptions, drawLines } from '../queries/debug-lines';
import type { QueryOptions } from '../queries/options';
import { BodyShape, type ConvexShape } from '../shapes/body-shape';
import type { ContactEvent, JointBreakEvent, SensorEvent } from '../world/events';

import { ControllableWorld } from './controllable-world';

/** A world's queries, besides `raycast`, and its events. */
export abstract class QueryableWorld extends ControllableWorld {
  // Queries. They see bodies where they are at this moment.

  /**
   * Casts many rays, and returns how many hit. A ray is seven floats: origin, direction and greatest distance. So is
   * a hit: distance, point and normal. A miss has a distance of -1 and an id of 0. Points are measured from `origin()`.
   */
  raycastBatch(
    rays: Float32Array,
    hits: Float32Array,
    ids: Float64Array | null = null,
    options?: QueryOptions,
  ): number {
    return castRays(this.core, rays, hits, ids, options);
  }

  /** The distance is how far the centre travels. A cast that starts in an overlap hits at distance 0. */
  sphereCast(
    origin: Vec3Like,
    radius: number,
    direction: Vec3Like,
    maximumDistance: number,
    options?: QueryOptions,
  ): RayHit | null {
    return this.shapeCast(
      new BodyShape.Sphere(Vec3.ZERO, radius),
      { position: origin },
      direction,
      maximumDistance,
      options,
    );
  }

  shapeCast(
    shape: ConvexShape,
    start: FrameLike,
    direction: Vec3Like,
    maximumDistance: number,
    options?: QueryOptions,
  ): RayHit | null {
    return castShape(this.core, shape, start, direction, maximumDistance, options);
  }

  overlapSphere(center: Vec3Like, radius: number, options?: QueryOptions): BodyOrCollider[] {
    return this.overlapShape(new BodyShape.Sphere(Vec3.ZERO, radius), { position: center }, options);
  }

  overlapShape(shape: ConvexShape, place: FrameLike, options?: QueryOptions): BodyOrCollider[] {
    return overlapShape(this.core, shape, place, options);
  }

  /** How many ticks back a query can look now. */
  historyDepth(): number {
    return this.core.native.open().historyDepth();
  }

  /**
   * Nine floats for each line: its two ends, measured from `origin()`, then red, green and blue. It is a view of `out`
   * if they fit there.
   */
  debugLines(options: DebugOptions = {}, out: Float32Array = new Float32Array(0)): Float32Array {
    return drawLines(this.core, options, out);
  }

  // Events of all the fixed steps of the last call

  /** Throws unless contact events are on. */
  contactEvents(): readonly ContactEvent[] {
    return this.core.opened().events.contacts();
  }

  sensorEvents(): readonly SensorEvent[] {
    return this.core.opened().events.sensors();
  }

  jointBreakEvents(): readonly JointBreakEvent[] {
    return this.core.opened().events.breaks();
  }
}
