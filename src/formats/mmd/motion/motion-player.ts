import { keyAt } from '../../../animation/key-table';
import { ROTATION, TRS_SIZE } from '../../../base/math/matrix';
import { Fraction, normalizeQuaternion, slerp } from '../../../base/math/slerp';
import { copyTrs, IDENTITY_TRS, multiplyTrs } from '../../../base/math/trs';
import type { Playhead } from '../../../model/animation-library';
import type { PoseBuffer } from '../../../model/pose-buffer';
import type { Skeleton } from '../../../model/skeleton';
import { isConstant } from '../../../runtime/keys/curves';
import { easeAlong } from './bezier';
import type { BoundMotion } from './bind-motion';
import { VMD_FRAME_RATE, type VmdBoneTrack } from './vmd';
import { CURVE_BYTES } from './vmd-layout';

/** A time that was worked out as frame / 30 may come back a hair short of its frame, and miss a switch there. */
const FRAME_SNAP = 1e-6;

/** In frames, to suit the keys. */
const now: Playhead = { seconds: 0.5 };
const elapsed = new Fraction();
const eased = new Fraction();
const movement = IDENTITY_TRS.slice();
const nextRotation = new Float64Array(4);

/** The key at or before now. It sets `elapsed`, which is 0 if that key is simply held. */
function locate(frames: ArrayLike<number>): number {
  const key = keyAt(frames, now);
  const isHeld = key === frames.length - 1 || now.seconds <= frames[key];
  elapsed.value = isHeld ? 0 : (now.seconds - frames[key]) / (frames[key + 1] - frames[key]);
  return key;
}

function ease({ curves }: VmdBoneTrack, key: number, channel: number): void {
  eased.value = elapsed.value;
  if (curves !== undefined) easeAlong(curves, CURVE_BYTES * key + 4 * channel, eased);
}

function loadRotation({ rotations }: VmdBoneTrack, key: number, out: Float64Array, at: number): void {
  for (let i = 0; i < 4; i++) out[at + i] = i < 2 ? 0 - rotations[4 * key + i] : rotations[4 * key + i];
  normalizeQuaternion(out, at);
}

function isStill({ translations, rotations, physicsOff }: VmdBoneTrack): boolean {
  return isConstant(translations, 3) && isConstant(rotations, 4) && isConstant(physicsOff ?? [], 1);
}

/** Plays a motion on the model that it is bound to. It reads the keys where they lie, and allocates nothing. */
export class MotionPlayer {
  readonly #moving: BoundMotion['bones'];
  /** MMD saves a key for every bone, though most never move. Their transforms are worked out once. */
  readonly #still: { readonly bones: Int32Array; readonly transforms: Float64Array; readonly physicsOff: Uint8Array };
  readonly #factors: Float64Array;

  constructor(
    private readonly bound: BoundMotion,
    private readonly skeleton: Skeleton,
    factors: readonly number[],
  ) {
    this.#factors = Float64Array.from(factors);
    const stillness = bound.bones.map(({ track }) => isStill(track));
    const still = bound.bones.filter((_, i) => stillness[i]);
    this.#moving = bound.bones.filter((_, i) => !stillness[i]);
    this.#still = {
      bones: Int32Array.from(still, ({ bone }) => bone.index),
      transforms: new Float64Array(still.length * TRS_SIZE),
      physicsOff: Uint8Array.from(still, ({ track }) => track.physicsOff?.[0] ?? 0),
    };
    elapsed.value = 0;
    for (const [i, { bone, track }] of still.entries()) {
      this.#pose(bone.index, track, 0, this.#still.transforms, i * TRS_SIZE);
    }
  }

  sample({ seconds }: Playhead, { local, morphWeights, physicsSwitches, ikSwitches }: PoseBuffer): void {
    const frame = seconds * VMD_FRAME_RATE;
    now.seconds = Math.abs(frame - Math.round(frame)) < FRAME_SNAP ? Math.round(frame) : frame;

    const still = this.#still;
    for (let i = 0; i < still.bones.length; i++) {
      copyTrs(local, still.bones[i] * TRS_SIZE, still.transforms, i * TRS_SIZE);
      physicsSwitches.set(still.bones[i], still.physicsOff[i] === 0);
    }
    for (let i = 0; i < this.#moving.length; i++) {
      const { bone, track } = this.#moving[i];
      const key = locate(track.frames);
      this.#pose(bone.index, track, key, local, bone.index * TRS_SIZE);
      physicsSwitches.set(bone.index, !track.physicsOff?.[key]);
    }

    const { morphs, switches } = this.bound;
    for (let i = 0; i < morphs.length; i++) {
      const { frames, weights } = morphs[i].track;
      const key = locate(frames);
      const change = elapsed.value === 0 ? 0 : elapsed.value * (weights[key + 1] - weights[key]);
      morphWeights[morphs[i].morph] = weights[key] + change;
    }
    for (let i = 0; i < switches.length; i++) {
      ikSwitches.set(switches[i].chain, switches[i].states[keyAt(switches[i].frames, now)]);
    }
  }

  /** A curve belongs to the key that it leads to. */
  #pose(bone: number, track: VmdBoneTrack, key: number, out: Float64Array, at: number): void {
    const { translations } = track;
    for (let axis = 0; axis < 3; axis++) {
      let value = translations[3 * key + axis];
      if (elapsed.value > 0 && translations[3 * key + 3 + axis] !== value) {
        ease(track, key + 1, axis);
        value += eased.value * (translations[3 * key + 3 + axis] - value);
      }
      movement[axis] = value * this.#factors[axis];
    }
    loadRotation(track, key, movement, ROTATION);
    if (elapsed.value > 0) {
      loadRotation(track, key + 1, nextRotation, 0);
      ease(track, key + 1, 3);
      slerp(movement, ROTATION, nextRotation, 0, eased, movement, ROTATION);
    }
    copyTrs(out, at, this.skeleton.restPose, bone * TRS_SIZE);
    multiplyTrs(out, at, movement, 0);
  }
}
