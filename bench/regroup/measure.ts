import { existsSync } from 'node:fs';
import { loadModel, ModelInstance, ModelPhysicsClusterManager } from 'tumblebone';
import { MODEL_FILE } from '../animation/scene.js';
import { type Character, rigCharacter } from '../crowd/characters.js';
import type { Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { STEP_SECONDS } from '../scene.js';
import { mean, median } from '../statistics.js';

const [FEW, MANY] = [200, 2000];
const FRAMES_PER_ROUND = 20;
const TOP_SPEED = 10;

/** The side of the square over which that many models are strewn. */
const LAYOUTS: Record<string, (count: number) => number> = {
  'Scattered, 50 m apart': (count) => 50 * Math.sqrt(count),
  'A field, 4 m apart': (count) => 4 * Math.sqrt(count),
  'All within 16 m': () => 16,
};

interface Row {
  layout: string;
  sceneCounts: number[];
  milliseconds: number[];
  growth: number;
  coldGrowth: number;
}

const COLUMNS: Column<Row>[] = [
  ['Layout', (row) => row.layout],
  ['Scenes', (row) => row.sceneCounts.join(' / ')],
  [`Regrouping ${FEW} / ${MANY}, ms`, (row) => row.milliseconds.map((each) => each.toFixed(2)).join(' / ')],
  ['Growth', (row) => row.growth.toFixed(1)],
  ['Growth, both out of the cache', (row) => row.coldGrowth.toFixed(1)],
];

/** They drift without gravity or contacts, so that the steps between regroupings stay cheap however they crowd. */
function strew({ model, profile }: Character, count: number, side: number): ModelPhysicsClusterManager {
  const random = seededRandom(count);
  const level = (size: number): Vec3 => [size * (random() - 0.5), 0, size * (random() - 0.5)];
  const manager = new ModelPhysicsClusterManager({
    engine: 'embedded',
    hertz: 1 / STEP_SECONDS,
    substepCount: 1,
    environment(scene) {
      scene.setGravity([0, 0, 0]);
      scene.setCollisionsEnabled(false);
    },
  });
  for (let i = 0; i < count; i++) {
    const instance = new ModelInstance(model);
    instance.place(level(side));
    const velocity = level(2 * TOP_SPEED);
    for (const body of manager.attach(instance, profile)?.bodies() ?? []) body.setLinearVelocity(velocity);
  }
  return manager;
}

/**
 * Each regrouping follows a step, as in a game: the models have moved, and the caches hold other things. It takes the
 * mean, since a median would leave out the frames in which models change scenes.
 */
function timeRegroupings(manager: ModelPhysicsClusterManager): number {
  const samples = Array.from({ length: FRAMES_PER_ROUND }, () => {
    manager.step(STEP_SECONDS);
    return millisecondsOf(() => manager.regroup());
  });
  return mean(samples);
}

/** The few can stay in the cache through their own step, and the many cannot. Here each waits out the many's step. */
function timeColdRegroupings(managers: ModelPhysicsClusterManager[]): number[] {
  const frames = Array.from({ length: FRAMES_PER_ROUND }, () => {
    for (const manager of managers) manager.step(STEP_SECONDS);
    return managers.map((manager) => millisecondsOf(() => manager.regroup()));
  });
  return managers.map((_, i) => mean(frames.map((frame) => frame[i])));
}

export async function measureRegrouping(rounds: number): Promise<Report> {
  if (!existsSync(MODEL_FILE))
    return makeReport('Regrouping', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const character = rigCharacter(await loadModel(MODEL_FILE));
  const rows = Object.entries(LAYOUTS).map(([layout, sideFor]): Row => {
    const managers = [FEW, MANY].map((count) => strew(character, count, sideFor(count)));
    const milliseconds = interleave(managers, rounds, timeRegroupings).map(median);
    const coldRounds = Array.from({ length: rounds }, () => timeColdRegroupings(managers));
    const [coldFew, coldMany] = managers.map((_, i) => median(coldRounds.map((round) => round[i])));
    const sceneCounts = managers.map((manager) => manager.scenes().length);
    for (const manager of managers) manager.close();
    return {
      layout,
      sceneCounts,
      milliseconds,
      growth: milliseconds[1] / milliseconds[0],
      coldGrowth: coldMany / coldFew,
    };
  });
  const caption = `Models of ${character.profile.bodies.length} bodies, on the embedded engine. Rounds: ${rounds}.`;
  return makeReport('Regrouping', caption, rows, COLUMNS);
}
