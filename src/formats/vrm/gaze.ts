/** Turns a direction of gaze into a VRM's eye bones or its look expressions, through its range maps. */
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Model } from '../../model/model';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { GltfJson } from '../gltf/json';
import { fieldsOf, numberOr } from '../gltf/loose';
import { BoneRotator } from './bone-rotator';
import { vrmExtensions } from './extensions';
import type { HumanoidRig } from './humanoid-rig';

const FORWARD = new Vec3(0, 0, 1);

/** Linear up to an angle, and level beyond it. */
class RangeMap {
  constructor(
    private readonly greatestAngle: number,
    private readonly greatestOutput: number,
  ) {}

  /** 0 for an angle to the other side. */
  of(angle: number): number {
    return Math.min(1, Math.max(0, angle) / this.greatestAngle) * this.greatestOutput;
  }
}

interface LookAt {
  readonly turnsBones: boolean;
  readonly inner: RangeMap;
  readonly outer: RangeMap;
  readonly down: RangeMap;
  readonly up: RangeMap;
}

function readLookAt(json: GltfJson | null): LookAt {
  const { vrm0, avatar } = vrmExtensions(json);
  const settings = fieldsOf(avatar.lookAt ?? vrm0.firstPerson);
  const turnsBones = settings.type !== 'expression' && settings.lookAtTypeName !== 'BlendShape';
  const [inner, outer, down, up] = ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp'].map((name) => {
    const { inputMaxValue, outputScale, xRange, yRange } = fieldsOf(
      settings[`rangeMap${name}`] ?? settings[`lookAt${name}`],
    );
    const output = turnsBones ? numberOr(outputScale ?? yRange, 10) * DEGREE : numberOr(outputScale ?? yRange, 1);
    return new RangeMap(Math.max(0.001, numberOr(inputMaxValue ?? xRange, 90)) * DEGREE, output);
  });
  return { turnsBones, inner, outer, down, up };
}

const direction = new Vec3();
const turn = new Quat();
const tilt = new Quat();

export class Gaze {
  readonly #lookAt: LookAt;
  readonly #facing: Quat;
  readonly #eyes: { readonly rotator: BoneRotator; readonly leftward: RangeMap; readonly rightward: RangeMap }[];
  /** The morphs that look left, right, down and up; -1 for one that the model lacks. */
  readonly #morphs: number[];

  constructor(model: Model, rig: HumanoidRig, json: GltfJson | null) {
    this.#lookAt = readLookAt(json);
    this.#facing = rig.facing;
    const { inner, outer } = this.#lookAt;
    this.#eyes = [
      { bone: rig.bones.get('leftEye'), leftward: outer, rightward: inner },
      { bone: rig.bones.get('rightEye'), leftward: inner, rightward: outer },
    ].flatMap(({ bone, ...maps }) => (bone === undefined ? [] : { rotator: new BoneRotator(bone, rig.rest), ...maps }));
    this.#morphs = ['lookLeft', 'lookRight', 'lookDown', 'lookUp'].map((name) => model.morph(name)?.index ?? -1);
  }

  /** The rotation is from looking straight ahead, along +Z. */
  apply(rotation: Quat, pose: PoseBuffer): void {
    const { x, y, z } = rotation.rotate(FORWARD, direction);
    const yaw = Math.atan2(x, z);
    const pitch = Math.atan2(-y, Math.sqrt(x * x + z * z));
    const { turnsBones, outer, down, up } = this.#lookAt;
    if (!turnsBones) {
      this.#setMorph(pose, 0, outer.of(yaw));
      this.#setMorph(pose, 1, outer.of(-yaw));
      this.#setMorph(pose, 2, down.of(pitch));
      this.#setMorph(pose, 3, up.of(-pitch));
      return;
    }
    const halfPitch = (down.of(pitch) - up.of(-pitch)) / 2;
    for (const { rotator, leftward, rightward } of this.#eyes) {
      const halfYaw = (leftward.of(yaw) - rightward.of(-yaw)) / 2;
      turn.set(0, Math.sin(halfYaw), 0, Math.cos(halfYaw));
      turn.multiply(tilt.set(Math.sin(halfPitch), 0, 0, Math.cos(halfPitch)), turn);
      rotator.write(this.#facing.multiply(turn, turn).multiply(this.#facing.invert(tilt), turn), pose);
    }
  }

  #setMorph({ morphWeights }: PoseBuffer, which: number, weight: number): void {
    if (this.#morphs[which] >= 0) morphWeights[this.#morphs[which]] = Math.min(1, weight);
  }
}
