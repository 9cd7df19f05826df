import { checkBoolean } from '../../base/checks';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { checkGroup } from '../collision-filter';
import { MAX_SPEED } from '../limits';
import { checkSetting, type NumericSetting, type WorldSettings } from '../world/settings';
import type { WorldCore } from '../world/world-core';

/** A world's settings. */
export abstract class TunableWorld {
  /** @internal */
  abstract readonly core: WorldCore;

  abstract wake(): void;

  gravity(out = new Vec3()): Vec3 {
    return out.set(...this.#settings().gravity.toArray());
  }

  /** Wakes every body, so that all feel the change. */
  setGravity(gravity: Vec3Like): void {
    this.#configure({ gravity: readVec3(gravity, 'gravity', MAX_SPEED) });
    this.wake();
  }

  simulationHertz(): number {
    return this.#settings().hertz;
  }

  /** Also forgets the part of a step that has built up. */
  setSimulationHertz(hertz: number): void {
    const before = this.simulationHertz();
    this.#set('hertz', hertz, 'hertz');
    this.core.clock.remainder = 0;
    for (const body of this.core.contents.kinematicBodies) body.rescaleMove(hertz / before);
  }

  substepCount(): number {
    return this.#settings().substepCount;
  }

  setSubstepCount(count: number): void {
    this.#set('substepCount', count, 'count');
  }

  setMaxFixedStepsPerUpdate(count: number): void {
    this.#set('maxStepsPerUpdate', count, 'count');
  }

  solverIterations(): number {
    return this.#settings().solverIterations;
  }

  /** Only stored, as in Kasuga: both engines take substeps instead of iterations. */
  setSolverIterations(count: number): void {
    this.#set('solverIterations', count, 'count');
  }

  /** The stiffness of joints. Both engines cap it at a quarter of the substep rate. */
  setConstraintTuning(hertz: number, dampingRatio: number): void {
    this.#configure({
      jointHertz: checkSetting('jointHertz', hertz, 'hertz'),
      jointDampingRatio: checkSetting('jointDampingRatio', dampingRatio, 'dampingRatio'),
    });
  }

  /** The angular limit needs the angularSpeedLimit capability. On both engines no body turns past 45° in a step. */
  setSpeedLimits(linear: number, angular: number): void {
    this.#configure({
      maxLinearSpeed: checkSetting('maxLinearSpeed', linear, 'linear'),
      maxAngularSpeed: checkSetting('maxAngularSpeed', angular, 'angular'),
    });
  }

  /** Impacts slower than this do not bounce. */
  setRestitutionThreshold(speed: number): void {
    this.#set('restitutionThreshold', speed, 'speed');
  }

  setSleepingEnabled(enabled: boolean): void {
    this.#configure({ enableSleep: checkBoolean(enabled, 'enabled') });
  }

  /** A body is still below linearSpeed + angularSpeed x its radius, and sleeps after half a second of that. */
  setSleepingThresholds(linearSpeed: number, angularSpeed: number): void {
    this.#configure({
      sleepLinearSpeed: checkSetting('sleepLinearSpeed', linearSpeed, 'linearSpeed'),
      sleepAngularSpeed: checkSetting('sleepAngularSpeed', angularSpeed, 'angularSpeed'),
    });
  }

  setContinuousCollisionEnabled(enabled: boolean): void {
    this.#configure({ enableContinuous: checkBoolean(enabled, 'enabled') });
  }

  setCollisionsEnabled(enabled: boolean): void {
    this.#configure({ enableCollisions: checkBoolean(enabled, 'enabled') });
  }

  /** When off, moving bodies pass through each other and meet only what is static. */
  setSelfCollisionsEnabled(enabled: boolean): void {
    this.#configure({ enableSelfCollisions: checkBoolean(enabled, 'enabled') });
  }

  layersCollide(layerA: number, layerB: number): boolean {
    return this.#settings().layers.collide(checkGroup(layerA, 'layerA'), checkGroup(layerB, 'layerB'));
  }

  /** At first all do, except static with static, ragdolls with characters, and debris with all that is not static. */
  setLayersCollide(layerA: number, layerB: number, collide: boolean): void {
    if (this.layersCollide(layerA, layerB) === checkBoolean(collide, 'collide')) this.core.native.open();
    else this.#configure({ layers: this.#settings().layers.with(layerA, layerB, collide) });
  }

  /** Begin, end and hit events cost time in every step, so they start off. */
  setContactEventsEnabled(enabled: boolean): void {
    this.#configure({ enableContactEvents: checkBoolean(enabled, 'enabled') });
  }

  /** Impacts slower than this give no hit event. */
  setHitSpeed(speed: number): void {
    this.#set('hitSpeed', speed, 'speed');
  }

  historyLength(): number {
    return this.#settings().historyLength;
  }

  /** How many past ticks to keep for queries. */
  setHistoryLength(ticks: number): void {
    this.#set('historyLength', ticks, 'ticks');
  }

  threads(): number {
    return this.#settings().threadCount;
  }

  /** How many threads share a step. Results do not depend on it. */
  setThreads(count: number): void {
    this.#set('threadCount', count, 'count');
  }

  #settings(): WorldSettings {
    return this.core.idle().native.settings;
  }

  #configure(changes: Partial<WorldSettings>): void {
    this.core.contents.configure(changes);
  }

  #set(setting: NumericSetting, value: number, name: string): void {
    this.#configure({ [setting]: checkSetting(setting, value, name) });
  }
}
