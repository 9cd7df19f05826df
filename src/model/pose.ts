import { checkBoolean, checkInstance, checkInteger, checkName, checkNumber, checkObject } from '../base/checks';
import { ROTATION, SCALE, TRS_SIZE } from '../base/math/matrix';
import { Quat } from '../base/math/quat';
import { clamp } from '../base/math/scalar';
import { isSameTrs, relateTrs } from '../base/math/trs';
import { Vec3 } from '../base/math/vec3';
import { quote } from '../base/text';
import { ApplyMode, applyToBone, checkApplyMode } from './apply-mode';
import { PoseBuffer } from './pose-buffer';
import { MAX_FRAME } from './pose-layout';
import { type LocalTransform, readLocalTransform } from './skeleton';

export interface PoseBone {
  /** From the bone's default pose, so the identity leaves it there. */
  readonly transform: LocalTransform;
  readonly mode?: ApplyMode;
}

/** A map, or a plain object, by name. */
type ByName<Value> = ReadonlyMap<string, Value> | Readonly<Record<string, Value>>;

function readEach<Given, Read>(
  channels: ByName<Given>,
  kind: string,
  read: (value: Given, name: string) => Read,
): (readonly [string, Read])[] {
  const entries = Symbol.iterator in checkObject(channels, `${kind}s`) ? channels : Object.entries(channels);
  return [...(entries as Iterable<[string, Given]>)].map(([name, value]) => [
    name,
    read(value, `${kind} ${quote(checkName(name, `the name of a ${kind}`))}`),
  ]);
}

function readBone(bone: PoseBone, name: string): { trs: Float64Array; mode: ApplyMode } {
  const { transform, mode = ApplyMode.REPLACE } = checkObject(bone, name);
  return {
    trs: readLocalTransform(checkObject(transform, `the transform of ${name}`), name),
    mode: checkApplyMode(mode),
  };
}

function toTransform(trs: Float64Array): { translation: Vec3; rotation: Quat; scale: Vec3 } {
  return {
    translation: new Vec3(trs[0], trs[1], trs[2]),
    rotation: Quat.fromArray(trs, ROTATION),
    scale: new Vec3(trs[SCALE], trs[SCALE + 1], trs[SCALE + 2]),
  };
}

export class PoseBuilder {
  readonly #morphs = new Map<string, number>();
  readonly #bones = new Map<string, PoseBone>();
  readonly #frames = new Map<string, number>();
  readonly #ikEnabled = new Map<string, boolean>();

  bone(name: string, transform: LocalTransform, mode: ApplyMode = ApplyMode.REPLACE): this {
    const { trs } = readBone({ transform, mode }, `bone ${quote(checkName(name, 'name'))}`);
    this.#bones.set(name, { transform: toTransform(trs), mode });
    return this;
  }

  /** Any finite weight, negative ones too. */
  morphWeight(name: string, weight: number): this {
    this.#morphs.set(checkName(name, 'name'), checkNumber(weight, 'weight'));
    return this;
  }

  /** An activation: the value and the factor are each held within 0 and 1, and multiplied. */
  morph(name: string, value: number, factor = 1): this {
    return this.morphWeight(
      name,
      clamp(checkNumber(value, 'value'), 0, 1) * clamp(checkNumber(factor, 'factor'), 0, 1),
    );
  }

  frame(material: string, frame: number): this {
    this.#frames.set(checkName(material, 'material'), checkInteger(frame, 'frame', 0, MAX_FRAME));
    return this;
  }

  ikEnabled(chain: string, enabled: boolean): this {
    this.#ikEnabled.set(checkName(chain, 'chain'), checkBoolean(enabled, 'enabled'));
    return this;
  }

  build(): Pose {
    return new Pose(this.#morphs, this.#bones, this.#frames, this.#ikEnabled);
  }
}

/** Some channels by name. It is constant and belongs to no model: names that a model lacks are ignored. */
export class Pose {
  static readonly Builder = PoseBuilder;
  static readonly EMPTY = new Pose();

  readonly #morphs;
  readonly #bones;
  readonly #frames;
  readonly #ikEnabled;

  constructor(
    morphs: ByName<number> = {},
    bones: ByName<PoseBone> = {},
    frames: ByName<number> = {},
    ikEnabled: ByName<boolean> = {},
  ) {
    this.#morphs = readEach(morphs, 'morph', (weight, name) => checkNumber(weight, name));
    this.#bones = readEach(bones, 'bone', readBone);
    this.#frames = readEach(frames, 'frame', (frame, name) => checkInteger(frame, name, 0, MAX_FRAME));
    this.#ikEnabled = readEach(ikEnabled, 'chain', checkBoolean);
  }

  /** The channels in which a buffer, such as an instance's skeleton, differs from the default pose. */
  static capture(buffer: PoseBuffer): Pose {
    const { skeleton, layout, local, morphWeights } = checkInstance<PoseBuffer>(buffer, 'buffer', PoseBuffer);
    const bones = new Map<string, PoseBone>();
    for (const { index, name } of skeleton.bones) {
      const at = index * TRS_SIZE;
      if (isSameTrs(local, at, skeleton.restPose, at)) continue;
      const trs = local.slice(at, at + TRS_SIZE);
      relateTrs(trs, 0, skeleton.restPose, at);
      bones.set(name, { transform: toTransform(trs) });
    }
    const changed = layout.morphs.filter(({ index, defaultWeight }) => morphWeights[index] !== defaultWeight);
    const morphs = new Map(changed.map(({ name, index }) => [name, morphWeights[index]]));
    return new Pose(morphs, bones, buffer.frames.toMap(), buffer.ikSwitches.toMap());
  }

  morphs(): Map<string, number> {
    return new Map(this.#morphs);
  }

  bones(): Map<string, { transform: { translation: Vec3; rotation: Quat; scale: Vec3 }; mode: ApplyMode }> {
    return new Map(this.#bones.map(([name, { trs, mode }]) => [name, { transform: toTransform(trs), mode }]));
  }

  frames(): Map<string, number> {
    return new Map(this.#frames);
  }

  ikEnabled(): Map<string, boolean> {
    return new Map(this.#ikEnabled);
  }

  /** Writes these channels, and leaves the others alone. */
  applyTo(buffer: PoseBuffer): void {
    for (const entry of this.#bones) {
      const bone = buffer.skeleton.bone(entry[0]);
      if (bone !== null) applyToBone(buffer, bone.index, entry[1].trs, entry[1].mode);
    }
    for (const entry of this.#morphs) {
      const morph = buffer.layout.morph(entry[0]);
      if (morph !== null) buffer.morphWeights[morph.index] = entry[1];
    }
    for (const entry of this.#frames) buffer.setMaterialFrame(entry[0], entry[1]);
    for (const entry of this.#ikEnabled) buffer.ikSwitches.set(entry[0], entry[1]);
  }
}
