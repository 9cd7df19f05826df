import { checkInstance, checkMethod, checkName, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { Namespace } from '../base/formulas/namespace';
import { Pose } from './pose';
import { PoseBuffer } from './pose-buffer';
import { PoseLayout } from './pose-layout';
import { Skeleton } from './skeleton';

/** Plays one kind of animation data, and keeps no state of its own. Times are in seconds. */
export interface AnimationSampler<Data> {
  duration(data: Data): number;
  /**
   * Writes the channels that the data drives into the buffer, and leaves the others alone: it may hold lower layers, so
   * take default values from `pose.skeleton.restPose`. A sampler may return a `Pose` instead, which is simpler but
   * allocates. The namespace holds the host's variables, for formulas.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: `undefined` would refuse a function that is declared void.
  sample(data: Data, seconds: number, pose: PoseBuffer, namespace: Namespace | null): Pose | void;
}

/** Holds a time for the same reason that a `Fraction` holds its value. */
export interface Playhead {
  seconds: number;
}

/** @internal A sampler of our own. A clip hands it the playhead itself, so that not even the time is allocated. */
export class PlayheadSampler<Data> implements AnimationSampler<Data> {
  constructor(
    readonly duration: (data: Data) => number,
    readonly sampleAt: (data: Data, playhead: Playhead, pose: PoseBuffer, namespace: Namespace | null) => void,
    /** See `Clip.keyedBones`. */
    readonly keyedBones?: (data: Data, layout: PoseLayout) => readonly number[] | null,
  ) {}

  sample(data: Data, seconds: number, pose: PoseBuffer, namespace: Namespace | null = null): void {
    this.sampleAt(data, { seconds }, pose, namespace);
    pose.markChanged();
  }
}

const NO_CHANNELS = new PoseLayout(new Skeleton([]));

const CONSTANT: AnimationSampler<Pose> = { duration: () => 0, sample: (pose) => pose };

function checkNamespace(namespace: Namespace | null): Namespace | null {
  return namespace === null ? null : checkInstance<Namespace>(namespace, 'namespace', Namespace);
}

/** Data, with the sampler that plays it. */
export class Clip<Data = unknown> {
  /** @internal Of the model whose library made it. */
  layout = NO_CHANNELS;

  constructor(
    readonly name: string,
    readonly sampler: AnimationSampler<Data>,
    readonly data: Data,
  ) {
    checkMethod(checkMethod(sampler, 'sampler', 'duration'), 'sampler', 'sample');
    if (data === null || data === undefined) throw invalidArgument('data', 'given', data);
  }

  duration(): number {
    return this.sampler.duration(this.data);
  }

  /**
   * The pose at a time, by names. The clip must be in a model's library, unless its sampler returns a `Pose`.
   * `sampleInto` takes any clip, and does not allocate.
   */
  sample(seconds: number, namespace: Namespace | null = null): Pose {
    const buffer = new PoseBuffer(this.layout);
    const made = this.sampler.sample(this.data, checkNumber(seconds, 'seconds'), buffer, checkNamespace(namespace));
    if (made instanceof Pose) return made;
    if (this.layout !== NO_CHANNELS) return Pose.capture(buffer);
    throw new TumbleboneError(
      'INVALID_STATE',
      `The clip "${this.name}" belongs to no model. Register it with model.getAnimations(), or use sampleInto.`,
    );
  }

  /** Sets the whole pose: channels that the clip does not drive take their defaults. */
  sampleInto(pose: PoseBuffer, seconds: number, namespace: Namespace | null = null): void {
    checkNumber(seconds, 'seconds');
    checkNamespace(namespace);
    checkInstance<PoseBuffer>(pose, 'pose', PoseBuffer).reset();
    this.sampleOver(pose, { seconds }, namespace);
  }

  /** @internal The indices of the bones that it sets, if it sets nothing else and goes by the time alone; else null. */
  keyedBones(layout: PoseLayout): readonly number[] | null {
    return this.sampler instanceof PlayheadSampler ? (this.sampler.keyedBones?.(this.data, layout) ?? null) : null;
  }

  /** @internal Writes only the channels that the clip drives. */
  sampleOver(pose: PoseBuffer, playhead: Playhead, namespace: Namespace | null): void {
    const { sampler, data } = this;
    if (sampler instanceof PlayheadSampler) {
      sampler.sampleAt(data, playhead, pose, namespace);
    } else {
      const made = sampler.sample(data, playhead.seconds, pose, namespace);
      if (made instanceof Pose) made.applyTo(pose);
    }
    pose.markChanged();
  }
}

/** A model's named clips, which its instances share. */
export class AnimationLibrary {
  static readonly Clip = Clip;

  /** Plays a `Clip`, wherever a sampler and its data are asked for. */
  static readonly SAMPLER: AnimationSampler<Clip> = {
    duration: (clip) => clip.duration(),
    sample: (clip, seconds, pose, namespace) => clip.sampleOver(pose, { seconds }, namespace),
  };

  /** @internal */
  layout = NO_CHANNELS;
  readonly #clips = new Map<string, Clip>();

  /** A constant clip, with an empty name and no duration. */
  static pose(pose: Pose): Clip<Pose> {
    return new Clip('', CONSTANT, checkInstance<Pose>(pose, 'pose', Pose));
  }

  /** Replaces a clip of the same name. */
  register<Data>(name: string, sampler: AnimationSampler<Data>, data: Data): Clip<Data> {
    const clip = new Clip(checkName(name, 'name'), sampler, data);
    clip.layout = this.layout;
    this.#clips.set(name, clip);
    return clip;
  }

  get(name: string): Clip | null {
    return this.#clips.get(name) ?? null;
  }

  contains(name: string): boolean {
    return this.#clips.has(name);
  }

  clips(): ReadonlyMap<string, Clip> {
    return new Map(this.#clips);
  }
}
