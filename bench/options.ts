import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BENCHMARKS, LONG_SCENES } from './benchmarks.js';
import { ENGINES, type Engine } from './contenders/index.js';
import { messageOf, UsageError } from './errors.js';
import { DEFAULT_RIG_FILE } from './ragdolls/rig.js';
import { DEFAULT_RAGDOLLS, MAX_RAGDOLLS } from './ragdolls/scene.js';

export interface Options {
  scenes: string[];
  engines: Engine[];
  json: boolean;
  chartFile: string | undefined;
  rounds: number;
  minutes: number;
  ragdolls: number;
  rigFile: string;
}

const USAGE =
  'Usage: npm run --silent bench -- [SCENE...] [--engine NAME]... [--json] [--chart FILE.svg] [--rounds N] [--minutes N] [--ragdolls N] [--rig FILE]';
const MAX_ROUNDS = 1000;
const MAX_MINUTES = 7 * 24 * 60;

/** npm runs scripts inside bench/, and keeps the folder it was called from in INIT_CWD. */
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

function parseCount(option: string, text: string, max: number): number {
  const count = Number(text);
  if (!Number.isInteger(count) || count < 1 || count > max) {
    throw new RangeError(`--${option} must be a whole number from 1 to ${max}, not "${text}"`);
  }
  return count;
}

/** Those of `known` that are named, in its own order; all of them when none is. */
function choose<Name extends string>(what: string, named: string[], known: Name[]): Name[] {
  const unknown = named.find((name) => !known.some((each) => each === name));
  if (unknown !== undefined) throw new RangeError(`There is no ${what} "${unknown}". Choose from ${known.join(', ')}.`);
  return known.filter((name) => named.length === 0 || named.includes(name));
}

export function parseOptions(args: string[]): Options {
  try {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        engine: { type: 'string', multiple: true, default: [] },
        json: { type: 'boolean', default: false },
        chart: { type: 'string' },
        rounds: { type: 'string', default: '3' },
        minutes: { type: 'string', default: '20' },
        ragdolls: { type: 'string', default: String(DEFAULT_RAGDOLLS) },
        rig: { type: 'string', default: DEFAULT_RIG_FILE },
      },
    });
    return {
      scenes: choose('scene', positionals, Object.keys(BENCHMARKS)).filter(
        (name) => positionals.includes(name) || !LONG_SCENES.includes(name),
      ),
      engines: choose('engine', values.engine, ENGINES),
      json: values.json,
      rounds: parseCount('rounds', values.rounds, MAX_ROUNDS),
      minutes: parseCount('minutes', values.minutes, MAX_MINUTES),
      ragdolls: parseCount('ragdolls', values.ragdolls, MAX_RAGDOLLS),
      rigFile: fromCaller(values.rig),
      chartFile: values.chart === undefined ? undefined : fromCaller(values.chart),
    };
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\n${USAGE}`);
  }
}
