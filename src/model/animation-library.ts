import { checkMethod, checkName, invalidArgument } from '../base/checks';
import type { SkeletonPose } from './skeleton-pose';

/** Plays one kind of animation data. Times are in seconds. */
export interface AnimationSampler<Data> {
  duration(data: Data): number;
  /** Writes the local transforms that the data drives, and leaves the others alone. */
  sample(data: Data, seconds: number, pose: SkeletonPose): void;
}

export class Clip<Data = unknown> {
  constructor(
    readonly name: string,
    readonly sampler: AnimationSampler<Data>,
    readonly data: Data,
  ) {}

  duration(): number {
    return this.sampler.duration(this.data);
  }

  /** Sets the whole local pose: bones that the clip does not drive take their defaults. */
  sampleInto(pose: SkeletonPose, seconds: number): void {
    pose.reset();
    this.sampler.sample(this.data, seconds, pose);
  }
}

/** A model's named clips, which its instances share. */
export class AnimationLibrary {
  readonly #clips = new Map<string, Clip>();

  /** Replaces a clip of the same name. */
  register<Data>(name: string, sampler: AnimationSampler<Data>, data: Data): Clip<Data> {
    checkMethod(checkMethod(sampler, 'sampler', 'duration'), 'sampler', 'sample');
    if (data === null || data === undefined) throw invalidArgument('data', 'given', data);
    const clip = new Clip(checkName(name, 'name'), sampler, data);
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
