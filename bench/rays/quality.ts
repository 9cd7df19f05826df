import { boundingRadius, distanceToShape } from '../geometry.js';
import { add, distance, dot, scale, subtract, type Vec3 } from '../math.js';
import type { Scene, Shape } from '../scene.js';
import { mean } from '../statistics.js';
import { type Transform, transformAt } from '../transforms.js';
import { type Ray, rayAt } from './rays.js';

export const CHECKED_RAYS = 1000;
const TOLERANCE_METRES = 0.01;
const TOUCH_METRES = 1e-6;

export interface RayQuality {
  hits: number;
  meanDistance: number;
  /** How many of the checked rays disagree with the engine's own transforms. */
  wrong: number;
}

interface Target extends Transform {
  shape: Shape;
  reach: number;
}

const pointAlong = ({ origin, direction }: Ray, travel: number): Vec3 => add(origin, scale(direction, travel));

/** Advances by the distance to the shape, which can never pass its surface. */
function trace(ray: Ray, target: Target): number {
  const nearest = dot(subtract(target.position, ray.origin), ray.direction);
  if (distance(pointAlong(ray, nearest), target.position) > target.reach) return Infinity;
  for (let travel = Math.max(0, nearest - target.reach); travel < nearest + target.reach; ) {
    const gap = distanceToShape(target.shape, target, pointAlong(ray, travel));
    if (gap < TOUCH_METRES) return travel;
    travel += gap;
  }
  return Infinity;
}

/** The rays stay between the walls, so only the bodies and the ground can stop them. */
function trueDistance(ray: Ray, targets: Target[]): number {
  const toGround = -ray.origin[1] / ray.direction[1];
  return targets.reduce((nearest, target) => Math.min(nearest, trace(ray, target)), toGround);
}

export function judgeRays(
  scene: Scene,
  transforms: Float32Array,
  rays: Float32Array,
  distances: Float32Array,
): RayQuality {
  const targets = scene.bodies.map(
    ({ solid }, index): Target => ({ ...transformAt(transforms, index), shape: solid, reach: boundingRadius(solid) }),
  );
  const isRight = (index: number): boolean =>
    Math.abs(distances[index] - trueDistance(rayAt(rays, index), targets)) < TOLERANCE_METRES;
  const hits = distances.filter(Number.isFinite);
  return {
    hits: hits.length,
    meanDistance: mean(hits),
    wrong: distances.subarray(0, CHECKED_RAYS).filter((_, index) => !isRight(index)).length,
  };
}
