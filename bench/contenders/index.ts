import type { Contender } from '../contender.js';

/** Imported on demand, so that a process holds only the engines that it measures. Null is an engine not built in. */
const LOADERS = {
  embedded: async () => (await import('./tumblebone/index.js')).loadTumblebone('embedded'),
  box3d: async () => (await import('./tumblebone/index.js')).loadTumblebone('box3d'),
  havok: async () => (await import('./havok/index.js')).loadHavok(),
  jolt: async () => (await import('./jolt/index.js')).loadJolt(),
  rapier: async () => (await import('./rapier/index.js')).loadRapier(),
} satisfies Record<string, () => Promise<Contender | null>>;

export type Engine = keyof typeof LOADERS;
export const ENGINES = Object.keys(LOADERS) as Engine[];

export async function loadContenders(engines: Engine[]): Promise<Contender[]> {
  const loaded = await Promise.all(engines.map((engine) => LOADERS[engine]()));
  return loaded.filter((contender) => contender !== null);
}
