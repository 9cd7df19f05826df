import { fileURLToPath } from 'node:url';
import { seededRandom } from '../random.js';

/** This module runs from bench/dist/animation/. */
export const MODEL_FILE = fileURLToPath(
  new URL('../../../../shared/data/gltf/quaternius-unreal-clips.glb', import.meta.url),
);

/** A clip with the file's usual number of moving channels, about 20, and one with the most, 62. */
export const CLIPS = ['Run Anime', 'Dance Body Roll'];
export const CHARACTERS = 1000;
export const FRAME_SECONDS = 1 / 60;

/** Characters that all play one clip, each from its own time. */
export interface Crowd {
  /** Advances every character, samples its clip, and computes its world matrices. */
  frame(): void;
  matrixOf(character: number, joint: string): ArrayLike<number>;
}

export interface Animator {
  readonly name: string;
  readonly isPeer: boolean;
  crowd(clip: string): Crowd;
}

export function startTimes(): number[] {
  const random = seededRandom(66);
  return Array.from({ length: CHARACTERS }, () => 10 * random());
}
