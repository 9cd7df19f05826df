import { checkBoolean, checkInstance, checkInteger, checkList, invalidArgument } from '../../../base/checks';
import { TumbleboneError } from '../../../base/errors';
import { ROTATION, TRS_SIZE } from '../../../base/math/matrix';
import { copyTrs, IDENTITY_TRS, relateTrs } from '../../../base/math/trs';
import { KeyPose } from '../../../ik/dynamics/key-pose';
import { Model } from '../../../model/model';
import { PoseBuffer } from '../../../model/pose-buffer';
import type { Bone } from '../../../model/skeleton';
import { MotionTarget } from './motion-target';
import type { VmdBoneTrack } from './vmd';

/** Two hours, at 30 frames a second, would be 216,000. */
const MAX_FRAMES = 2 ** 24;
/** A file of this many is nearly as large as any that is read. */
const MAX_KEYS = 9_000_000;

const movement = IDENTITY_TRS.slice();

/** @internal Sets one key to a bone's movement from its default pose, in MMD's units and axes. */
export function writeMovement(
  { local, skeleton }: PoseBuffer,
  { index }: Bone,
  factors: readonly number[],
  { translations, rotations }: Pick<VmdBoneTrack, 'translations' | 'rotations'>,
  key: number,
): void {
  copyTrs(movement, 0, local, index * TRS_SIZE);
  relateTrs(movement, 0, skeleton.restPose, index * TRS_SIZE);
  for (let axis = 0; axis < 3; axis++) translations[3 * key + axis] = movement[axis] / factors[axis];
  for (let i = 0; i < 4; i++) rotations[4 * key + i] = i < 2 ? 0 - movement[ROTATION + i] : movement[ROTATION + i];
}

/** Turns poses, as an instance shows them, into VMD keys: one for each of some bones in each frame. */
export class VmdRecorder {
  /** The bones that a VMD cannot name: in 15 bytes of Shift-JIS, their keys would find another bone or none. */
  readonly unnameable: readonly Bone[];
  readonly #bones: readonly Bone[];
  readonly #tracks: readonly VmdBoneTrack[];
  readonly #keyPose: KeyPose;
  readonly #factors: readonly number[];

  /** The frames run from 0. The bones that are `unnameable` are left out. */
  constructor(
    private readonly model: Model,
    bones: readonly (Bone | string)[],
    private readonly frameCount: number,
  ) {
    const skeleton = checkInstance<Model>(model, 'model', Model).getSkeleton();
    const target = MotionTarget.of(model.poseLayout);
    const wanted = [...new Set(checkList(bones, 'bones').map((bone) => skeleton.resolve(bone)))];
    const roundTrips = (bone: Bone): boolean => target.bones.roundTrips(target.nameOf(bone), bone);
    if (checkInteger(frameCount, 'frameCount', 1, MAX_FRAMES) * wanted.length > MAX_KEYS) {
      const problem = `${wanted.length} bones in ${frameCount} frames are more than the limit of ${MAX_KEYS} keys`;
      throw new TumbleboneError('LIMIT_EXCEEDED', problem);
    }
    const frames = new Uint32Array(frameCount).map((_, frame) => frame);
    this.unnameable = wanted.filter((bone) => !roundTrips(bone));
    this.#bones = wanted.filter(roundTrips);
    this.#tracks = this.#bones.map((bone) => ({
      name: target.nameOf(bone),
      frames,
      translations: new Float32Array(3 * frameCount),
      rotations: new Float32Array(4 * frameCount).map((_, i) => Number(i % 4 === 3)),
    }));
    this.#keyPose = new KeyPose(model.poseLayout);
    this.#factors = target.space.factors;
  }

  /** What bone morphs and append bones added is taken out, since a player adds it again. What IK did stays in. */
  record(frame: number, pose: PoseBuffer): void {
    checkInteger(frame, 'frame', 0, this.frameCount - 1);
    if (checkInstance<PoseBuffer>(pose, 'pose', PoseBuffer).layout !== this.model.poseLayout) {
      throw invalidArgument('pose', "one of the recorder's model", pose);
    }
    const keys = this.#keyPose.of(pose);
    for (let i = 0; i < this.#bones.length; i++) {
      writeMovement(keys, this.#bones[i], this.#factors, this.#tracks[i], frame);
    }
  }

  /** For a motion's `bones`. They share the recorder's arrays, so record nothing more once they are in use. */
  tracks(physicsOff = false): VmdBoneTrack[] {
    const switches = new Uint8Array(this.frameCount).fill(Number(checkBoolean(physicsOff, 'physicsOff')));
    return this.#tracks.map((track) => ({ ...track, physicsOff: switches }));
  }
}
