import { refusal } from './reading/fault';

/** Turns a scenario's times into ticks. Tick n is the state after n fixed steps. */
export class Clock {
  readonly lastTick: number;

  constructor(
    readonly hertz: number,
    duration: number,
  ) {
    this.lastTick = Math.round(duration * hertz);
  }

  /** The nearest. */
  tickAt(time: number | 'end'): number {
    if (time === 'end') return this.lastTick;
    const tick = Math.round(time * this.hertz);
    if (tick <= this.lastTick) return tick;
    throw refusal(`${time} s is past the end, at ${this.show(this.lastTick)}; use "end" or a longer duration`);
  }

  secondsAt(tick: number): number {
    return Number((tick / this.hertz).toFixed(4));
  }

  show(tick: number): string {
    return `${this.secondsAt(tick)} s`;
  }
}
