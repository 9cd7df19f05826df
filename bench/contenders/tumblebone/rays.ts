import { type RigidBodyWorld, Vec3 } from 'tumblebone';
import { FLOATS_PER_RAY, type RayCaster } from '../../contender.js';

/** A distance, which is negative for a miss, a point and a normal. */
const FLOATS_PER_HIT = 7;

function castSingly(world: RigidBodyWorld, rays: Float32Array, distances: Float32Array): void {
  const origin = new Vec3();
  const direction = new Vec3();
  for (let ray = 0, at = 0; ray < distances.length; ray++, at += FLOATS_PER_RAY) {
    origin.set(rays[at], rays[at + 1], rays[at + 2]);
    direction.set(rays[at + 3], rays[at + 4], rays[at + 5]);
    distances[ray] = world.raycast(origin, direction, rays[at + 6])?.distance ?? Infinity;
  }
}

export function prepareRays(world: RigidBodyWorld, rays: Float32Array): RayCaster[] {
  const ids = new Float64Array(rays.length / FLOATS_PER_RAY);
  const hits = new Float32Array(ids.length * FLOATS_PER_HIT);
  const castBatch = (distances: Float32Array): void => {
    world.raycastBatch(rays, hits, ids);
    for (let ray = 0; ray < distances.length; ray++) {
      const distance = hits[ray * FLOATS_PER_HIT];
      distances[ray] = distance < 0 ? Infinity : distance;
    }
  };
  return [
    { form: 'single', cast: (distances) => castSingly(world, rays, distances) },
    { form: 'batch', cast: castBatch },
  ];
}
