import { AnimationTimeline } from '../animation/animation-timeline';
import { BoundClip } from '../animation/bound-clip';
import type { Motion, RebindablePoseDriver } from '../animation/pose-driver';
import { checkBoolean, checkInstance, checkNumber, invalidArgument } from '../base/checks';
import { Namespace } from '../base/formulas/namespace';
import { clamp } from '../base/math/scalar';
import { AnimationLibrary, type Clip, type Playhead } from '../model/animation-library';
import type { Pose } from '../model/pose';
import type { PoseBuffer } from '../model/pose-buffer';
import { ModelInstance } from './model-instance';

/** One frame of most clips: a shorter look would miss the motion of stepped keys. */
const MOTION_WINDOW = 1 / 30;

/** Plays one clip, or holds one pose, on one instance. Times are in seconds. */
export class ModelPosing implements RebindablePoseDriver {
  readonly #ownTimeline = new AnimationTimeline();
  readonly #namespace = new Namespace();
  readonly #playhead = { seconds: 0 };
  #instance: ModelInstance;
  #timeline = this.#ownTimeline;
  #playing: BoundClip | null = null;
  #sampledAt = 0;

  /** `instance.getPosing()` is the usual way to get one. */
  constructor(instance: ModelInstance) {
    this.#instance = checkInstance(instance, 'instance', ModelInstance);
  }

  hasClip(name: string): boolean {
    return this.#instance.getModel().getAnimations().contains(name);
  }

  /** Null for a static pose, and once stopped. */
  currentClip(): string | null {
    return this.#playing?.clip.name || null;
  }

  /** Plays from the start, as the instance's driver. Returns false, and changes nothing, if there is no such clip. */
  play(name: string, loop = false): boolean {
    checkBoolean(loop, 'loop');
    const clip = this.#instance.getModel().getAnimations().get(name);
    if (clip === null) return false;
    this.#ownTimeline.play(this.#drive(clip, this.#ownTimeline).duration, loop);
    return true;
  }

  /** As `play`, but on a clock that someone else ticks. The clip loops, at its own length, if that clock does. */
  follow(name: string, timeline: AnimationTimeline): boolean {
    checkInstance(timeline, 'timeline', AnimationTimeline);
    const clip = this.#instance.getModel().getAnimations().get(name);
    if (clip !== null) this.#drive(clip, timeline);
    return clip !== null;
  }

  /** Holds a pose, as the instance's driver. */
  pose(pose: Pose): void {
    this.#drive(AnimationLibrary.pose(pose), this.#ownTimeline);
    this.#ownTimeline.stop();
  }

  /** The next sample restores what it drove, material frames aside. A timeline that it followed runs on. */
  stop(): void {
    this.#playing = null;
    this.#timeline = this.#ownTimeline;
    this.#timeline.stop();
    if (this.#instance.getPoseDriver() === this) this.#instance.setPoseDriver(null);
  }

  pause(): void {
    this.#timeline.pause();
  }

  resume(): void {
    this.#timeline.resume();
  }

  seek(seconds: number): void {
    this.#timeline.seek(seconds);
  }

  setSpeed(speed: number): void {
    this.#timeline.setSpeed(speed);
  }

  /** False while paused, at the end of a single play, for a static pose, and once another driver has taken over. */
  isPlaying(): boolean {
    return this.#instance.getPoseDriver() === this && this.#timeline.isPlaying();
  }

  /** Keeps growing while a clip loops. */
  currentTime(): number {
    return this.#timeline.currentTime();
  }

  /** Its own, which lasts from clip to clip, or the one that it follows. The clock's controls act on this one. */
  timeline(): AnimationTimeline {
    return this.#timeline;
  }

  /** The variables that its clips' formulas read. */
  namespace(): Namespace {
    return this.#namespace;
  }

  tick(seconds: number): void {
    if (this.#timeline === this.#ownTimeline) this.#timeline.tick(seconds);
    else checkNumber(seconds, 'seconds', 0);
  }

  /** A `partialTick` of 0 is the start of the last tick, and 1 is now. It poses the instance, or else the buffer. */
  sample(partialTick = 1, pose?: PoseBuffer): void {
    checkNumber(partialTick, 'partialTick', 0, 1);
    if (pose === undefined) {
      const isReplaced = (this.#instance.getPoseDriver() ?? this) !== this;
      if (!isReplaced) this.#instance.sample(partialTick);
      return;
    }
    if (pose?.layout !== this.#instance.getModel().poseLayout) {
      throw invalidArgument('pose', "of this instance's model", pose);
    }
    this.#movePlayhead(partialTick);
    this.#playing?.clip.sampleOver(pose, this.#playhead, this.#namespace);
  }

  rebind(instance: ModelInstance): boolean {
    const library = checkInstance(instance, 'instance', ModelInstance).getModel().getAnimations();
    const name = this.currentClip();
    if (name !== null) {
      const clip = library.get(name);
      if (clip === null) return false;
      this.#playing = new BoundClip(clip);
      if (this.#timeline === this.#ownTimeline) this.#timeline.setDuration(this.#playing.duration);
    }
    this.#instance.handOver(this, instance);
    this.#instance = instance;
    return true;
  }

  /** @internal */
  cue(partialTick: number, playhead: Playhead): Clip | null {
    // A subclass may do more in a sample.
    if (this.#playing === null || this.sample !== ModelPosing.prototype.sample) return null;
    this.#movePlayhead(partialTick);
    playhead.seconds = this.#playhead.seconds;
    return this.#playing.clip;
  }

  /** @internal */
  isBehind(): boolean {
    return this.#sampledAt !== this.#timeline.currentTime();
  }

  /**
   * About the time that was last sampled. The window stays within the clip, because a loop's jump back to its start is
   * no movement.
   * @internal
   */
  recentMotion(): Motion | null {
    if (this.#playing === null || !this.isPlaying()) return null;
    const { clip, duration } = this.#playing;
    const window = Math.min(MOTION_WINDOW, duration);
    const hasEnded = !this.#timeline.loops() && this.currentTime() >= duration;
    if (hasEnded || window === 0 || this.#timeline.speed() === 0) return null;
    const start = clamp(this.#playhead.seconds - window / 2, 0, duration - window);
    return {
      seconds: window / this.#timeline.speed(),
      sample: (end, pose) => clip.sampleOver(pose, { seconds: start + end * window }, this.#namespace),
    };
  }

  #movePlayhead(partialTick: number): void {
    const timeline = this.#timeline;
    this.#sampledAt = timeline.currentTime();
    this.#playhead.seconds = this.#sampledAt + (1 - partialTick) * (timeline.previousTime() - this.#sampledAt);
    this.#playing?.toClipTime(this.#playhead, timeline.loops());
  }

  #drive(clip: Clip, timeline: AnimationTimeline): BoundClip {
    this.#playing = new BoundClip(clip);
    this.#timeline = timeline;
    this.#instance.setPoseDriver(this);
    return this.#playing;
  }
}
