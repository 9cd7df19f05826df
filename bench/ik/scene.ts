import type { Quat, Vec3 } from '../math.js';
import { seededRandom } from '../random.js';

export const CHAINS = 1000;
export const ITERATIONS = 10;
/** A leg, a tail and a tentacle. */
export const LINK_COUNTS = [2, 4, 12];
export const TARGETS_PER_CHAIN = 8;

/** One metre of equal links along +Y, each a little bent. Every frame starts from this pose. */
export interface Chain {
  readonly linkLength: number;
  readonly rotations: readonly Quat[];
}

/** Copies of one chain, each with targets of its own. */
export interface Crowd {
  /** Returns every chain to its pose, moves its target on, solves, and leaves the world matrices up to date. */
  frame(): void;
  tipOf(chain: number): Vec3;
}

export interface Solver {
  readonly name: string;
  crowd(chain: Chain, targets: Float64Array): Crowd;
}

export function chainOf(links: number): Chain {
  const random = seededRandom(1000 + links);
  const rotations = Array.from({ length: links }, (): Quat => {
    const [x, y, z] = [0, 1, 2].map(() => 0.3 * (random() - 0.5));
    return [x, y, z, Math.sqrt(1 - x * x - y * y - z * z)];
  });
  return { linkLength: 1 / links, rotations };
}

/** In every direction, from 0.2 to 1.1 m away, so that about one in nine is out of reach. */
export function createTargets(): Float64Array {
  const random = seededRandom(4321);
  const points = Array.from({ length: CHAINS * TARGETS_PER_CHAIN }, () => {
    const [distance, y, angle] = [0.2 + 0.9 * random(), 2 * random() - 1, 2 * Math.PI * random()];
    const radius = distance * Math.sqrt(1 - y * y);
    return [radius * Math.cos(angle), distance * y, radius * Math.sin(angle)];
  });
  return Float64Array.from(points.flat());
}

/** Where a chain's target for a frame lies in the array. */
export const targetAt = (chain: number, frame: number): number => 3 * (chain + CHAINS * (frame % TARGETS_PER_CHAIN));
