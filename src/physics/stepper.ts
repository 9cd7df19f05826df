import type { AddonWorld } from '../../binding/addon';
import { requireAddon } from '../../binding/load';
import { TumbleboneError } from '../base/errors';
import { readFrame } from '../base/frame';
import { FixedStepClock } from './fixed-step-clock';
import type { GenericRigidBody } from './generic-rigid-body';
import type { KinematicDriver } from './kinematic-driver';
import { MAX_COORDINATE } from './limits';
import type { NativeWorld } from './native-world';
import { transformRecord } from './records';
import type { RigidBodyWorld } from './rigid-body-world';
import type { WorldContents } from './world-contents';

/** How the rooms above this one take part in a world's fixed steps. */
export interface StepParticipant {
  beforeFixedStep(): void;
}

/** One world's side of stepping: its clock, and what runs in JavaScript before each native step. */
export class Stepper {
  /** Reused so that a step allocates nothing, and emptied after each so that dropped worlds can be collected. */
  static readonly #batch: (AddonWorld | null)[] = [];

  readonly clock = new FixedStepClock();
  readonly participants: StepParticipant[] = [];
  lastStepCount = 0;
  isStepping = false;
  isClosed = false;
  #stepsDue = 0;

  constructor(
    private readonly world: RigidBodyWorld,
    private readonly native: NativeWorld,
    private readonly contents: WorldContents,
  ) {}

  /** Runs the fixed steps that are due in every world, each round of them in one native call. */
  static stepAll(steppers: readonly Stepper[], seconds: number, driver: KinematicDriver): void {
    let claimed = 0;
    try {
      for (; claimed < steppers.length; claimed++) steppers[claimed].#claim();
      for (const stepper of steppers) stepper.#advanceClock(seconds);
      while (Stepper.#runRound(steppers, driver));
    } finally {
      for (let i = 0; i < claimed; i++) steppers[i].isStepping = false;
    }
  }

  static #runRound(steppers: readonly Stepper[], driver: KinematicDriver): boolean {
    for (const stepper of steppers) if (stepper.#isDue()) stepper.#prepare(driver);
    // No caller's code runs from here on, so the batch can be shared and no world can close.
    let count = 0;
    for (const stepper of steppers) {
      if (!stepper.#isDue()) continue;
      Stepper.#batch[count++] = stepper.native.addon;
      stepper.lastStepCount++;
    }
    if (count > 0) requireAddon().stepWorlds(Stepper.#batch, count);
    Stepper.#batch.fill(null, 0, count);
    return count > 0;
  }

  #claim(): void {
    if (this.isStepping) {
      throw new TumbleboneError(
        'INVALID_STATE',
        'The world is already stepping: it is listed twice, or a driver stepped it',
      );
    }
    this.isStepping = true;
  }

  #advanceClock(seconds: number): void {
    this.#stepsDue = this.clock.advance(seconds, this.native.settings.hertz);
    this.lastStepCount = 0;
  }

  #isDue(): boolean {
    return this.lastStepCount < this.#stepsDue && !this.isClosed;
  }

  #prepare(driver: KinematicDriver): void {
    for (const body of this.contents.kinematicBodies) body.stopIfDriven();
    driver.beginStep?.(this.world);
    if (driver.kinematicTarget !== undefined) {
      for (const body of this.contents.kinematicBodies) this.#drive(body, driver);
    }
    for (const participant of this.participants) participant.beforeFixedStep();
  }

  #drive(body: GenericRigidBody, driver: KinematicDriver): void {
    const target = driver.kinematicTarget?.(body);
    if (target === null || target === undefined) return;
    const { position, rotation } = readFrame(target, 'kinematicTarget()', MAX_COORDINATE);
    const link = this.contents.linkOf(body);
    if (link === null) return;
    const turned = target.rotation === undefined ? body.rotation() : rotation;
    this.native.addon.moveTo(link.id, transformRecord(position, turned));
    body.isDriven = true;
  }
}
