/** A character that has just gone limp, in a world of its own. */
import type { EngineOptions } from '../../../binding/choose-engine';
import { invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { quote } from '../../base/text';
import type { Model } from '../../model/model';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { unknownClip } from '../../model/unknown-clip';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { ProfileRig } from '../../ragdoll/rig/profile-rig';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import { ModelInstance } from '../../runtime/model-instance';
import { depthOf } from '../measure/body-reach';
import { JointStrain } from '../measure/joint-strain';
import { skinHeights } from '../measure/skin-heights';
import type { Start } from '../take';
import type { Figure } from './figure';
import { Recorder } from './recorder';

export interface ReleasedRagdoll {
  readonly pose: SkeletonPose;
  readonly ragdoll: SkeletonRagdoll;
  readonly rig: ProfileRig;
  readonly world: RigidBodyWorld;
  readonly recorder: Recorder;
  readonly strain: JointStrain;
}

/** Lengths of clips are printed to the millisecond. */
const TIME_TOLERANCE = 1e-3;

/** As a share of the height: shapes are rounder than skin, and the ground eases this much overlap out unseen. */
const SHAPE_ALLOWANCE = 0.01;

/** Throws unless the model has such a moment. */
export function startAt(model: Model, name: string | undefined, at: number | undefined): Start {
  if (name === undefined) {
    if (at !== undefined) {
      throw new TumbleboneError('INVALID_ARGUMENT', 'A release time (at) needs a clip to release from');
    }
    return { clip: null, at: 0 };
  }
  const clip = model.getAnimations().get(name);
  if (clip === null) throw unknownClip(name, model.getAnimations());
  const duration = clip.duration();
  if ((at ?? 0) > duration + TIME_TOLERANCE) {
    throw invalidArgument('at', `within the clip ${quote(name)}, from 0 to ${Number(duration.toFixed(3))} seconds`, at);
  }
  // A clip that has reached its very end has stopped, and would have no momentum to keep.
  return { clip: name, at: Math.min(at ?? 0, duration * (1 - 1e-9)) };
}

/** Makes ragdolls of one figure, each standing clear of y = 0 in a world that has nothing else. */
export class Releaser {
  /** For each clip, that of the last time in it. */
  readonly #lifts = new Map<string | null, { at: number; lift: number }>();

  constructor(
    private readonly figure: Figure,
    private readonly engine: EngineOptions,
  ) {}

  /** The caller closes its world. */
  release(start: Start): ReleasedRagdoll {
    const known = this.#lifts.get(start.clip);
    if (known?.at === start.at) return this.#release(start, known.lift);
    const unlifted = this.#release(start, 0);
    const lift = this.#liftOf(unlifted);
    this.#lifts.set(start.clip, { at: start.at, lift });
    if (lift === 0) return unlifted;
    unlifted.world.close();
    return this.#release(start, lift);
  }

  #liftOf({ pose, rig }: ReleasedRagdoll): number {
    const { model, profile } = this.figure;
    const shapeDepth = Math.max(...rig.bodies.map(depthOf));
    const skinDepth = -skinHeights(model, pose).lowest * profile.metresPerUnit;
    return Math.max(0, skinDepth, shapeDepth - SHAPE_ALLOWANCE * profile.height);
  }

  #release({ clip, at }: Start, lift: number): ReleasedRagdoll {
    const instance = new ModelInstance(this.figure.model);
    if (clip !== null) {
      instance.getPosing().play(clip);
      instance.getPosing().seek(at);
    }
    const ragdoll = instance.requirePhysics(this.figure.profile, { ...this.engine, offset: [0, lift, 0] });
    const pose = instance.getSkeleton();
    const rig = ragdoll.profileRig as ProfileRig;
    const world = ragdoll.world();
    world.setContactEventsEnabled(true);
    const recorder = new Recorder(pose, ragdoll.drivenBones());
    return { pose, ragdoll, rig, world, recorder, strain: new JointStrain(rig.joints(), world.core.native) };
  }
}
