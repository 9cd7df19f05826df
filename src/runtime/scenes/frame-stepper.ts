import { checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { ModelInstance } from '../model-instance';

/** What a frame is run on. A tick module can change any of it, so each thing is asked for when it is needed. */
export interface FrameSource {
  /** How many instances go through the whole frame together; by default, all. */
  readonly waveSize?: number;
  beforeFrame?(seconds: number): void;
  /** A list that does not change. */
  instances(): readonly ModelInstance[];
  /** Whether one of that list still belongs. */
  has(instance: ModelInstance): boolean;
  /** Readies the worlds to be stepped, given the instances whose ticks have reached physics. */
  worlds(waiting: readonly ModelInstance[]): readonly RigidBodyWorld[];
  afterStep?(): void;
}

/**
 * Runs a frame for many instances: every tick up to physics, one step of all the worlds, and the rest of every tick.
 * What throws loses its own part of the frame and no more, and the first error is thrown when the frame is over.
 */
export class FrameStepper {
  #isStepping = false;
  readonly #errors: unknown[] = [];

  constructor(private readonly source: FrameSource) {}

  evaluateFrame(partialTick: number, seconds: number): void {
    this.#run(checkNumber(partialTick, 'partialTick', 0, 1), seconds);
  }

  /** Leaves the last samples as they are. */
  step(seconds: number): void {
    this.#run(null, seconds);
  }

  #run(partialTick: number | null, seconds: number): void {
    const { source } = this;
    checkNumber(seconds, 'seconds', 0);
    if (this.#isStepping) throw new TumbleboneError('INVALID_STATE', 'A frame cannot be run from within itself');
    this.#isStepping = true;
    this.#attempt(() => source.beforeFrame?.(seconds));
    const instances = source.instances();
    const { waveSize = instances.length } = source;
    let first = 0;
    // A scene's world steps even with no models in it.
    do {
      this.#runWave(instances.slice(first, first + waveSize), partialTick, seconds);
      first += waveSize;
    } while (first < instances.length);
    this.#isStepping = false;
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }

  #runWave(instances: readonly ModelInstance[], partialTick: number | null, seconds: number): void {
    const { source } = this;
    const waiting = instances.filter((instance) => this.#begin(instance, partialTick, seconds));
    this.#attempt(() => RigidBodyWorld.stepAll(source.worlds(waiting), seconds));
    this.#attempt(() => source.afterStep?.());
    for (const instance of waiting) this.#finish(instance, seconds);
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** Returns whether the tick is left to be finished. */
  #begin(instance: ModelInstance, partialTick: number | null, seconds: number): boolean {
    let isWaiting = false;
    try {
      if (!this.source.has(instance)) return false;
      if (partialTick !== null) instance.sample(partialTick);
      isWaiting = instance.getTickLoop().tickToPhysics(seconds);
      if (isWaiting && this.source.has(instance)) instance.getRagdoll()?.frames.begin(seconds);
    } catch (error) {
      this.#errors.push(error);
    }
    return isWaiting;
  }

  #finish(instance: ModelInstance, seconds: number): void {
    try {
      instance.getTickLoop().finishTick(seconds);
    } catch (error) {
      this.#errors.push(error);
    }
  }
}
