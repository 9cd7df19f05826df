/** Plays a clip through, and keeps what moves. */
import { range } from '../../base/lists';
import { ROTATION, SCALE, TRANSLATION, TRS_SIZE } from '../../base/matrix';
import type { MorphTarget } from '../../model/morph-target';
import type { Playback } from '../playback';
import { followFigure, longestSide, MODEL_AXES, type Stage } from '../stage';
import { MAX_SHOW_BYTES, tooLarge } from './pack-show';
import type { ShowTake, ShowTrack } from './show';

export const FRAMES_PER_SECOND = 30;

/** The camera's path needs few keys, and few of the figure's vertices. */
const FOCUS_KEYS_PER_SECOND = 6;
const FOCUS_VERTICES = 1000;

/** How much more than the figure the camera holds, so that a short fall leaves it still. */
const LEEWAY = 1.25;

const BONE_PATHS = [
  { path: 'position', offset: TRANSLATION, size: 3 },
  { path: 'quaternion', offset: ROTATION, size: 4 },
  { path: 'scale', offset: SCALE, size: 3 },
] as const;

function evenTimes(duration: number, perSecond: number): number[] {
  // Lengths are in single precision, and a hair too much must not put the steps off the clip's own keys.
  const steps = duration === 0 ? 0 : Math.max(1, Math.ceil(duration * perSecond - 1e-3));
  return range(steps + 1).map((step) => (step === 0 ? 0 : (duration * step) / steps));
}

/** Some columns of a table of frames: one key if they never change, and none if they stay at rest. */
function keysOf(frames: Float32Array, rest: Float32Array, column: number, size: number): Float32Array | null {
  const values = new Float32Array((size * frames.length) / rest.length);
  for (let to = 0, from = column; to < values.length; from += rest.length)
    for (let i = 0; i < size; i++) values[to++] = frames[from + i];
  if (values.some((value, i) => value !== values[i % size])) return values;
  const key = values.slice(0, size);
  return key.some((value, i) => value !== rest[column + i]) ? key : null;
}

function recordTracks(playback: Playback, morphs: readonly MorphTarget[]): ShowTrack[] {
  const { skeleton, layout } = playback.poseAt(0);
  const firstMorph = skeleton.restPose.length;
  const rest = new Float32Array(firstMorph + morphs.length);
  rest.set(skeleton.restPose);
  if (playback.duration * FRAMES_PER_SECOND * Math.max(rest.byteLength, 1024) > MAX_SHOW_BYTES) throw tooLarge();

  const times = evenTimes(playback.duration, FRAMES_PER_SECOND);
  const frames = new Float32Array(times.length * rest.length);
  for (const [frame, seconds] of times.entries()) {
    const { local, morphWeights } = playback.poseAt(seconds);
    const offsets = morphs.map(
      ({ morph, addedWeight }) => morphWeights[morph] - layout.defaultWeights[morph] + (addedWeight?.(morphWeights) ?? 0),
    );
    frames.set(local, frame * rest.length);
    frames.set(offsets, frame * rest.length + firstMorph);
  }

  const track = (path: ShowTrack['path'], target: number, column: number, size: number): ShowTrack[] => {
    const values = keysOf(frames, rest, column, size);
    return values === null ? [] : [{ path, target, values }];
  };
  return [
    ...skeleton.bones.flatMap(({ index }) =>
      BONE_PATHS.flatMap(({ path, offset, size }) => track(path, index, index * TRS_SIZE + offset, size)),
    ),
    ...morphs.flatMap((_, id) => track('morph', id, firstMorph + id, 1)),
  ];
}

export function recordTake(playback: Playback, stage: Stage, morphs: readonly MorphTarget[], ground: number): ShowTake {
  const { title: name, duration } = playback;
  const tracks = recordTracks(playback, morphs);
  const outlines = evenTimes(duration, FOCUS_KEYS_PER_SECOND).map((seconds) =>
    stage.outline(playback.poseAt(seconds), MODEL_AXES, FOCUS_VERTICES),
  );
  const room = LEEWAY * outlines.reduce((most, outline) => Math.max(most, longestSide(outline)), stage.size / 2);
  return { name, duration, ground, room, focus: Float32Array.from(followFigure(outlines, room).flat()), tracks };
}
