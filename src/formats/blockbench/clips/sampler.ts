import { ROTATION, SCALE, TRS_SIZE } from '../../../base/math/matrix';
import { Quat } from '../../../base/math/quat';
import type { AnimationSampler } from '../../../model/animation-library';
import type { PoseBuffer } from '../../../model/pose-buffer';
import { eulerRotation, METRES_PER_PIXEL } from '../axes';
import { MAX_MAGNITUDE } from '../fields';
import type { BlockbenchAnimation } from './animation';
import { readTrack, type Track, TrackSample } from './track';

const reading = new TrackSample();
const blend = { weight: 1 };
const turn = new Quat();
const otherTurn = new Quat();

/** Rotation keys add to the bone's own angles, before these become a rotation. */
function toRotation({ rest, signs }: Track, degrees: Float64Array, out: Quat): Quat {
  for (let axis = 0; axis < 3; axis++) degrees[axis] = rest[axis] + blend.weight * signs[axis] * degrees[axis];
  return eulerRotation(degrees, out);
}

function write(track: Track, at: number, { local, skeleton }: PoseBuffer): void {
  const { from, to, t } = reading;
  if (track.slerps && t !== 0) {
    toRotation(track, from, turn)
      .slerp(toRotation(track, to, otherTurn), t, turn)
      .writeTo(local, at + ROTATION);
    return;
  }
  for (let axis = 0; axis < 3; axis++) from[axis] += t * (to[axis] - from[axis]);
  if (track.channel === 'rotation') {
    toRotation(track, from, turn).writeTo(local, at + ROTATION);
    return;
  }
  for (let axis = 0; axis < 3; axis++) {
    if (track.channel === 'scale') {
      local[at + SCALE + axis] = 1 + blend.weight * (from[axis] - 1);
    } else {
      local[at + axis] =
        skeleton.restPose[at + axis] + blend.weight * track.signs[axis] * from[axis] * METRES_PER_PIXEL;
    }
  }
}

function cancelParentRotations(bone: number, { local, skeleton }: PoseBuffer): void {
  turn.set(0, 0, 0, 1);
  for (let parent = skeleton.bones[bone].parent; parent !== null; parent = parent.parent) {
    Quat.fromArray(local, parent.index * TRS_SIZE + ROTATION, otherTurn).multiply(turn, turn);
  }
  const at = bone * TRS_SIZE + ROTATION;
  turn
    .invert(turn)
    .multiply(Quat.fromArray(local, at, otherTurn), turn)
    .writeTo(local, at);
}

function followClock({ program: { machine, clock }, loop, duration }: BlockbenchAnimation): void {
  if (clock === null || !clock.inputs.some(isSet)) return;
  clock.run(machine);
  const time = Math.abs(machine.a) <= MAX_MAGNITUDE ? machine.a : 0;
  machine.animTime.value = loop === 'loop' && duration > 0 ? time - duration * Math.floor(time / duration) : time;
}

function isSet(variable: { readonly isSet: boolean }): boolean {
  return variable.isSet;
}

export const BlockbenchSampler: AnimationSampler<BlockbenchAnimation> = {
  duration: (animation) => animation.duration,

  sample(animation, seconds, pose, namespace) {
    const { machine, scripts, weight, tracks, globalBones } = animation.program;
    machine.animTime.value = seconds;
    machine.begin(namespace);
    followClock(animation);
    for (const script of scripts) if (script.time <= machine.animTime.value) script.run(machine);
    machine.a = 1;
    weight?.(machine);
    blend.weight = Math.abs(machine.a) <= MAX_MAGNITUDE ? machine.a : 1;
    for (const track of tracks) {
      readTrack(track, machine, reading);
      if (track.bone !== null) write(track, track.bone * TRS_SIZE, pose);
    }
    for (const bone of globalBones) cancelParentRotations(bone, pose);
  },
};
