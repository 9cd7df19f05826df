import { FLOATS_PER_RAY } from '../contender.js';
import { add, distance, scale, subtract, type Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import type { Pit } from '../stepping/scenes.js';

const FROM_HEIGHT = 12;
const TO_HEIGHT = -1;
const SEED = 192837465;

export interface Ray {
  origin: Vec3;
  direction: Vec3;
  length: number;
}

/** From random points over the pit to random points under it, so that each must hit a body or the ground. */
export function createRays({ center, halfWidth }: Pit, count: number): Float32Array {
  const random = seededRandom(SEED);
  const across = (): number => halfWidth * (2 * random() - 1);
  const rays = new Float32Array(count * FLOATS_PER_RAY);
  for (let ray = 0; ray < count; ray++) {
    const from = add(center, [across(), FROM_HEIGHT, across()]);
    const to = add(center, [across(), TO_HEIGHT, across()]);
    const length = distance(from, to);
    rays.set([...from, ...scale(subtract(to, from), 1 / length), length], ray * FLOATS_PER_RAY);
  }
  return rays;
}

export function rayAt(rays: Float32Array, index: number): Ray {
  const [x, y, z, dx, dy, dz, length] = rays.subarray(index * FLOATS_PER_RAY, (index + 1) * FLOATS_PER_RAY);
  return { origin: [x, y, z], direction: [dx, dy, dz], length };
}
