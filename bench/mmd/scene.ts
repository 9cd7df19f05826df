import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadModel, loadMotion, type Model } from 'tumblebone';
import { UsageError } from '../errors.js';
import { FRAME_RATE } from './players.js';

/** ../shared/data/mmd/gene/ from the repository's root; this module runs from bench/dist/mmd/. */
const FOLDER = fileURLToPath(new URL('../../../../shared/data/mmd/gene/', import.meta.url));
/** All that move bones. */
const MOTIONS = ['stand', '02_laugh', '22_apology', '26_mortifying', '33_angry'];

export interface Clip {
  readonly name: string;
  readonly frames: number;
}

export async function loadGene(): Promise<{ model: Model; clips: Clip[] }> {
  if (!existsSync(FOLDER)) throw new UsageError(`The mmd scene needs Gene and its motions in ${FOLDER}`);
  const model = await loadModel(`${FOLDER}Gene.pmx`);
  const motions = await Promise.all(MOTIONS.map((name) => loadMotion(model, `${FOLDER}${name}.vmd`)));
  return {
    model,
    clips: motions.map(({ clip }) => ({ name: clip.name, frames: Math.round(clip.duration() * FRAME_RATE) })),
  };
}
