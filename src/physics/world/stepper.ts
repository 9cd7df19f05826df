import type { AddonWorld } from '../../../binding/addon';
import { requireAddon } from '../../../binding/load';
import { TumbleboneError } from '../../base/errors';
import { readFrame } from '../../base/math/frame';
import type { GenericRigidBody } from '../generic-rigid-body';
import { MAX_POSITION } from '../limits';
import type { KinematicDriver } from './kinematic-driver';
import type { WorldCore } from './world-core';

/**
 * One world's side of stepping. A round is one fixed step of every world that has one due, in one native call, with
 * what runs in JavaScript before and after it.
 */
export class Stepper {
  /** Reused so that a step allocates nothing, and emptied after each so that dropped worlds can be collected. */
  static readonly #batch: (AddonWorld | null)[] = [];

  isStepping = false;
  #stepsDue = 0;
  /** How many steps long the update's time is. */
  #span = 0;

  constructor(private readonly core: WorldCore) {}

  /** Runs the steps that the time makes due, and the extra ones. */
  static stepAll(steppers: readonly Stepper[], seconds: number, driver: KinematicDriver, extraSteps = 0): void {
    Stepper.#begin(steppers, seconds);
    for (const stepper of steppers) {
      stepper.#stepsDue += extraSteps;
      stepper.#span += extraSteps;
    }
    try {
      for (;;) {
        const count = Stepper.#prepareRound(steppers, driver);
        if (count === 0) return;
        const hasEvents = requireAddon().stepWorlds(Stepper.#batch, count);
        Stepper.#batch.fill(null, 0, count);
        Stepper.#finishRound(steppers, hasEvents);
      }
    } finally {
      Stepper.#end(steppers, steppers.length);
    }
  }

  static async stepAllAsync(steppers: readonly Stepper[], seconds: number, driver: KinematicDriver): Promise<void> {
    Stepper.#begin(steppers, seconds);
    try {
      for (;;) {
        const count = Stepper.#prepareRound(steppers, driver);
        if (count === 0) return;
        Stepper.#finishRound(steppers, await Stepper.#runRoundAsync(steppers, count));
      }
    } finally {
      for (const stepper of steppers) stepper.core.native.isBusy = false;
      Stepper.#end(steppers, steppers.length);
    }
  }

  static #begin(steppers: readonly Stepper[], seconds: number): void {
    for (const stepper of steppers) stepper.core.native.open();
    for (let i = 0; i < steppers.length; i++) {
      if (steppers[i].isStepping) {
        Stepper.#end(steppers, i);
        const why = 'it is listed twice, or a driver stepped it';
        throw new TumbleboneError('INVALID_STATE', `The world is already stepping: ${why}`);
      }
      steppers[i].isStepping = true;
    }
    for (const stepper of steppers) stepper.#advanceClock(seconds);
  }

  static #end(steppers: readonly Stepper[], count: number): void {
    for (let i = 0; i < count; i++) {
      steppers[i].isStepping = false;
      steppers[i].core.clock.stepsLeft = 0;
    }
  }

  /** Returns how many worlds it has put in the batch. */
  static #prepareRound(steppers: readonly Stepper[], driver: KinematicDriver): number {
    for (const stepper of steppers) if (stepper.#isDue()) stepper.#prepare(driver);
    // No caller's code runs from here until the addon has read the batch, so it can be shared and no world can close.
    for (const stepper of steppers) if (stepper.#isDue()) stepper.core.participants.lastBeforeFixedStep();
    let count = 0;
    for (const stepper of steppers) if (stepper.#isDue()) Stepper.#batch[count++] = stepper.core.native.open();
    return count;
  }

  static #runRoundAsync(steppers: readonly Stepper[], count: number): Promise<boolean> {
    const worlds = Stepper.#batch.slice(0, count);
    Stepper.#batch.fill(null, 0, count);
    for (const stepper of steppers) stepper.core.native.isBusy = !stepper.core.native.isClosed;
    return requireAddon().stepWorldsAsync(worlds, count);
  }

  static #finishRound(steppers: readonly Stepper[], hasEvents: boolean): void {
    for (const stepper of steppers) {
      const { native, contents, clock, events, participants } = stepper.core;
      native.isBusy = false;
      if (!stepper.#isDue()) continue;
      clock.lastStepCount++;
      native.tick++;
      native.epoch++;
      if (hasEvents) events.collect();
      if (contents.removedBodies.size > 0) contents.removedBodies.clear();
      participants.afterFixedStep();
    }
  }

  #advanceClock(seconds: number): void {
    const { native, clock, events } = this.core;
    const before = clock.remainder;
    this.#stepsDue = clock.advance(seconds, native.settings.hertz, native.settings.maxStepsPerUpdate);
    this.#span = this.#stepsDue + clock.remainder - before;
    clock.lastStepCount = 0;
    events.clear();
  }

  #isDue(): boolean {
    return this.core.clock.lastStepCount < this.#stepsDue && !this.core.native.isClosed;
  }

  #prepare(driver: KinematicDriver): void {
    const { world, native, contents, participants, clock } = this.core;
    clock.stepsLeft = this.#stepsDue - clock.lastStepCount;
    const stepsAfter = clock.stepsLeft - 1 + clock.remainder;
    clock.progress = Math.max(0, 1 - stepsAfter / this.#span);
    for (const body of contents.kinematicBodies) body.stopIfArrived();
    driver.beginStep?.(world);
    if (driver.kinematicTarget !== undefined) {
      for (const body of [...contents.kinematicBodies]) this.#drive(body, driver);
    }
    if (!native.isClosed) participants.beforeFixedStep();
  }

  #drive(body: GenericRigidBody, driver: KinematicDriver): void {
    const { contents } = this.core;
    if (body.definition.role !== 'body' || contents.linkOf(body) === null) return;
    const target = driver.kinematicTarget?.(body);
    if (target === null || target === undefined) return;
    const { position, rotation } = readFrame(target, 'kinematicTarget()', MAX_POSITION);
    this.core.native.origin.readLocal(position, 'kinematicTarget().position');
    const turned = target.rotation === undefined ? null : rotation;
    if (contents.linkOf(body) !== null) body.moveTo(position, turned, 0);
  }
}
