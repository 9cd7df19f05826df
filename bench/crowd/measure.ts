import { existsSync } from 'node:fs';
import { loadModel, NativeBox3D } from 'tumblebone';
import { MODEL_FILE } from '../animation/scene.js';
import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { allocateFrames } from '../ragdolls/frames.js';
import { timeRun } from '../ragdolls/measure.js';
import { readRig } from '../ragdolls/rig.js';
import { createRagdollScene, type RagdollScene } from '../ragdolls/scene.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';
import { type Character, dropCharacters, requireFallen, rigCharacter } from './characters.js';

const CHARACTERS = 100;

interface Entrant {
  name: string;
  work: string;
  time(): number;
}

interface Row extends Omit<Entrant, 'time'> {
  milliseconds: number;
  /** Null when Havok did not run. */
  shareOfHavok: number | null;
  roundMs: number[];
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Each of the crowd', (row) => row.work],
  ['ms', (row) => row.milliseconds.toFixed(0)],
  ["Share of Havok's time", (row) => row.shareOfHavok?.toFixed(2) ?? null],
];

function charactersOn(engine: string, character: Character, steps: number): Entrant {
  const joints = character.model.getSkeleton().bones.filter(({ isJoint }) => isJoint).length;
  return {
    name: `tumblebone ${engine}`,
    work: `${character.profile.bodies.length} bodies, a clip and ${joints} joints`,
    time() {
      let instances: ReturnType<typeof dropCharacters> = [];
      const milliseconds = millisecondsOf(() => {
        instances = dropCharacters(character, engine, CHARACTERS, steps);
      });
      requireFallen(character, instances);
      return milliseconds;
    },
  };
}

function capsulesOn(peer: Contender, scene: RagdollScene): Entrant {
  const frames = allocateFrames(scene);
  return { name: peer.name, work: `${scene.rig.bodies.length} capsules`, time: () => timeRun(peer, scene, frames) };
}

export async function measureCrowd(
  contenders: Contender[],
  engines: string[],
  rounds: number,
  rigFile: string,
): Promise<Report> {
  if (!existsSync(MODEL_FILE)) return makeReport('Crowd', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const scene = createRagdollScene(readRig(rigFile), CHARACTERS);
  const character = rigCharacter(await loadModel(MODEL_FILE));
  const ours = NativeBox3D.engines().filter(({ name }) => engines.includes(name));
  const havok = contenders.filter(({ name }) => name === 'Havok');
  const entrants = [
    ...ours.map(({ name }) => charactersOn(name, character, scene.steps)),
    ...havok.map((peer) => capsulesOn(peer, scene)),
  ];
  const samples = interleave(entrants, rounds, ({ name, time }) => blaming(name, time));
  const costs = samples.map(median);
  const rows = entrants.map(({ name, work }, i) => ({
    name,
    work,
    milliseconds: costs[i],
    shareOfHavok: havok.length > 0 ? costs[i] / costs[ours.length] : null,
    roundMs: samples[i],
  }));
  return makeReport(
    'Crowd',
    `${CHARACTERS} falling characters, ${scene.steps} steps. Rounds: ${rounds}.`,
    rows,
    COLUMNS,
  );
}
