import { checkBoolean, checkInteger, checkObject, invalidArgument } from '../../base/checks';
import { checkChoice } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { StaticCollider } from '../bodies/static-collider';
import { ALL_GROUPS, type GroupMask, readMask } from '../collision-filter';
import { GenericRigidBody } from '../generic-rigid-body';
import { MAX_IGNORED_BODIES } from '../limits';
import type { QueryFilter } from '../records';
import type { WorldCore } from '../world/world-core';

type Ignorable = GenericRigidBody | StaticCollider;

export interface QueryOptions {
  /** The groups that it sees. By default, and for a mask of 0, all but those of the hair and skirts on ragdolls. */
  readonly mask?: GroupMask;
  readonly ignore?: Ignorable | readonly Ignorable[];
  /** Whether it sees sensors; by default not. */
  readonly sensors?: boolean;
  /** Sees bodies where they stood that many fixed steps ago, up to the world's `historyDepth()`. */
  readonly ticksAgo?: number;
  /** The same, by the value that the world's `tick()` had. */
  readonly tick?: number;
}

const KEYS = ['mask', 'ignore', 'sensors', 'ticksAgo', 'tick'];
const NO_BODIES: readonly never[] = [];
const SEES_ALL: QueryFilter = { mask: ALL_GROUPS, seesSensors: false, ticksAgo: 0, ignoredIds: NO_BODIES };

export function readIgnored(ignore: Ignorable | readonly Ignorable[]): GenericRigidBody[] {
  const list: readonly unknown[] = Array.isArray(ignore) ? ignore : [ignore];
  const { length } = list;
  if (length > MAX_IGNORED_BODIES) {
    throw new TumbleboneError('LIMIT_EXCEEDED', `A query ignores at most ${MAX_IGNORED_BODIES} bodies; use a mask`);
  }
  const bodies: GenericRigidBody[] = [];
  for (let i = 0; i < length; i++) {
    const each = list[i];
    if (each instanceof StaticCollider) bodies.push(each.body);
    else if (each instanceof GenericRigidBody) bodies.push(each);
    else throw invalidArgument('ignore', 'a body, a collider or an array of them', each);
  }
  return bodies;
}

function readTicksAgo({ native }: WorldCore, ticksAgo: number | undefined, tick: number | undefined): number {
  if (tick !== undefined) {
    if (ticksAgo !== undefined) throw invalidArgument('ticksAgo', 'left out when tick is given', ticksAgo);
    const oldest = native.tick - native.open().historyDepth();
    return native.tick - checkInteger(tick, 'tick, within historyDepth(),', oldest, native.tick);
  }
  if (ticksAgo === undefined) return 0;
  return checkInteger(ticksAgo, 'ticksAgo, within historyDepth(),', 0, native.open().historyDepth());
}

/** Readies the world for a query. Read the query's other arguments first, since their getters could change it. */
export function prepareQuery(core: WorldCore, options: QueryOptions | undefined): QueryFilter {
  if (options === undefined) {
    core.synchronized();
    return core.groupsSeenByDefault === ALL_GROUPS ? SEES_ALL : { ...SEES_ALL, mask: core.groupsSeenByDefault };
  }
  const { mask = 0, ignore, sensors = false, ticksAgo, tick } = checkObject(options, 'options');
  for (const key in options) checkChoice(key, 'each key of options', KEYS);
  const groups = mask === 0 || mask === 0n ? core.groupsSeenByDefault : readMask(mask);
  const ignored = ignore === undefined ? NO_BODIES : readIgnored(ignore);
  core.synchronized();
  const ignoredIds: number[] = [];
  for (const { link } of ignored) if (link?.world === core.native) ignoredIds.push(link.id);
  return {
    mask: groups,
    seesSensors: checkBoolean(sensors, 'sensors'),
    ticksAgo: readTicksAgo(core, ticksAgo, tick),
    ignoredIds,
  };
}
