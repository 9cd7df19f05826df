import { existsSync } from 'node:fs';
import { loadModel, NativeBox3D } from 'tumblebone';
import { MODEL_FILE } from '../animation/scene.js';
import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { allocateFrames } from '../ragdolls/frames.js';
import { timeRun } from '../ragdolls/measure.js';
import { type Rig, readRig } from '../ragdolls/rig.js';
import { createRagdollScene, STEPS } from '../ragdolls/scene.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';
import { rigOf, withBareCapsules } from './capsules.js';
import { type Character, dropCharacters, requireFallen, rigCharacter } from './characters.js';

const CHARACTERS = 100;

interface Entrant {
  name: string;
  work: string;
  /** The entrant that drops the same bodies, in the same pairs. */
  peer?: Entrant;
  time(): number;
}

interface Row extends Pick<Entrant, 'name' | 'work'> {
  milliseconds: number;
  /** Each is null when Havok did not run. */
  shareOfHavok: number | null;
  shareOfStandard: number | null;
  roundMs: number[];
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.name],
  ['Each of the crowd', (row) => row.work],
  ['ms', (row) => row.milliseconds.toFixed(0)],
  ['To Havok, same bodies', (row) => row.shareOfHavok?.toFixed(2) ?? null],
  ['To Havok, standard rig', (row) => row.shareOfStandard?.toFixed(2) ?? null],
];

function charactersOn(engine: string, character: Character, steps: number, peer?: Entrant): Entrant {
  const { bodies, selfCollision } = character.profile;
  const joints = character.model.getSkeleton().bones.filter(({ isJoint }) => isJoint).length;
  const rig = `${bodies.length} ${selfCollision ? 'bodies of the default rig' : 'capsules'}`;
  return {
    name: `tumblebone ${engine}`,
    work: `${joints} joints, a clip, ${rig}${character.needsMatrices ? ', matrices' : ''}`,
    peer,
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

function capsulesOn(peer: Contender, rig: Rig, bodiesCollide: boolean, note = ''): Entrant {
  const apart = createRagdollScene(rig, CHARACTERS);
  const scene = { ...apart, world: { ...apart.world, bodiesCollide } };
  const frames = allocateFrames(scene);
  return { name: peer.name, work: `${rig.bodies.length} capsules${note}`, time: () => timeRun(peer, scene, frames) };
}

export async function measureCrowd(
  contenders: Contender[],
  engines: string[],
  rounds: number,
  rigFile: string,
): Promise<Report> {
  if (!existsSync(MODEL_FILE)) return makeReport('Crowd', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const character = rigCharacter(await loadModel(MODEL_FILE));
  const havok = contenders.find(({ name }) => name === 'Havok');
  const peers = havok && [
    capsulesOn(havok, rigOf(character), false),
    capsulesOn(havok, rigOf(character), true, ' that collide'),
    capsulesOn(havok, readRig(rigFile), false, ' of the standard rig'),
  ];
  const [bare, colliding, standard] = peers ?? [];
  const ours = NativeBox3D.engines()
    .filter(({ name }) => engines.includes(name))
    .flatMap(({ name }) => [
      charactersOn(name, withBareCapsules(character), STEPS, bare),
      charactersOn(name, { ...withBareCapsules(character), needsMatrices: true }, STEPS, bare),
      charactersOn(name, character, STEPS, colliding),
    ]);
  const entrants = [...ours, ...(peers ?? [])];
  const samples = interleave(entrants, rounds, ({ name, time }) => blaming(name, time));
  const costs = samples.map(median);
  const shareOf = (cost: number, peer?: Entrant): number | null => (peer ? cost / costs[entrants.indexOf(peer)] : null);
  const rows = entrants.map(({ name, work, peer }, i) => ({
    name,
    work,
    milliseconds: costs[i],
    shareOfHavok: shareOf(costs[i], peer),
    shareOfStandard: shareOf(costs[i], standard),
    roundMs: samples[i],
  }));
  const caption = `${CHARACTERS} falling characters, ${STEPS} steps. Ours take a ragdoll's 6 substeps. Rounds: ${rounds}.`;
  return makeReport('Crowd', caption, rows, COLUMNS);
}
