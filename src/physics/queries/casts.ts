import { HIT_SIZE, RAY_SIZE } from '../../../binding/addon';
import { checkDoubles, checkFloats, checkNumber, invalidArgument } from '../../base/checks';
import type { FrameLike } from '../../base/math/frame';
import { readDirection, readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BodyOrCollider, unlessCollider } from '../bodies/static-collider';
import { MAX_COORDINATE, MAX_DISTANCE } from '../limits';
import { listBuffer } from '../list-buffer';
import { castRecord, geometriesOf, overlapRecord, rayRecord, raysRecord } from '../records';
import { type ConvexShape, checkConvex } from '../shapes/body-shape';
import type { WorldCore } from '../world/world-core';
import { prepareQuery, type QueryOptions } from './options';

export interface RayHit extends BodyOrCollider {
  readonly point: Vec3;
  /** Out of what was hit. */
  readonly normal: Vec3;
  readonly distance: number;
}

/** So that a direction is still one as a 32-bit float. */
const MAX_DIRECTION_LENGTH = 1e30;

export function readDistance(value: number): number {
  return value === Infinity ? MAX_DISTANCE : Math.min(checkNumber(value, 'maximumDistance', 0), MAX_DISTANCE);
}

function describeHit({ native, contents }: WorldCore, answer: Float64Array): RayHit | null {
  if (answer[0] === 0) return null;
  const body = contents.bodyWithId(answer[0]);
  const point = native.origin.shiftToWorld(new Vec3(answer[2], answer[3], answer[4]));
  const normal = new Vec3(answer[5], answer[6], answer[7]);
  return { body: unlessCollider(body), collider: body.collider, point, normal, distance: answer[1] };
}

export function castRay(
  core: WorldCore,
  origin: Vec3Like,
  direction: Vec3Like,
  maximumDistance: number,
  options?: QueryOptions,
): RayHit | null {
  const from = core.native.origin.readLocal(origin, 'origin');
  // The addon gives it unit length, so that a ray's answer is the same alone as in a batch.
  const along = readVec3(direction, 'direction', MAX_DIRECTION_LENGTH);
  if (along.length() * MAX_DIRECTION_LENGTH <= 1) throw invalidArgument('direction', 'a direction', direction);
  const distance = readDistance(maximumDistance);
  const record = rayRecord(prepareQuery(core, options), from, along, distance);
  core.native.open().castRay(record);
  return describeHit(core, record);
}

export function castRays(
  core: WorldCore,
  rays: Float32Array,
  hits: Float32Array,
  ids: Float64Array | null,
  options?: QueryOptions,
): number {
  const filter = prepareQuery(core, options);
  const count = checkFloats(rays, 'rays', 0).length / RAY_SIZE;
  if (!Number.isInteger(count)) throw invalidArgument('the length of rays', `a multiple of ${RAY_SIZE}`, rays.length);
  checkFloats(hits, 'hits', count * HIT_SIZE);
  if (ids !== null) checkDoubles(ids, 'ids', count);
  const hitCount = core.native.open().castRays(rays, hits, ids, raysRecord(filter));
  if (hitCount >= 0) return hitCount;
  const bad = -1 - hitCount;
  const expected = `an origin within ±${MAX_COORDINATE}, a direction and a distance of at least 0`;
  throw invalidArgument(`ray ${bad}`, expected, rays.slice(bad * RAY_SIZE, (bad + 1) * RAY_SIZE).join(', '));
}

export function castShape(
  core: WorldCore,
  shape: ConvexShape,
  start: FrameLike,
  direction: Vec3Like,
  maximumDistance: number,
  options?: QueryOptions,
): RayHit | null {
  const geometries = geometriesOf([checkConvex(shape, 'shape')]);
  const frame = core.native.origin.readLocalFrame(start, 'start');
  const along = readDirection(direction, 'direction');
  const distance = readDistance(maximumDistance);
  const record = castRecord(prepareQuery(core, options), shape, frame, along, distance);
  core.native.open().castShape(record, ...geometries);
  return describeHit(core, record);
}

export function overlapShape(
  core: WorldCore,
  shape: ConvexShape,
  place: FrameLike,
  options?: QueryOptions,
): BodyOrCollider[] {
  const geometries = geometriesOf([checkConvex(shape, 'shape')]);
  const frame = core.native.origin.readLocalFrame(place, 'place');
  const record = overlapRecord(prepareQuery(core, options), shape, frame);
  const length = listBuffer.fill(1, (out) => core.native.open().overlap(out, record, ...geometries));
  return Array.from({ length }, (_, i) => {
    const body = core.contents.bodyWithId(listBuffer.numbers[i]);
    return { body: unlessCollider(body), collider: body.collider };
  });
}
