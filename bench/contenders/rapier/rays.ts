import RAPIER from '@dimforge/rapier3d-simd-compat';
import { FLOATS_PER_RAY } from '../../contender.js';

/** The raw call's declaration demands a function, though the typed call passes it undefined. */
const NO_PREDICATE = undefined as unknown as () => boolean;

/** Uses the raw call with two vectors that it reuses, where World.castRay allocates and frees two for each ray. */
export function castRays(world: RAPIER.World, rays: Float32Array, distances: Float32Array): void {
  const origin = RAPIER.VectorOps.intoRaw(RAPIER.VectorOps.zeros());
  const direction = RAPIER.VectorOps.intoRaw(RAPIER.VectorOps.zeros());
  const { broadPhase, narrowPhase, bodies, colliders } = world;
  for (let ray = 0, at = 0; ray < distances.length; ray++, at += FLOATS_PER_RAY) {
    origin.x = rays[at];
    origin.y = rays[at + 1];
    origin.z = rays[at + 2];
    direction.x = rays[at + 3];
    direction.y = rays[at + 4];
    direction.z = rays[at + 5];
    const hit = broadPhase.raw.castRay(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      origin,
      direction,
      rays[at + 6],
      true,
      0,
      null,
      null,
      null,
      NO_PREDICATE,
    );
    distances[ray] = hit?.timeOfImpact() ?? Infinity;
    hit?.free();
  }
  origin.free();
  direction.free();
}
