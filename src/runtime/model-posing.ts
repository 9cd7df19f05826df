import { checkBoolean, checkNumber } from '../base/checks';
import type { Clip } from '../model/animation-library';
import { SkeletonPose } from '../model/skeleton-pose';
import type { RecentMotion } from '../ragdoll/make-body';
import type { ModelInstance } from './model-instance';

/** One frame of most clips: a shorter look would miss the motion of stepped keys. */
const MOTION_WINDOW = 1 / 30;

/** Plays the model's clips on one instance. Times are in seconds. */
export class ModelPosing {
  #clip: Clip | null = null;
  #loops = false;
  #isPaused = false;
  #speed = 1;
  #time = 0;
  #previousTime = 0;
  #sampledTime = 0;
  #needsReset = false;
  #isSampled = true;

  /** @internal */
  constructor(private readonly instance: ModelInstance) {}

  hasClip(name: string): boolean {
    return this.instance.getModel().getAnimations().contains(name);
  }

  currentClip(): string | null {
    return this.#clip?.name ?? null;
  }

  /** Plays from the start. Returns false, and changes nothing, if there is no such clip. */
  play(name: string, loop = false): boolean {
    checkBoolean(loop, 'loop');
    const clip = this.instance.getModel().getAnimations().get(name);
    if (clip === null) return false;
    checkNumber(clip.duration(), "the clip's duration", 0);
    this.#clip = clip;
    this.#loops = loop;
    this.#isPaused = false;
    this.seek(0);
    return true;
  }

  /** The next sample restores the default pose. */
  stop(): void {
    this.#needsReset ||= this.#clip !== null;
    this.#clip = null;
  }

  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
  }

  seek(seconds: number): void {
    this.#time = this.#previousTime = checkNumber(seconds, 'seconds', 0);
    this.#isSampled = false;
  }

  setSpeed(speed: number): void {
    this.#speed = checkNumber(speed, 'speed', 0);
  }

  isPlaying(): boolean {
    return this.#clip !== null && !this.#isPaused && (this.#loops || this.#time < this.#clip.duration());
  }

  /** Keeps growing while a clip loops. */
  currentTime(): number {
    return this.#time;
  }

  tick(seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    this.#previousTime = this.#time;
    if (this.#clip === null || !this.isPlaying()) return;
    this.#isSampled = false;
    this.#time = Math.min(this.#time + seconds * this.#speed, this.#loops ? Number.MAX_VALUE : this.#clip.duration());
  }

  /** Writes the pose at `partialTick` of the way through the last tick: 0 is its start, and 1 is now. */
  sample(partialTick = 1): void {
    const time = this.#time + (1 - checkNumber(partialTick, 'partialTick', 0, 1)) * (this.#previousTime - this.#time);
    const pose = this.instance.getSkeleton();
    if (this.#clip !== null) {
      const duration = this.#clip.duration();
      this.#sampledTime = this.#loops && duration > 0 ? time % duration : Math.min(time, duration);
      this.#clip.sampleInto(pose, this.#sampledTime);
    } else if (this.#needsReset) {
      pose.reset();
    }
    this.#needsReset = false;
    this.#isSampled = true;
  }

  /**
   * Samples if the clock has moved since the last sample, and otherwise leaves the caller's own changes to the pose.
   * @internal
   */
  catchUp(): void {
    if (!this.#isSampled || this.#needsReset) this.sample();
  }

  /**
   * How a playing clip was moving when it was last sampled. The window stays within the clip, because a loop's jump back
   * to its start is no movement.
   * @internal
   */
  recentMotion(): RecentMotion | null {
    const clip = this.#clip;
    if (clip === null || !this.isPlaying()) return null;
    const window = Math.min(MOTION_WINDOW, clip.duration());
    if (window === 0 || this.#speed === 0) return null;
    const start = Math.max(0, Math.min(this.#sampledTime - window / 2, clip.duration() - window));
    const [before, after] = [start, start + window].map((seconds) => {
      const pose = new SkeletonPose(this.instance.getModel().getSkeleton());
      clip.sampleInto(pose, seconds);
      pose.updateWorld();
      return pose;
    });
    return { before, after, seconds: window / this.#speed };
  }
}
