import { type Frame, type Model, NativeBox3D } from 'tumblebone';
import { weighApart } from '../allocation.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { mean, median, quantile } from '../statistics.js';
import { loadAmmo } from './ammo.js';
import { bulletPlayer, documentOf, FRAME_RATE, type Player, RIGID_PLAYER, tumblebonePlayer } from './players.js';
import { type Clip, loadGene } from './scene.js';

const WEIGH = new URL('weigh.js', import.meta.url);
/** Before the clip starts, so that what is compared is not how each was warmed up. */
const RESTING_FRAMES = 3 * FRAME_RATE;

interface Row {
  name: string;
  timesRealTime: number;
  ratioToBullet: number;
  meanDistance: number;
  highDistance: number;
  meanAngle: number;
  highAngle: number;
  allocatedBytesPerFrame: number | null;
}

const millimetres = (metres: number): string => (1000 * metres).toFixed(1);
const degrees = (radians: number): string => ((180 * radians) / Math.PI).toFixed(1);

const COLUMNS: Column<Row>[] = [
  ['Physics', (row) => row.name],
  ['Times real time', (row) => row.timesRealTime.toFixed(0)],
  ['To Bullet', (row) => row.ratioToBullet.toFixed(2)],
  ['Mean distance, mm', (row) => millimetres(row.meanDistance)],
  ['95th percentile', (row) => millimetres(row.highDistance)],
  ['Mean angle, °', (row) => degrees(row.meanAngle)],
  ['95th percentile', (row) => degrees(row.highAngle)],
  [
    'Allocated in a frame, bytes',
    (row) => (row.allocatedBytesPerFrame === null ? null : formatCount(row.allocatedBytesPerFrame)),
  ],
];

/** Hair and clothes. The bodies that collide with nothing are counterweights, one of them eight metres away. */
export function visibleBodies(model: Model): number[] {
  return documentOf(model).bodies.flatMap(({ mode, mask }, body) => (mode !== 0 && mask !== 0 ? [body] : []));
}

/** Each of those bodies' frames, in each frame of the clip. */
export function record(player: Player, model: Model, { name, frames }: Clip, restingFrames: number): Frame[] {
  const [playback, bodies, recorded] = [player.play(model, name), visibleBodies(model), [] as Frame[]];
  for (let frame = -restingFrames; frame < frames; frame++) {
    playback.frame(frame >= 0);
    if (frame >= 0) for (const body of bodies) recorded.push(playback.frameOf(body));
  }
  playback.close();
  return recorded;
}

function differences(frames: Frame[], reference: Frame[]) {
  const offsets = frames.map((frame, i) => reference[i].relate(frame));
  const distances = offsets.map(({ position }) => position.length());
  const angles = offsets.map(({ rotation }) => rotation.toRotationVector().length());
  return {
    meanDistance: mean(distances),
    highDistance: quantile(distances, 0.95),
    meanAngle: mean(angles),
    highAngle: quantile(angles, 0.95),
  };
}

export async function measureMmd(rounds: number): Promise<Report> {
  const [{ model, clips }, ammo] = await Promise.all([loadGene(), loadAmmo()]);
  const engines = NativeBox3D.engines().map(({ name }) => name);
  const players = [...engines.map(tumblebonePlayer), bulletPlayer(ammo, 120), bulletPlayer(ammo, 60), RIGID_PLAYER];
  const reference = engines.length;
  const playAll = (player: Player, restingFrames: number): Frame[] =>
    clips.flatMap((clip) => record(player, model, clip, restingFrames));

  const recordings = players.map((player) => playAll(player, RESTING_FRAMES));
  const costs = interleave(players, rounds, (player) => millisecondsOf(() => playAll(player, 0))).map(median);
  const seconds = clips.reduce((sum, { frames }) => sum + frames, 0) / FRAME_RATE;
  const rows = players.map(({ name }, i) => ({
    name,
    timesRealTime: (1000 * seconds) / costs[i],
    ratioToBullet: costs[reference] / costs[i],
    ...differences(recordings[i], recordings[reference]),
    allocatedBytesPerFrame: i < engines.length ? weighApart<number>(WEIGH, engines[i]) : null,
  }));
  const { bodies, joints } = documentOf(model);
  const scene = `Gene, with ${bodies.length} bodies and ${joints.length} joints, under ${clips.length} motions of ${seconds.toFixed(0)} s in all`;
  return makeReport('MMD', `${scene}. Differences are from Bullet at 120 Hz. Rounds: ${rounds}.`, rows, COLUMNS);
}
