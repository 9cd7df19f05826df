import { range } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import type { Playback } from '../playback';
import { jointsOf } from '../stick-figure';

const STEPS = 60;

/** The share of the spacing that goes by the clock alone, so that a pause is still seen. */
const CLOCK_SHARE = 0.3;

/** For each step through the clip, how far its joints have travelled in all. */
function travelOf(playback: Playback): number[] {
  let [before, total]: [Vec3[], number] = [[], 0];
  return range(STEPS + 1).map((step) => {
    const pose = playback.poseAt((playback.duration * step) / STEPS);
    const now = jointsOf(pose.skeleton).map((joint) => pose.worldPosition(joint));
    for (const [i, place] of before.entries()) total += place.distanceTo(now[i]);
    before = now;
    return total;
  });
}

/** Times from a clip's start to its end, closer together where it moves faster: half of a fall is spent lying still. */
export function chooseMoments(playback: Playback, count: number): number[] {
  const { duration } = playback;
  if (duration === 0 || count === 1) return [duration];
  const travel = travelOf(playback);
  const hasMoved = travel[STEPS] > 0 && Number.isFinite(travel[STEPS]);
  const progress = travel.map((far, step) =>
    hasMoved ? (CLOCK_SHARE * step) / STEPS + ((1 - CLOCK_SHARE) * far) / travel[STEPS] : step / STEPS,
  );
  const inner = range(count - 1).map((moment) => {
    const wanted = moment / (count - 1);
    const step = progress.findLastIndex((reached) => reached <= wanted);
    return (duration * (step + (wanted - progress[step]) / (progress[step + 1] - progress[step]))) / STEPS;
  });
  return [...inner, duration];
}
