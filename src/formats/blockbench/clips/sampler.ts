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
let modelRotations = new Float64Array();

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

/** In one pass, since a walk up from each such bone would take the square of a deep hierarchy. */
function cancelParentRotations(globalBones: ReadonlySet<number>, { local, skeleton }: PoseBuffer): void {
  if (modelRotations.length < 4 * skeleton.bones.length) modelRotations = new Float64Array(4 * skeleton.bones.length);
  for (let bone = 0; bone < skeleton.bones.length; bone++) {
    const { parent } = skeleton.bones[bone];
    const at = bone * TRS_SIZE + ROTATION;
    const own = Quat.fromArray(local, at, turn);
    const above =
      parent === null ? otherTurn.set(0, 0, 0, 1) : Quat.fromArray(modelRotations, 4 * parent.index, otherTurn);
    if (globalBones.has(bone)) above.invert(above).multiply(own, above).writeTo(local, at);
    else above.multiply(own, own);
    own.writeTo(modelRotations, 4 * bone);
  }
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
    if (globalBones.size > 0) cancelParentRotations(globalBones, pose);
  },
};
