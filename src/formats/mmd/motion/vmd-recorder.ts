import { checkBoolean, checkInstance, checkInteger, checkList, invalidArgument } from '../../../base/checks';
import { ROTATION, TRS_SIZE } from '../../../base/matrix';
import { copyTrs, IDENTITY_TRS, relateTrs } from '../../../base/trs';
import { KeyPose } from '../../../ik/key-pose';
import { Model } from '../../../model/model';
import { PoseBuffer } from '../../../model/pose-buffer';
import type { Bone } from '../../../model/skeleton';
import { Cast } from './cast';
import type { VmdBoneTrack } from './vmd';

/** Two hours, at 30 frames a second, would be 216,000. */
const MAX_FRAMES = 2 ** 24;

const movement = IDENTITY_TRS.slice();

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
    const cast = Cast.of(model.poseLayout);
    const wanted = [...new Set(checkList(bones, 'bones').map((bone) => skeleton.resolve(bone)))];
    const survives = (bone: Bone): boolean => cast.bones.survives(cast.nameOf(bone), bone);
    const frames = new Uint32Array(checkInteger(frameCount, 'frameCount', 1, MAX_FRAMES)).map((_, frame) => frame);
    this.unnameable = wanted.filter((bone) => !survives(bone));
    this.#bones = wanted.filter(survives);
    this.#tracks = this.#bones.map((bone) => ({
      name: cast.nameOf(bone),
      frames,
      translations: new Float32Array(3 * frameCount),
      rotations: new Float32Array(4 * frameCount).map((_, i) => Number(i % 4 === 3)),
    }));
    this.#keyPose = new KeyPose(model.poseLayout);
    this.#factors = cast.space.factors;
  }

  /** What bone morphs and append bones added is taken out, since a player adds it again. What IK did stays in. */
  record(frame: number, pose: PoseBuffer): void {
    checkInteger(frame, 'frame', 0, this.frameCount - 1);
    if (checkInstance<PoseBuffer>(pose, 'pose', PoseBuffer).layout !== this.model.poseLayout)
      throw invalidArgument('pose', "one of the recorder's model", pose);
    const { local, skeleton } = this.#keyPose.of(pose);
    for (let i = 0; i < this.#bones.length; i++) {
      const { translations, rotations } = this.#tracks[i];
      const at = this.#bones[i].index * TRS_SIZE;
      copyTrs(movement, 0, local, at);
      relateTrs(movement, 0, skeleton.restPose, at);
      for (let axis = 0; axis < 3; axis++) translations[3 * frame + axis] = movement[axis] / this.#factors[axis];
      for (let k = 0; k < 4; k++)
        rotations[4 * frame + k] = k < 2 ? 0 - movement[ROTATION + k] : movement[ROTATION + k];
    }
  }

  /** For a motion's `bones`. They share the recorder's arrays, so record nothing more once they are in use. */
  tracks(physicsOff = false): VmdBoneTrack[] {
    const switches = new Uint8Array(this.frameCount).fill(Number(checkBoolean(physicsOff, 'physicsOff')));
    return this.#tracks.map((track) => ({ ...track, physicsOff: switches }));
  }
}
