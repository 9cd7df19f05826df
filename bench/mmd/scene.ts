import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  lastVmdFrame,
  loadModel,
  type Model,
  Quat,
  readVmd,
  Vec3,
  VMD_FRAME_RATE,
  type VmdBoneTrack,
  type VmdMotion,
  VmdSampler,
} from 'tumblebone';
import { UsageError } from '../errors.js';

/** ../shared/data/mmd/gene/ from the repository's root; this module runs from bench/dist/mmd/. */
const FOLDER = fileURLToPath(new URL('../../../../shared/data/mmd/gene/', import.meta.url));
/** All that move bones. */
const MOTIONS = ['stand', '02_laugh', '22_apology', '26_mortifying', '33_angry'];
/** In which one motion gives way to the next. */
const GAP_FRAMES = 15;
const ROOT_BONE = '全ての親';

export interface Clip {
  readonly name: string;
  readonly frames: number;
}

export async function loadGene(): Promise<Model> {
  if (!existsSync(FOLDER)) throw new UsageError(`The mmd scene needs Gene and its motions in ${FOLDER}`);
  return loadModel(`${FOLDER}Gene.pmx`);
}

function joinTracks(name: string, parts: VmdBoneTrack[]): VmdBoneTrack {
  return {
    name,
    frames: Uint32Array.from(parts.flatMap(({ frames }) => [...frames])),
    translations: Float32Array.from(parts.flatMap(({ translations }) => [...translations])),
    rotations: Float32Array.from(parts.flatMap(({ rotations }) => [...rotations])),
    curves: Uint8Array.from(parts.flatMap(({ curves = [] }) => [...curves])),
  };
}

/** The bones' keys of Gene's motions, end to end. */
export function gestures(repeats = 1): VmdMotion {
  const motions = MOTIONS.map((name) => readVmd(readFileSync(`${FOLDER}${name}.vmd`)));
  const parts = new Map<string, VmdBoneTrack[]>();
  let start = 0;
  for (const motion of Array.from({ length: repeats }, () => motions).flat()) {
    for (const track of motion.bones) {
      const shifted = { ...track, frames: track.frames.map((frame) => start + frame) };
      parts.set(track.name, [...(parts.get(track.name) ?? []), shifted]);
    }
    start += lastVmdFrame(motion) + GAP_FRAMES;
  }
  const bones = [...parts].map(([name, tracks]) => joinTracks(name, tracks));
  return { model: motions[0].model, bones, morphs: [], properties: [] };
}

/** Gene's own motions are gentle. Here the whole figure also hops 17 cm, leans 20°, and spins at up to 6 rad/s. */
export function whirling(motion: VmdMotion): VmdMotion {
  const frames = Uint32Array.from({ length: lastVmdFrame(motion) + 1 }, (_, frame) => frame);
  const [translations, rotations] = [new Float32Array(3 * frames.length), new Float32Array(4 * frames.length)];
  for (const frame of frames) {
    const wave = (rate: number): number => (1 - Math.cos((rate * frame) / VMD_FRAME_RATE)) / 2;
    translations[3 * frame + 1] = 2 * wave(10);
    const turn = Quat.fromAxisAngle(Vec3.Y, 8 * wave(1.5)).multiply(Quat.fromAxisAngle(Vec3.X, 0.35 * wave(4)));
    rotations.set(turn.toArray(), 4 * frame);
  }
  const others = motion.bones.filter(({ name }) => name !== ROOT_BONE);
  return { ...motion, bones: [...others, { name: ROOT_BONE, frames, translations, rotations }] };
}

export function addClip(model: Model, name: string, motion: VmdMotion): Clip {
  model.getAnimations().register(name, VmdSampler.INSTANCE, motion);
  return { name, frames: lastVmdFrame(motion) + 1 };
}
