import { existsSync } from 'node:fs';
import { weighApart } from '../allocation.js';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';
import { type Animator, CHARACTERS, CLIPS, type Crowd, MODEL_FILE } from './scene.js';
import type { Weight } from './weigh.js';

const WEIGH = new URL('weigh.js', import.meta.url);

const FRAMES_PER_TURN = 10;
const TOLERANCE = 1e-4;

interface Row extends Weight {
  name: string;
  clip: string;
  millisecondsPerFrame: number;
  ratioToThree: number;
  ratioToBestThree: number;
  worstError: number;
}

const COLUMNS: Column<Row>[] = [
  ['Animator', (row) => row.name],
  ['Clip', (row) => row.clip],
  ['Frame, ms', (row) => row.millisecondsPerFrame.toFixed(1)],
  ['To three.js', (row) => row.ratioToThree.toFixed(2)],
  ['To best three.js', (row) => row.ratioToBestThree.toFixed(2)],
  ['Allocated in a frame, bytes', (row) => formatCount(row.allocatedBytesPerFrame)],
  ['Character, KB', (row) => (row.bytesPerCharacter / 1000).toFixed(1)],
  ['Worst error', (row) => row.worstError.toExponential(0)],
];

/** Over every element of every joint's matrix. A joint that either lacks gives NaN. */
function worstError(crowd: Crowd, reference: Crowd, joints: string[]): number {
  let worst = 0;
  for (let character = 0; character < CHARACTERS; character++) {
    for (const joint of joints) {
      const [found, expected] = [crowd.matrixOf(character, joint), reference.matrixOf(character, joint)];
      for (let i = 0; i < 16; i++) worst = Math.max(worst, Math.abs(found[i] - expected[i]));
    }
  }
  return worst;
}

function race(animators: Animator[], clip: string, joints: string[], rounds: number): Row[] {
  const crowds = animators.map((animator) => animator.crowd(clip));
  const samples = interleave(crowds, rounds, (crowd) =>
    millisecondsOf(() => {
      for (let frame = 0; frame < FRAMES_PER_TURN; frame++) crowd.frame();
    }),
  );
  const costs = samples.map((turns) => median(turns) / FRAMES_PER_TURN);
  const reference = animators.findIndex(({ isPeer }) => isPeer);
  const bestOfPeers = Math.min(...costs.filter((_, i) => animators[i].isPeer));
  return animators.map(({ name }, i) => {
    const error = worstError(crowds[i], crowds[reference], joints);
    if (!(error <= TOLERANCE)) throw new Error(`In ${clip}, ${name} is ${error} from ${animators[reference].name}`);
    const ratios = { ratioToThree: costs[reference] / costs[i], ratioToBestThree: bestOfPeers / costs[i] };
    return {
      name,
      clip,
      millisecondsPerFrame: costs[i],
      ...ratios,
      ...weighApart<Weight>(WEIGH, String(i), clip),
      worstError: error,
    };
  });
}

export async function measureAnimation(rounds: number): Promise<Report> {
  if (!existsSync(MODEL_FILE))
    return makeReport('Animation', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  // Loaded only now, so that the scenes that weigh this process do not carry three.js.
  const { model, animators } = await (await import('./animators.js')).loadAnimators();
  const joints = model.getSkeleton().bones.flatMap(({ isJoint, name }) => (isJoint ? name : []));
  const rows = CLIPS.flatMap((clip) => race(animators, clip, joints, rounds));
  const caption = `${formatCount(CHARACTERS)} characters of ${joints.length} joints. Rounds: ${rounds}.`;
  return makeReport('Animation', caption, rows, COLUMNS);
}
