import { STATE_POSITION } from '../../../binding/addon';
import { grown } from '../../base/lists';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import { FIELD, ROW_SIZE } from './fields';

/** A character's place in its world. */
export class CharacterSlot {
  /** Where its row starts. */
  at = 0;
  /** Its body's link when it last entered the world. Once the body has left the world, the two differ for good. */
  link: BodyLink | null = null;

  constructor(
    readonly crowd: Crowd,
    public body: GenericRigidBody,
    /** The first id that its body had, by which a snapshot knows it after a change of height. */
    readonly key: number,
  ) {}

  isLive(): boolean {
    return this.link !== null && this.link === this.body.link;
  }

  row(): Float64Array {
    return this.crowd.rows.subarray(this.at, this.at + ROW_SIZE);
  }

  /** For when its body has entered the world. */
  follow(body: GenericRigidBody): void {
    this.body = body;
    this.link = body.link;
    this.crowd.rows[this.at + FIELD.body] = body.id() ?? 0;
    slotsByBody.set(body, this);
  }
}

export const crowds = new PerWorld((core) => new Crowd(core));
const slotsByBody = new WeakMap<GenericRigidBody, CharacterSlot>();

/** It may no longer be live. */
export function slotOf(body: GenericRigidBody): CharacterSlot | undefined {
  return slotsByBody.get(body);
}

/** A world's characters, whose rows lie in one array so that one native call moves them all. */
export class Crowd implements WorldParticipant {
  rows = new Float64Array(0);
  #slots: CharacterSlot[] = [];
  #sweptAtRevision = -1;

  constructor(readonly core: WorldCore) {
    core.participants.add(this);
  }

  /** Those that are live, in the order of adding. */
  slots(): readonly CharacterSlot[] {
    const { revision } = this.core.native;
    if (revision !== this.#sweptAtRevision) this.#closeGaps();
    this.#sweptAtRevision = revision;
    return this.#slots;
  }

  /** Those whose bodies have left since the last look are among them. */
  lastSlots(): readonly CharacterSlot[] {
    return this.#slots;
  }

  /** The body must be in the world. */
  add(slot: CharacterSlot, body: GenericRigidBody, row: Float64Array): void {
    slot.at = ROW_SIZE * this.#slots.length;
    if (slot.at === this.rows.length) {
      this.rows = grown(this.rows, Math.max(ROW_SIZE, 2 * slot.at));
    }
    this.rows.set(row, slot.at);
    this.#slots.push(slot);
    slot.follow(body);
  }

  clear(): void {
    for (const slot of this.#slots) slot.link = null;
    this.#slots = [];
  }

  /** Whether a character stands on the body, or walks within that level distance of its origin. */
  mayPress(body: GenericRigidBody, reach: number): boolean {
    const { link } = body;
    if (link === null) return false;
    const { rows } = this;
    const x = link.world.states[link.offset + STATE_POSITION];
    const z = link.world.states[link.offset + STATE_POSITION + 2];
    for (const { at } of this.slots()) {
      if (rows[at + FIELD.groundBody] === link.id) return true;
      const isWalking = rows[at + FIELD.desiredX] !== 0 || rows[at + FIELD.desiredZ] !== 0;
      const distance = Math.max(Math.abs(rows[at + FIELD.feet] - x), Math.abs(rows[at + FIELD.feet + 2] - z));
      if (isWalking && distance < reach + rows[at + FIELD.radius]) return true;
    }
    return false;
  }

  lastBeforeFixedStep(): void {
    const addon = this.core.synchronized();
    const { length } = this.slots();
    if (length > 0) addon.moveCharacters(this.rows, length);
  }

  #closeGaps(): void {
    let count = 0;
    for (const slot of this.#slots) {
      if (!slot.isLive()) continue;
      this.rows.copyWithin(count * ROW_SIZE, slot.at, slot.at + ROW_SIZE);
      slot.at = count * ROW_SIZE;
      this.#slots[count++] = slot;
    }
    this.#slots.length = count;
  }
}
