/** One assertion about a world that its caller owns, from where that stands now. */
import { adoptThings, hostOf } from './adoption';
import { ASSERTION, bindAssertion } from './assertions/assertion';
import { startSimulation } from './building';
import type { BuiltWorld } from './built-world';
import { Clock } from './clock';
import { type Finding, play } from './play';
import { checkTree } from './reading/document';
import { read } from './reading/shapes';
import { DURATION } from './scenario';

const PATH = 'assertion';

/** It steps the world only until there is a verdict. The finding is null for a pass. */
export function checkLive(
  built: BuiltWorld,
  assertion: object,
  duration: unknown,
): { expected: string; finding: Finding | null; seconds: number } {
  checkTree(assertion);
  const simulation = startSimulation(hostOf(built), {}, { folder: '.', cache: new Map(), warn: process.emitWarning });
  adoptThings(built, simulation);
  const clock = new Clock(simulation.hertz(), read(DURATION, duration, 'time'));
  const watch = bindAssertion(read(ASSERTION, assertion, PATH), PATH, simulation, clock);
  const [finding = null] = play(simulation, {
    clock,
    watches: new Map([[PATH, watch]]),
    cues: [],
    observers: [],
    stopsEarly: true,
  });
  return { expected: watch.expected, finding, seconds: clock.secondsAt(simulation.tick) };
}
