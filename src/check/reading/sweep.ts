/** Turns a scenario's `sweep` into the parameters of each run, and puts those in their places. */
import { invalidArgument } from '../../base/checks';
import { anything, described, flag, type JsonType, listUpTo, optional } from '../../base/json/json-type';
import { range } from '../../base/lists';
import { Random } from '../../base/random';
import { Fault, oneOf, pathTo, refusal } from './fault';
import { converted, count, fields, NAME, NOTE, named, onlyKey, read, shortOr } from './shapes';

const MAX_RUNS = 1000;
const MENTION = new RegExp(`\\$${NAME}`, 'gu');

/** By name, without the `$`. */
export type Parameters = Readonly<Record<string, unknown>>;

/** Gives the value at a share of the way along a range. */
type Range = (share: number) => number | string;

const END = /^\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*(.*?)\s*$/i;

const rangeEnd: JsonType<{ size: number; unit: string }> = {
  schema: { type: ['number', 'string'] },
  read(value, path) {
    const [, size, unit] = END.exec(typeof value === 'string' || typeof value === 'number' ? `${value}` : '') ?? [];
    if (!Number.isFinite(Number(size))) throw invalidArgument(path, 'a number, which may have a unit', value);
    return { size: Number(size), unit };
  },
};

const RANGE = converted(
  fields({ from: rangeEnd, to: rangeEnd, steps: optional(count(2, MAX_RUNS)), random: optional(flag) }),
  ({ from, to, steps, random }): unknown[] | Range => {
    if (from.unit !== to.unit && from.size !== 0) throw refusal('"from" and "to" must have the same unit');
    if (from.size === to.size) throw refusal('"from" and "to" are the same, so nothing is swept');
    onlyKey({ steps, random: random || undefined }, ['steps', 'random']);
    const along: Range = (share) => {
      // Rounded, so that the value in a report is the very one that ran.
      const size = Number((from.size + (to.size - from.size) * share).toPrecision(random ? 6 : 12));
      return to.unit === '' ? size : `${size} ${to.unit}`;
    };
    return steps === undefined ? along : range(steps).map((step) => along(step / (steps - 1)));
  },
);

const VALUES = shortOr(listUpTo(anything, MAX_RUNS, 1), RANGE);
const SEEDS = count(1, MAX_RUNS);

export const SWEEP = described('Runs the scenario for every combination of these. "$name" stands for a value.', {
  schema: {
    type: 'object',
    minProperties: 1,
    properties: { seeds: SEEDS.schema },
    additionalProperties: VALUES.schema,
  },
  read: (value) => value,
});

function checkUsed(names: readonly string[], tree: Readonly<Record<string, unknown>>): void {
  const { sweep, name, description, ...rest } = tree;
  const claims = [rest.expect].flat();
  const json = JSON.stringify(rest, function (this: unknown, key, value) {
    return NOTE.test(key) || (key === 'name' && claims.includes(this)) ? undefined : value;
  });
  const mentions = new Set(json.match(MENTION));
  const unused = names.find((each) => !mentions.has(`$${each}`));
  if (unused === undefined || typeof tree.build === 'function') return;
  const problem = `nothing uses $${unused}, so every run of the sweep would be the same`;
  throw new Fault(pathTo('sweep', unused === 'seed' ? 'seeds' : unused), problem);
}

/** One run with no parameters if there is no sweep. */
export function listRuns(tree: Readonly<Record<string, unknown>>): Parameters[] {
  if (tree.sweep === undefined) return [{}];
  const axes = new Map<string, unknown[]>();
  const draws = new Map<string, Range>();
  for (const [name, given] of read(named(anything), tree.sweep, 'sweep')) {
    if (name === 'seed') throw new Fault('sweep.seed', 'sweep.seed: write "seeds", with their number');
    const values = name === 'seeds' ? range(read(SEEDS, given, 'sweep.seeds')) : read(VALUES, given, `sweep.${name}`);
    if (typeof values === 'function') draws.set(name, values);
    else axes.set(name === 'seeds' ? 'seed' : name, values);
  }
  if (draws.size > 0 && !axes.has('seed')) throw new Fault('sweep', 'sweep needs "seeds" for its random ranges');
  if (axes.size === 0) throw new Fault('sweep', 'sweep is empty; give it "seeds" or a parameter');
  const total = [...axes.values()].reduce((product, values) => product * values.length, 1);
  if (total > MAX_RUNS)
    throw new Fault('sweep', `sweep makes ${total} runs, and the limit is ${MAX_RUNS}`, 'LIMIT_EXCEEDED');
  checkUsed([...[...axes.keys()].filter((name) => name !== 'seed' || draws.size === 0), ...draws.keys()], tree);

  let runs: Parameters[] = [{}];
  for (const [name, values] of axes) runs = runs.flatMap((run) => values.map((value) => ({ ...run, [name]: value })));
  return runs.map((run) => {
    const random = new Random(Number(run.seed));
    return { ...run, ...Object.fromEntries([...draws].map(([name, along]) => [name, along(random.between(0, 1))])) };
  });
}

export function parameter(name: string, parameters: Parameters): unknown {
  return parameters[oneOf('parameter', name, Object.keys(parameters))];
}

export function describeParameters(parameters: Parameters): string {
  const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.entries(parameters)
    .map(([name, value]) => `${name} = ${show(value)}`)
    .join(', ');
}
