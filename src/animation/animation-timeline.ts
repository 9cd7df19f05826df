import { checkBoolean, checkNumber } from '../base/checks';

/** A playback clock, in seconds. Its owner ticks it, and any number of instances may follow it. */
export class AnimationTimeline {
  #duration = 0;
  #loops = false;
  #isPaused = false;
  #speed = 1;
  #time = 0;
  #previousTime = 0;

  /** Starts from 0, at the speed that was last set. A timeline that does not loop stops at its duration. */
  play(duration: number, loop = false): this {
    checkBoolean(loop, 'loop');
    this.#duration = checkNumber(duration, 'duration', 0);
    this.#loops = loop;
    this.#isPaused = false;
    this.seek(0);
    return this;
  }

  /** Goes back to 0, and stays there until `play`. */
  stop(): void {
    this.play(0);
  }

  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
  }

  seek(seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    this.#time = this.#previousTime = this.#loops ? seconds : Math.min(seconds, this.#duration);
  }

  /** 0 freezes the clock. */
  setSpeed(speed: number): void {
    this.#speed = checkNumber(speed, 'speed', 0);
  }

  speed(): number {
    return this.#speed;
  }

  /** Keeps the time, unless that lies past the new end. */
  setDuration(duration: number): void {
    this.#duration = checkNumber(duration, 'duration', 0);
    if (!this.#loops && this.#time > duration) this.seek(duration);
  }

  duration(): number {
    return this.#duration;
  }

  loops(): boolean {
    return this.#loops;
  }

  isPlaying(): boolean {
    return !this.#isPaused && (this.#loops || this.#time < this.#duration);
  }

  /** Keeps growing while it loops. */
  currentTime(): number {
    return this.#time;
  }

  /** The time before the last tick. */
  previousTime(): number {
    return this.#previousTime;
  }

  tick(seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    this.#previousTime = this.#time;
    if (!this.isPlaying()) return;
    this.#time = Math.min(this.#time + seconds * this.#speed, this.#loops ? Number.MAX_VALUE : this.#duration);
  }
}
