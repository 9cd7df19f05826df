/** Plays a clip through, and keeps what moves. */
import { TumbleboneError } from '../../base/errors';
import { quote } from '../../base/text';
import type { MorphTarget } from '../../model/meshes/morph-target';
import { evenTimes } from '../../runtime/keys/curves';
import { keyPoses } from '../../runtime/keys/pose-keys';
import { type Framing, followFigure, longestSide, MODEL_AXES } from '../framing';
import type { Playback } from '../playback';
import type { PreviewScenery } from '../preview';
import type { ShowTake, ShowTrack } from './show';

const MAX_SECONDS = 1200;

/** The camera's path needs few of the frames, and few of the figure's vertices. */
const FRAMES_PER_FOCUS = 5;
const FOCUS_VERTICES = 1000;

/** How much more than the figure the camera holds, so that a short fall leaves it still. */
const LEEWAY = 1.2;

function recordTracks(playback: Playback, times: Float32Array, morphs: readonly MorphTarget[]): ShowTrack[] {
  const { layout } = playback.poseAt(0);
  const morphTracks: ShowTrack[] = [];
  let frame = 0;
  const { channels } = keyPoses(layout, times, (seconds) => {
    const pose = playback.poseAt(seconds);
    for (const [target, { morph, addedWeight }] of morphs.entries()) {
      const offset = pose.morphWeights[morph] - layout.defaultWeights[morph] + (addedWeight?.(pose.morphWeights) ?? 0);
      if (offset === 0) continue;
      morphTracks[target] ??= { path: 'morph', target, times, values: new Float32Array(times.length) };
      morphTracks[target].values[frame] = offset;
    }
    frame++;
    return pose;
  });
  const boneTracks = channels.map(({ bone, path, times, values }) => ({ path, target: bone, times, values }));
  return [...boneTracks, ...Object.values(morphTracks)];
}

export function recordTake(
  playback: Playback,
  framing: Framing,
  morphs: readonly MorphTarget[],
  { positions, triangles, groundLevel: ground }: PreviewScenery,
): ShowTake {
  const { title: name, duration } = playback;
  if (duration > MAX_SECONDS)
    throw new TumbleboneError(
      'LIMIT_EXCEEDED',
      `The clip ${quote(name)} is longer than a page's limit of ${MAX_SECONDS} seconds`,
    );
  const frames = evenTimes(duration);
  const times = frames.filter((_, frame) => frame % FRAMES_PER_FOCUS === 0 || frame === frames.length - 1);
  const outlines = Array.from(times, (seconds) =>
    framing.outline(playback.poseAt(seconds), MODEL_AXES, FOCUS_VERTICES),
  );
  const room = LEEWAY * Math.max(framing.size / 2, ...outlines.map(longestSide));
  const focus = { times, values: Float32Array.from(followFigure(outlines, room).flat()) };
  return {
    name,
    duration,
    ground,
    scenery: { positions, triangles },
    room,
    focus,
    tracks: recordTracks(playback, frames, morphs),
  };
}
