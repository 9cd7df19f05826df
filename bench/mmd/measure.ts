import { type Model, NativeBox3D, VMD_FRAME_RATE } from 'tumblebone';
import { weighApart } from '../allocation.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave } from '../rounds.js';
import { median } from '../statistics.js';
import { loadAmmo } from './ammo.js';
import { type Difference, differenceOf, record } from './difference.js';
import { bulletPlayer, documentOf, type Player, RIGID_PLAYER, tumblebonePlayer } from './players.js';
import { addClip, type Clip, gestures, loadGene, whirling } from './scene.js';
import type { Weight } from './weigh.js';

const WEIGH = new URL('weigh.js', import.meta.url);
/** Of the motion that is weighed. */
const REPEATS = [2, 8];

interface Row extends Difference {
  name: string;
  timesRealTime: number | null;
  ratioToBullet: number | null;
}

const millimetres = (metres: number): string => (1000 * metres).toFixed(1);
const degrees = (radians: number): string => ((180 * radians) / Math.PI).toFixed(1);

const COLUMNS: Column<Row>[] = [
  ['Motion and physics', (row) => row.name],
  ['Times real time', (row) => row.timesRealTime?.toFixed(0) ?? null],
  ['To Bullet', (row) => row.ratioToBullet?.toFixed(2) ?? null],
  ['Mean distance, mm', (row) => millimetres(row.meanDistance)],
  ['95th percentile', (row) => millimetres(row.highDistance)],
  ['Mean angle, °', (row) => degrees(row.meanAngle)],
  ['95th percentile', (row) => degrees(row.highAngle)],
];

const WEIGHT_COLUMNS: Column<Weight & { name: string }>[] = [
  ['Engine', (row) => row.name],
  ['Motion, s', (row) => formatCount(row.seconds)],
  ['Keys, KB', (row) => formatCount(row.keyBytes / 1000)],
  ['All else, KB', (row) => formatCount(row.otherBytes / 1000)],
];

/** The first player is the one that the others are held against. */
function compare(players: Player[], model: Model, clip: Clip, rounds: number): Row[] {
  const recordings = players.map((player) => record(player, model, clip));
  const costs = interleave(players, rounds, (player) => player.bake?.(model, clip) ?? 0).map(median);
  return players.map(({ name, bake }, i) => ({
    name: `${clip.name}: ${name}`,
    timesRealTime: bake ? (1000 * clip.frames) / VMD_FRAME_RATE / costs[i] : null,
    ratioToBullet: bake ? costs[0] / costs[i] : null,
    ...differenceOf(recordings[i], recordings[0]),
  }));
}

export async function measureMmd(rounds: number): Promise<Report> {
  const [model, ammo] = await Promise.all([loadGene(), loadAmmo()]);
  const clips = [addClip(model, 'Gestures', gestures()), addClip(model, 'Whirling', whirling(gestures()))];
  const engines = NativeBox3D.engines().map(({ name }) => name);
  const players = [bulletPlayer(ammo, 120), bulletPlayer(ammo, 60), ...engines.map(tumblebonePlayer), RIGID_PLAYER];
  const { bodies, joints } = documentOf(model);
  const seconds = formatCount(clips[0].frames / VMD_FRAME_RATE);
  const scene = `Gene, with ${bodies.length} bodies and ${joints.length} joints, in motions of ${seconds} s`;
  const reports = [
    makeReport(
      'MMD',
      `${scene}. Ratios and differences are to Bullet at 120 Hz. Rounds: ${rounds}.`,
      clips.flatMap((clip) => compare(players, model, clip, rounds)),
      COLUMNS,
    ),
    makeReport(
      'Memory of an MMD bake',
      'What it holds at its last frame.',
      engines.flatMap((name) => REPEATS.map((count) => ({ name, ...weighApart<Weight>(WEIGH, name, String(count)) }))),
      WEIGHT_COLUMNS,
    ),
  ];
  return { rows: reports.flatMap(({ rows }) => rows), text: reports.map(({ text }) => text).join('\n\n') };
}
