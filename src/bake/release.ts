/** The moment at which a character goes limp. Every take of a bake starts from the same one. */

import type { EngineOptions } from '../../binding/choose-engine';
import { checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { quote } from '../base/text';
import { Vec3 } from '../base/vec3';
import type { Model } from '../model/model';
import type { SkeletonPose } from '../model/skeleton-pose';
import { isPrimitive } from '../physics/shapes/primitives';
import type { RagdollProfile } from '../ragdoll/profile';
import { extentAlong } from '../ragdoll/shape-geometry';
import type { SkeletonRagdoll } from '../ragdoll/skeleton-ragdoll';
import { ModelInstance } from '../runtime/model-instance';
import { skinHeights } from './skin-heights';

export interface ReleaseOptions extends EngineOptions {
  /** Release from this clip, with the momentum that it has there, instead of from the default pose. */
  readonly clip?: string;
  /** Seconds into the clip. */
  readonly at?: number;
}

export interface Released {
  readonly pose: SkeletonPose;
  readonly ragdoll: SkeletonRagdoll;
}

/** Lengths of clips are printed to the millisecond. */
const TIME_TOLERANCE = 1e-3;

/** As a share of the height: shapes are rounder than skin, and the ground eases this much overlap out unseen. */
const SHAPE_ALLOWANCE = 0.01;

const GROUND_FRICTION = 0.8;
const DOWN = new Vec3(0, -1, 0);

function releaseTime(model: Model, { clip: name, at }: ReleaseOptions): number {
  if (name === undefined) {
    if (at !== undefined)
      throw new TumbleboneError('INVALID_ARGUMENT', 'A release time (at) needs a clip to release from');
    return 0;
  }
  const clip = model.getAnimations().get(name);
  if (clip === null) {
    const names = [...model.getAnimations().clips().keys()].map(quote);
    const choice = names.length === 0 ? 'The model has no clips.' : `The model's clips are ${names.join(', ')}.`;
    throw new TumbleboneError('UNKNOWN_CLIP', `There is no clip ${quote(String(name))}. ${choice}`);
  }
  const duration = clip.duration();
  if (checkNumber(at ?? 0, 'at') < 0 || (at ?? 0) > duration + TIME_TOLERANCE) {
    throw invalidArgument('at', `within the clip ${quote(name)}, from 0 to ${Number(duration.toFixed(3))} seconds`, at);
  }
  // A clip that has reached its very end has stopped, and would have no momentum to keep.
  return Math.min(at ?? 0, duration * (1 - 1e-9));
}

export class Release {
  readonly #seconds: number;
  readonly #lift: number;

  constructor(
    private readonly model: Model,
    private readonly profile: RagdollProfile,
    private readonly options: ReleaseOptions,
  ) {
    this.#seconds = releaseTime(model, options);
    const { pose, ragdoll } = this.#release(0);
    const shapeDepths = ragdoll.bodies().flatMap((body) => {
      const shapes = [...body.collisionShapes(), ...body.definition.trims.map(({ shape }) => shape)];
      return shapes
        .filter(isPrimitive)
        .map((shape) => extentAlong(shape, body.rotation().unrotate(DOWN)) - body.position().y);
    });
    const skinDepth = -skinHeights(model, pose).lowest * profile.metresPerUnit;
    this.#lift = Math.max(0, skinDepth, Math.max(...shapeDepths) - SHAPE_ALLOWANCE * profile.height);
    ragdoll.world().close();
  }

  /** A new ragdoll on the ground, or above it. Close its world when it has served. */
  start(): Released {
    const released = this.#release(this.#lift);
    released.ragdoll.addGroundPlane(0, GROUND_FRICTION);
    return released;
  }

  #release(lift: number): Released {
    const { clip, engine, simd } = this.options;
    const instance = new ModelInstance(this.model);
    if (clip !== undefined) {
      instance.getPosing().play(clip);
      instance.getPosing().seek(this.#seconds);
    }
    return {
      pose: instance.getSkeleton(),
      ragdoll: instance.requirePhysics(this.profile, { engine, simd, offset: [0, lift, 0] }),
    };
  }
}
