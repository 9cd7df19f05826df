import { readRotation, rotateToward } from '../../base/math/in-place-rotations';
import { add, copy, load, mix, readPoint, store, transformPoint } from '../../base/math/in-place-vectors';
import { MATRIX_SIZE, ROTATION, TRANSLATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat, type QuatLike } from '../../base/math/quat';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import type { BoneReference } from '../../model/bone-reference';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { PoseEntity } from '../entity';
import type { IkContext } from '../ik-context';
import { fromEuler, toEuler } from '../math/euler';

/** Changes the pose after the animation. It holds no state of its own, so one can serve many instances. */
export interface PoseModifier {
  apply(pose: ModifierPose): void;
}

export type PoseModifierLike = PoseModifier | PoseModifier['apply'];

/** After a longer gap, what a spring remembers says nothing about the present. */
const MAX_TICK_SECONDS = 0.5;
const NEVER = -2;

const rotation = new Quat();
const given = new Quat();
const vector = new Vec3();
const other = new Vec3();
const rest = new Vec3();
const zero = new Vec3();

/** One instance's pose as one modifier sees it. Its writes are scaled by its weight, and confined by its mask. */
export class ModifierPose {
  readonly skeleton: Skeleton;
  /** @internal For each bone, whether it may be written; null for all. */
  mask: Uint8Array | null = null;
  /** From 0 to 1. */
  readonly weight: number = 1;
  readonly #states = new Map<object, unknown>();
  #lastTick = NEVER;
  #isContinuous = false;

  /** @internal */
  constructor(
    /** @internal */
    readonly context: IkContext,
    /** The name under which the modifier was added. */
    readonly id: string,
  ) {
    this.skeleton = context.pose.skeleton;
  }

  get entity(): PoseEntity {
    return this.context.entity;
  }

  /** The sum of the instance's ticks since it first had a modifier or dynamics. */
  get seconds(): number {
    return this.context.seconds;
  }

  get deltaSeconds(): number {
    return this.context.deltaSeconds;
  }

  /** False in the first tick, after a skipped one, and after one of over half a second: when springs should snap. */
  get isContinuous(): boolean {
    return this.#isContinuous;
  }

  /** What this modifier keeps for this instance, made at the first call. A `key` tells several apart. */
  state<State>(create: (pose: ModifierPose) => State, key: object = this): State {
    const known = this.#states.get(key);
    if (known !== undefined) return known as State;
    const state = create(this);
    this.#states.set(key, state);
    return state;
  }

  canWrite(bone: BoneReference): boolean {
    return this.mask === null || this.mask[this.skeleton.resolve(bone).index] === 1;
  }

  /** Relative to the parent bone. */
  rotation(bone: BoneReference, out = new Quat()): Quat {
    return Quat.fromArray(this.context.pose.local, this.skeleton.resolve(bone).index * TRS_SIZE + ROTATION, out);
  }

  setRotation(bone: BoneReference, value: QuatLike): void {
    this.writeRotation(this.skeleton.resolve(bone), readRotation(value, 'rotation', given));
  }

  /** Relative to the parent bone. */
  translation(bone: BoneReference, out = new Vec3()): Vec3 {
    return load(this.context.pose.local, this.skeleton.resolve(bone).index * TRS_SIZE + TRANSLATION, out);
  }

  setTranslation(reference: BoneReference, value: Vec3Like): void {
    const bone = this.skeleton.resolve(reference);
    mix(this.translation(bone, vector), readPoint(value, 'translation', other), this, vector);
    if (this.canWrite(bone)) store(vector, this.context.pose.local, this.context.edits.edit(bone) + TRANSLATION);
  }

  /** The default pose's Euler angles (Rz·Ry·Rx). */
  restAngles(bone: BoneReference, out = new Vec3()): Vec3 {
    const at = this.skeleton.resolve(bone).index * TRS_SIZE + ROTATION;
    return toEuler(Quat.fromArray(this.skeleton.restPose, at, rotation), zero, out);
  }

  /** The bone's Euler angles (Rz·Ry·Rx), as near to the default pose's as they can be written. */
  angles(bone: BoneReference, out = new Vec3()): Vec3 {
    this.restAngles(bone, rest);
    return toEuler(this.rotation(bone, rotation), rest, out);
  }

  setAngles(bone: BoneReference, angles: Vec3Like): void {
    this.writeRotation(this.skeleton.resolve(bone), fromEuler(readPoint(angles, 'angles', vector), given));
  }

  /** The weight scales the angles themselves, so they may exceed half a turn. */
  addAngles(reference: BoneReference, angles: Vec3Like): void {
    const bone = this.skeleton.resolve(reference);
    mix(zero, readPoint(angles, 'angles', other), this, other);
    fromEuler(add(this.angles(bone, vector), other, vector), given);
    if (this.canWrite(bone)) given.writeTo(this.context.pose.local, this.context.edits.edit(bone) + ROTATION);
  }

  /** In model space, with every change so far. */
  position(bone: BoneReference, out = new Vec3()): Vec3 {
    return load(
      this.context.pose.world,
      this.context.edits.ensureWorld(this.skeleton.resolve(bone)) + MATRIX_SIZE - 4,
      out,
    );
  }

  /** A point that is given on the bone's own axes, in model space. */
  pointOnBone(bone: BoneReference, offset: Vec3Like, out = new Vec3()): Vec3 {
    const at = this.context.edits.ensureWorld(this.skeleton.resolve(bone));
    return copy(transformPoint(this.context.pose.world, at, readPoint(offset, 'offset', vector)), out);
  }

  /** @internal */
  writeRotation(bone: Bone, value: Quat): void {
    if (!this.canWrite(bone)) return;
    const { local } = this.context.pose;
    const at = this.context.edits.edit(bone) + ROTATION;
    (this.weight === 1 ? value : rotateToward(Quat.fromArray(local, at, rotation), value, this)).writeTo(local, at);
  }

  /** @internal Call it in each tick in which the modifier runs. */
  enter(): this {
    const { tick, deltaSeconds } = this.context;
    this.#isContinuous = this.#lastTick === tick - 1 && deltaSeconds <= MAX_TICK_SECONDS;
    this.#lastTick = tick;
    return this;
  }

  /** @internal */
  resetState(): void {
    this.#states.clear();
    this.#lastTick = NEVER;
  }
}
