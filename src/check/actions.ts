/** A scenario's timeline. */
import { described, type JsonType, optional, text } from '../base/json/json-type';
import { isJsonObject } from '../base/json/lenient-json';
import { getOrAdd } from '../base/lists';
import { quote } from '../base/text';
import type { Clock } from './clock';
import type { Kind } from './feature';
import { checkPresent, rootOf } from './paths';
import { Unavailable } from './quantity';
import { at, oneOf, pathTo, refusal } from './reading/fault';
import { fields, NOTE, read, seconds } from './reading/shapes';
import type { Simulation } from './simulation';

const TIMING = {
  at: described('When. Assertions at this time see the world before it.', seconds),
  until: optional(described('Repeats it before each step until this time, as a force needs.', seconds)),
  on: described('What it is done to: a name, or "world".', text),
};

export interface Cue {
  readonly at: number;
  readonly until: number | undefined;
  readonly on: string;
  readonly verb: string;
  /** It is read once the kind of thing is known. */
  readonly value: unknown;
}

export function cueShape(kinds: readonly Kind[]): JsonType<Cue> {
  const schemas = new Map<string, Set<object>>();
  for (const [verb, { shape }] of kinds.flatMap(({ actions }) => Object.entries(actions ?? {})))
    getOrAdd(schemas, verb, () => new Set()).add(shape.schema);
  const verbs = [...schemas].map(([verb, [...all]]): [string, JsonType<unknown>] => [
    verb,
    optional({ schema: all.length === 1 ? all[0] : { anyOf: all }, read: (value) => value }),
  ]);
  const entry = fields({ ...TIMING, ...Object.fromEntries(verbs) });
  return {
    schema: entry.schema,
    read(given, path) {
      const { at, until, on } = read(entry, given, path);
      const entries = Object.entries(isJsonObject(given) ? given : {});
      const done = entries.filter(([key]) => !(key in TIMING) && !NOTE.test(key));
      if (done.length !== 1)
        throw refusal(`an action does just one thing, such as "impulse", and this does ${done.length}`);
      return { at, until, on, verb: done[0][0], value: done[0][1] };
    },
  };
}

export interface BoundCue {
  readonly path: string;
  readonly subject: string;
  readonly description: string;
  readonly firstTick: number;
  readonly endTick: number;
  /** Throws if it cannot be done, or has no effect. */
  perform(): void;
}

export function bindCue(cue: Cue, path: string, simulation: Simulation, clock: Clock): BoundCue {
  const { on, verb, until } = cue;
  const target = at(pathTo(path, 'on'), () => simulation.thing(on));
  const { noun, actions = {} } = target.kind;
  const action = at(pathTo(path, verb), () => actions[oneOf(`action of a ${noun} called`, verb, Object.keys(actions))]);
  const value = read(action.shape, cue.value, pathTo(path, verb));
  const firstTick = at(pathTo(path, 'at'), () => clock.tickAt(cue.at));
  const endTick = until === undefined ? firstTick + 1 : at(pathTo(path, 'until'), () => clock.tickAt(until));
  if (firstTick === clock.lastTick) throw refusal('it comes at the very end, so nothing would see its effect');
  if (endTick <= firstTick) throw refusal('"until" must be at least a step after "at"');
  return {
    path,
    subject: rootOf(on),
    description: `${quote(verb)} acts on ${on}`,
    firstTick,
    endTick,
    perform() {
      if (verb !== 'add') checkPresent(on, target);
      if (action.perform(target.subject, value, simulation) === false) throw new Unavailable('it had no effect');
    },
  };
}
