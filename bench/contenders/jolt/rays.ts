import type Jolt from 'jolt-physics/wasm-multithread';
import { FLOATS_PER_RAY } from '../../contender.js';

/** Writes each ray straight into the heap, takes no locks, and reuses one collector. */
export function castRays(
  jolt: typeof Jolt,
  system: Jolt.PhysicsSystem,
  rays: Float32Array,
  distances: Float32Array,
): void {
  const query = system.GetNarrowPhaseQueryNoLock();
  const cast = new jolt.RRayCast();
  const settings = new jolt.RayCastSettings();
  const collector = new jolt.CastRayClosestHitCollisionCollector();
  const anyTree = new jolt.BroadPhaseLayerFilter();
  const anyLayer = new jolt.ObjectLayerFilter();
  const anyBody = new jolt.BodyFilter();
  const anyShape = new jolt.ShapeFilter();
  const origin = jolt.getPointer(cast.mOrigin) >>> 2;
  const direction = jolt.getPointer(cast.mDirection) >>> 2;
  const heap = jolt.HEAPF32;
  for (let ray = 0, at = 0; ray < distances.length; ray++, at += FLOATS_PER_RAY) {
    const length = rays[at + 6];
    // A vector's fourth lane repeats its z.
    for (let lane = 0; lane < 4; lane++) {
      const axis = Math.min(lane, 2);
      heap[origin + lane] = rays[at + axis];
      heap[direction + lane] = length * rays[at + 3 + axis];
    }
    collector.Reset();
    query.CastRay(cast, settings, collector, anyTree, anyLayer, anyBody, anyShape);
    const fraction = collector.GetEarlyOutFraction();
    distances[ray] = fraction <= 1 ? length * fraction : Infinity;
  }
  for (const temporary of [cast, settings, collector, anyTree, anyLayer, anyBody, anyShape]) jolt.destroy(temporary);
}
