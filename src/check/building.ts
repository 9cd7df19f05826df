import { quote } from '../base/text';
import { RigidBodyWorld } from '../physics/rigid-body-world';
import type { WorldOptions } from '../physics/world/options';
import { adoptThings, hostOf } from './adoption';
import type { BuiltWorld } from './built-world';
import { type Host, thing } from './feature';
import { tuneWorld, WORLD } from './features/world';
import { at, atAsync, Fault } from './reading/fault';
import type { Parameters } from './reading/sweep';
import type { Scenario } from './scenario';
import { Simulation, type Surroundings } from './simulation';

export function startSimulation(host: Host, parameters: Parameters, surroundings: Surroundings): Simulation {
  const simulation = new Simulation(host, parameters, surroundings);
  simulation.name('world', thing(WORLD, host.world));
  return simulation;
}

async function ownHost({ sections }: Scenario, options: WorldOptions): Promise<Host> {
  const [first, second] = sections.filter(({ feature }) => feature.host !== undefined);
  if (second !== undefined)
    throw new Fault(
      second.feature.key,
      `${quote(second.feature.key)} cannot share a world with ${quote(first.feature.key)}`,
    );
  return (
    (await first?.feature.host?.(first.section, options)) ??
    hostOf({ world: new RigidBodyWorld([], [], undefined, options) })
  );
}

function checkBuiltAsAsked({ world }: Host, asked: WorldOptions): void {
  const fixed = (['hertz', 'threads', 'origin'] as const).find((key) => asked[key] !== undefined);
  if (fixed !== undefined) throw new Fault(`world.${fixed}`, `world.${fixed} is for build() to choose`);
  if (asked.engine !== undefined && asked.engine !== world.engine())
    throw new Fault('build', `build() made a world on ${world.engine()}, not ${asked.engine}; pass on its "engine"`);
}

/** Runs the work on a newly built world, and then closes that. */
export async function withSimulation<T>(
  scenario: Scenario,
  { parameters, engine, surroundings }: { parameters: Parameters; engine?: string; surroundings: Surroundings },
  work: (simulation: Simulation) => T,
): Promise<T> {
  const { hertz, threads, origin } = scenario.world;
  const options = { engine: scenario.world.engine ?? engine, hertz, threads, origin };
  const { build } = scenario;
  const built: BuiltWorld | null =
    build && (await atAsync('build', () => build({ engine: options.engine, parameters })));
  const host = build === null ? await ownHost(scenario, options) : at('build', () => hostOf(built as BuiltWorld));
  try {
    const simulation = startSimulation(host, parameters, surroundings);
    if (built !== null) {
      checkBuiltAsAsked(host, options);
      at('build', () => adoptThings(built, simulation));
    }
    simulation.settings = scenario.world;
    at('world', () => tuneWorld(host.world, scenario.world));
    for (const { feature, section } of scenario.sections)
      await atAsync(feature.key, () => feature.build(section, simulation));
    simulation.finishBuilding();
    return work(simulation);
  } finally {
    host.close();
  }
}
