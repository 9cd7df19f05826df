import { measureAnimation } from './animation/measure.js';
import { measureOneTake } from './bake/one-take.js';
import { measurePoses } from './batch/poses.js';
import { measureBatch } from './batch/rate.js';
import { measureCharacters } from './characters/measure.js';
import { measureCheck } from './check/measure.js';
import { measureCloth } from './cloth/measure.js';
import type { Contender } from './contender.js';
import { measureCrowd } from './crowd/measure.js';
import { measureEndurance } from './endurance/measure.js';
import { measureCcd } from './ik/measure.js';
import { measureMemory } from './memory/measure.js';
import { measureMmd } from './mmd/measure.js';
import type { Options } from './options.js';
import { measureFacade } from './ragdolls/facade.js';
import { measureRagdolls } from './ragdolls/measure.js';
import { readRig } from './ragdolls/rig.js';
import { createRagdollScene } from './ragdolls/scene.js';
import { measureColliding, measureMixed, measureWorldEach } from './ragdolls/variants.js';
import { measureRays } from './rays/measure.js';
import { measureRegrouping } from './regroup/measure.js';
import type { Report } from './report.js';
import { measureRest } from './rest/measure.js';
import { measureRollback } from './rollback/measure.js';
import { measureStart } from './start/measure.js';
import { measureMeshPile, measurePile, measurePyramid, measureRooms } from './stepping/measure.js';
import { measureTenPiles, measureThreads } from './stepping/scaling.js';
import { measureVoxels } from './voxels/measure.js';

/** `contenders` loads the engines at its first call. */
type Benchmark = (options: Options, contenders: () => Promise<Contender[]>) => Promise<Report>;

/** Quick measurements can afford more rounds, and need them. */
const manyOf = (rounds: number): number => 2 * rounds + 1;

/** In the order in which they run. */
export const BENCHMARKS: Record<string, Benchmark> = {
  // First, while this process is small: a child's peak memory starts from its parent's.
  take: async ({ rounds }) => measureOneTake(manyOf(rounds)),
  start: async ({ rounds }) => measureStart(manyOf(manyOf(rounds))),
  check: async ({ rounds }) => measureCheck(rounds),
  poses: async () => measurePoses(),
  ragdolls: async ({ rounds, rigFile, ragdolls }, contenders) => {
    const scene = createRagdollScene(readRig(rigFile), ragdolls);
    return measureRagdolls(await contenders(), rounds, scene);
  },
  worlds: async (options, contenders) => measureWorldEach(await contenders(), options),
  colliding: async (options, contenders) => measureColliding(await contenders(), options),
  mixed: async (options, contenders) => measureMixed(await contenders(), options),
  facade: async (options) => measureFacade(options),
  crowd: async ({ engines, rounds, rigFile }, contenders) => measureCrowd(await contenders(), engines, rounds, rigFile),
  batch: async ({ rounds, rigFile }, contenders) => measureBatch(await contenders(), rounds, rigFile),
  pile: async ({ rounds }, contenders) => measurePile(await contenders(), rounds),
  mesh: async ({ rounds }, contenders) => measureMeshPile(await contenders(), rounds),
  pyramid: async ({ rounds }, contenders) => measurePyramid(await contenders(), rounds),
  rays: async ({ rounds }, contenders) => measureRays(await contenders(), manyOf(rounds)),
  characters: async ({ rounds }, contenders) => measureCharacters(await contenders(), rounds),
  rooms: async ({ rounds }, contenders) => measureRooms(await contenders(), rounds),
  rollback: async (_, contenders) => measureRollback(await contenders()),
  memory: async ({ engines }) => measureMemory(engines),
  piles: async (_, contenders) => measureTenPiles(await contenders()),
  threads: async ({ rounds }, contenders) => measureThreads(await contenders(), rounds),
  regroup: ({ rounds }) => measureRegrouping(rounds),
  voxels: ({ engines, rounds }) => measureVoxels(engines, rounds),
  rest: ({ engines }) => measureRest(engines),
  animation: ({ rounds }) => measureAnimation(manyOf(rounds)),
  ccd: ({ rounds }) => measureCcd(manyOf(rounds)),
  cloth: ({ engines, rounds }) => measureCloth(engines, manyOf(rounds)),
  mmd: ({ rounds }) => measureMmd(rounds),
  endurance: ({ engines, minutes }) => measureEndurance(engines, minutes),
};

/** These run only when they are named. */
export const LONG_SCENES = ['poses', 'endurance'];
