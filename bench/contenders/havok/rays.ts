import type { HavokPhysicsWithBindings as Havok, HP_WorldId } from '@babylonjs/havok';
import { FLOATS_PER_RAY } from '../../contender.js';

/** A RayCastInput: the start, the end, two filter masks, a flag for triggers and a body to ignore. */
const QUERY_BYTES = 48;
const MASKS_AT = 6;
/** Room for a RayCastResult, which begins with the fraction. */
const RESULT_BYTES = 128;

/** Uses the call that takes addresses, which skips the marshalling of the collector's. */
export function castRays(havok: Havok, world: HP_WorldId, rays: Float32Array, distances: Float32Array): void {
  const query = havok._malloc(QUERY_BYTES + RESULT_BYTES);
  const result = query + QUERY_BYTES;
  const address = Number(world[0]);
  const start = query >>> 2;
  havok.HEAPU8.fill(0, query, result);
  havok.HEAP32.fill(-1, start + MASKS_AT, start + MASKS_AT + 2);
  const heap = havok.HEAPF32;
  for (let ray = 0, at = 0; ray < distances.length; ray++, at += FLOATS_PER_RAY) {
    const length = rays[at + 6];
    for (let axis = 0; axis < 3; axis++) {
      heap[start + axis] = rays[at + axis];
      heap[start + 3 + axis] = rays[at + axis] + length * rays[at + 3 + axis];
    }
    distances[ray] = havok.HP_World_CastRay(address, query, result, 1) > 0 ? length * heap[result >>> 2] : Infinity;
  }
  havok._free(query);
}
