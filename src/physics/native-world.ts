import { type AddonWorld, indexOfId, STATE_SIZE } from '../../binding/addon';
import type { EngineChoice } from '../../binding/choose-engine';
import { requireAddon } from '../../binding/load';
import { TumbleboneError } from '../base/errors';
import type { BodyDefinition, JointDefinition, WorldSettings } from './definitions';
import { MAX_BODIES, MAX_JOINTS } from './limits';
import { bodyRecord, filterRecord, jointRecord, settingsRecord } from './records';

/** Where a body lives in a native world. */
export interface BodyLink {
  readonly world: NativeWorld;
  readonly id: number;
  /** Into `world.states`. */
  readonly offset: number;
}

/** An addon world, with the settings that it was given and the array to which it writes body states. */
export class NativeWorld {
  readonly addon: AddonWorld;
  states = new Float32Array(0);
  #indexLimit = 0;

  constructor(
    choice: EngineChoice,
    public settings: WorldSettings,
  ) {
    this.addon = new (requireAddon().World)(choice.engineIndex, choice.simdIndex, settingsRecord(settings));
    if (!this.addon.isOpen()) {
      const mend = 'Close some, or use the embedded engine, which has no such limit.';
      throw new TumbleboneError('LIMIT_EXCEEDED', `Box3D has no room for another world in this process. ${mend}`);
    }
  }

  configure(changes: Partial<WorldSettings>): void {
    this.settings = { ...this.settings, ...changes };
    this.addon.setSettings(settingsRecord(this.settings));
  }

  createBody(definition: BodyDefinition, state: ArrayLike<number>): BodyLink {
    this.#reserveStates(this.#indexLimit + 1);
    const id = this.addon.createBody(bodyRecord(definition, state, this.settings));
    if (id === 0) throw new TumbleboneError('LIMIT_EXCEEDED', `A world holds at most ${MAX_BODIES} bodies`);
    this.#indexLimit = Math.max(this.#indexLimit, indexOfId(id) + 1);
    return { world: this, id, offset: indexOfId(id) * STATE_SIZE };
  }

  createJoint(a: BodyLink, b: BodyLink, definition: JointDefinition): number {
    const id = this.addon.createJoint(a.id, b.id, jointRecord(definition));
    if (id === 0) throw new TumbleboneError('LIMIT_EXCEEDED', `A world holds at most ${MAX_JOINTS} joints`);
    return id;
  }

  sendFilters(id: number, { type, filter, shapes, trims }: BodyDefinition): void {
    const filters = [...shapes.map(() => filter), ...trims.map((trim) => trim.filter)];
    for (const [index, each] of filters.entries())
      this.addon.setFilter(id, index, filterRecord(each, type, this.settings));
  }

  #reserveStates(bodyCount: number): void {
    if (this.states.length >= bodyCount * STATE_SIZE) return;
    const grown = new Float32Array(Math.max(16, 2 * bodyCount) * STATE_SIZE);
    grown.set(this.states);
    this.states = grown;
    this.addon.useStates(grown);
  }
}
