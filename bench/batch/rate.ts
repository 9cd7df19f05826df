/** A job from the command line, from process start to written clips, beside Havok on the ragdolls scene. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Contender } from '../contender.js';
import { blaming } from '../errors.js';
import { allocateFrames } from '../ragdolls/frames.js';
import { timeRun } from '../ragdolls/measure.js';
import { readRig } from '../ragdolls/rig.js';
import { createRagdollScene } from '../ragdolls/scene.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { takeTurns } from '../rounds.js';
import { median } from '../statistics.js';
import { CHARACTER, runJob } from './run-job.js';

const TAKES = 1000;

interface Entrant {
  name: string;
  /** Falls in a second. */
  rate(): number;
}

interface Row {
  name: string;
  perSecond: number;
  ratioToHavok: number | null;
  ratioToOneCore: number | null;
  roundRates: number[];
}

const COLUMNS: Column<Row>[] = [
  ['Work', (row) => row.name],
  ['Falls/s', (row) => row.perSecond.toFixed(0)],
  ['To Havok', (row) => row.ratioToHavok?.toFixed(2) ?? null],
  ['To one core', (row) => row.ratioToOneCore?.toFixed(2) ?? null],
];

/** Unpinned, Node's compiler and collector would use another core, and "one core" would be more than one. */
const pinnedTo = (cores: number): string[] => ['taskset', '--cpu-list', `0-${cores - 1}`];

function canPin(): boolean {
  const [program, ...args] = pinnedTo(1);
  return spawnSync(program, [...args, 'true']).status === 0;
}

function jobOn(cores: number, isPinned: boolean): Entrant {
  const rate = (): number => {
    const { accepted, milliseconds } = runJob({ count: TAKES }, cores, isPinned ? pinnedTo(cores) : []);
    return (1000 * accepted) / milliseconds;
  };
  return { name: `bake, ${cores === 1 ? 'one core' : `${cores} cores`}`, rate };
}

/** Only the peer gets a warm-up, since each job is a new process. */
function warmPeer(peer: Contender, rigFile: string): Entrant {
  const scene = createRagdollScene(readRig(rigFile));
  const frames = allocateFrames(scene);
  const rate = (): number => (1000 * scene.count) / timeRun(peer, scene, frames);
  blaming(peer.name, rate);
  return { name: `${peer.name}, ragdolls scene`, rate };
}

export function measureBatch(contenders: Contender[], rounds: number, rigFile: string): Report {
  if (!existsSync(CHARACTER)) return makeReport('Batch', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const isPinned = canPin();
  const jobs = [1, 2].filter((cores) => cores <= availableParallelism()).map((cores) => jobOn(cores, isPinned));
  const havok = contenders.filter(({ name }) => name === 'Havok').map((peer) => warmPeer(peer, rigFile));
  const entrants = [...jobs, ...havok];
  const samples = takeTurns(entrants, rounds, ({ name, rate }) => blaming(name, rate));
  const rates = samples.map(median);
  const rows = entrants.map(({ name }, i) => ({
    name,
    perSecond: rates[i],
    ratioToHavok: havok.length > 0 ? rates[i] / rates[jobs.length] : null,
    ratioToOneCore: i < jobs.length ? rates[i] / rates[0] : null,
    roundRates: samples[i],
  }));
  const pinning = isPinned ? 'pinned' : 'not pinned';
  const caption = `${formatCount(TAKES)} default takes on the embedded engine, ${pinning} to its cores. Rounds: ${rounds}.`;
  return makeReport('Batch', caption, rows, COLUMNS);
}
