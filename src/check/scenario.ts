/** The keys of a scenario: its own, and a section for each feature. */
import { checkFunction } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { versionProblem } from '../base/json/format-version';
import { aboveZero, described, type JsonType, listUpTo, optional, type Read, text } from '../base/json/json-type';
import { isJsonObject } from '../base/json/lenient-json';
import { cueShape } from './actions';
import { ASSERTION } from './assertions/assertion';
import { BASELINE_REQUEST } from './baselines/request';
import type { BuildContext, BuiltWorld } from './built-world';
import type { Feature } from './feature';
import { FEATURES } from './features';
import { FUNCTIONS } from './features/functions';
import { WORLD, WORLD_SETTINGS } from './features/world';
import { Fault } from './reading/fault';
import { converted, fields, read, seconds } from './reading/shapes';
import { substitute } from './reading/substitute';
import { type Parameters, SWEEP } from './reading/sweep';

export const FORMAT_VERSION = 1;
const MAX_SECONDS = 600;

export const VERSION: JsonType<number> = {
  schema: { const: FORMAT_VERSION },
  read(value, path) {
    const problem = versionProblem(value, FORMAT_VERSION);
    if (problem !== null) throw new Fault(path, problem, 'UNSUPPORTED_FILE');
    return FORMAT_VERSION;
  },
};

export type Build = (context: BuildContext) => BuiltWorld | Promise<BuiltWorld>;

export const DURATION = converted(seconds, (duration) => {
  if (duration <= MAX_SECONDS) return duration;
  throw new TumbleboneError('LIMIT_EXCEEDED', `${duration} s is past the limit of ${MAX_SECONDS} s`);
});

const HEAD = {
  version: optional(VERSION),
  name: optional(text),
  description: optional(text),
  duration: described(`How long to simulate, up to ${MAX_SECONDS} s.`, aboveZero(DURATION)),
  sweep: optional(SWEEP),
  world: optional(WORLD_SETTINGS, {}),
};

const TAIL = {
  actions: optional(listUpTo(cueShape([WORLD, FUNCTIONS, ...FEATURES.flatMap(({ kinds }) => kinds)]), 10_000), []),
  expect: optional(described('The assertions.', listUpTo(ASSERTION, 1000)), []),
  baseline: optional(BASELINE_REQUEST),
};

const SECTIONS = Object.fromEntries(FEATURES.map(({ key, shape }) => [key, optional(shape)]));

export const SCENARIO = fields({ ...HEAD, ...SECTIONS, ...TAIL });

export type Scenario = Read<typeof SCENARIO> & {
  readonly build: Build | null;
  /** Those that it has, in the order of building. */
  readonly sections: readonly { readonly feature: Feature; readonly section: unknown }[];
};

export type Tree = Readonly<Record<string, unknown>>;

/** The version comes first, since a later one may have keys that this release does not know. */
export function checkHead(tree: unknown): Tree {
  if (!isJsonObject(tree)) throw new Fault('', 'a scenario must be an object, with "duration" and "expect"');
  read(HEAD.version, tree.version, 'version');
  return tree;
}

export function readScenario(tree: Tree, parameters: Parameters): Scenario {
  const { build, ...data } = tree;
  const scenario = read(SCENARIO, substitute(typeof build === 'function' ? data : tree, '', parameters), '');
  if (scenario.expect.length === 0 && scenario.baseline === undefined)
    throw new Fault('expect', 'it asserts nothing; give it "expect" with an assertion, or a "baseline"');
  const sections = FEATURES.map((feature) => ({ feature, section: (scenario as Tree)[feature.key] }));
  return {
    ...scenario,
    build: build === undefined ? null : checkFunction(build as Build, 'build').bind(tree),
    sections: sections.filter(({ section }) => section !== undefined),
  };
}
