import { checkInstance } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import type { QueryOptions } from '../../physics/queries/options';
import { Body2D } from './body-2d';
import { ALL_BITS, checkBits } from './categories';
import { handleOf } from './events';
import { solidFor } from './extrude';
import { flatDirection } from './pixels';
import type { Solid2D } from './shapes';
import type { Vec2, Vec2Like } from './vec2';
import type { WorldState2D } from './world-state';

export interface QueryOptions2D {
  /** It sees the bodies whose category shares a bit with this. By default, and for 0, every bit is set. */
  readonly mask?: number;
  readonly ignore?: Body2D | readonly Body2D[];
  /** Whether it sees sensors; by default not. */
  readonly sensors?: boolean;
}

export interface RayHit2D {
  readonly body: Body2D;
  readonly point: Vec2;
  /** Out of what was hit. */
  readonly normal: Vec2;
  /** How far along the ray, from 0 to 1. */
  readonly fraction: number;
}

/** In metres. A ray that is shorter has no direction to speak of. */
const MIN_RAY_LENGTH = 1e-9;

function readOptions({ categories }: WorldState2D, options: QueryOptions2D): QueryOptions {
  const { mask = 0, ignore = [], sensors } = checkKeys(options, 'options', ['mask', 'ignore', 'sensors']);
  return {
    mask: categories.groupsSeenBy(checkBits(mask, 'mask') || ALL_BITS),
    ignore: [ignore].flat().map((body) => checkInstance(body, 'ignore', Body2D).rigid),
    sensors,
  };
}

export function castRay(state: WorldState2D, from: Vec2Like, to: Vec2Like, options: QueryOptions2D): RayHit2D | null {
  const { core, pixels } = state;
  const start = pixels.readPoint(from, 'from');
  const span = pixels.readPoint(to, 'to').sub(start);
  const filter = readOptions(state, options);
  core.native.open();
  const hit = span.length() < MIN_RAY_LENGTH ? null : core.world.raycast(start, span, span.length(), filter);
  if (hit === null || hit.body === null) return null;
  return {
    body: handleOf(state, hit.body),
    point: pixels.fromWorld(hit.point),
    normal: flatDirection(hit.normal),
    fraction: Math.min(1, hit.distance / span.length()),
  };
}

export function overlap(state: WorldState2D, center: Vec2Like, shape: Solid2D, options: QueryOptions2D): Body2D[] {
  const { core, pixels } = state;
  const position = pixels.readPoint(center, 'center');
  return core.world
    .overlapShape(solidFor(shape, pixels), { position }, readOptions(state, options))
    .flatMap(({ body }) => (body === null ? [] : handleOf(state, body)));
}
