import { STATE_POSITION } from '../../../binding/addon';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import { FIELD, ROW_SIZE } from './fields';

/** A character's place in its world. */
export class Seat {
  /** Where its row starts. */
  at = 0;
  /** Its body's link when it was last seated. Once the body has left the world, the two differ for good. */
  link: BodyLink | null = null;

  constructor(
    readonly crowd: Crowd,
    public body: GenericRigidBody,
    /** The first id that its body had, by which a snapshot knows it after a change of height. */
    readonly key: number,
  ) {}

  isTaken(): boolean {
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
    seatsByBody.set(body, this);
  }
}

export const crowds = new PerWorld((core) => new Crowd(core));
const seatsByBody = new WeakMap<GenericRigidBody, Seat>();

/** It may no longer be taken. */
export function seatOf(body: GenericRigidBody): Seat | undefined {
  return seatsByBody.get(body);
}

/** A world's characters, whose rows lie in one array so that one native call moves them all. */
export class Crowd implements WorldParticipant {
  rows = new Float64Array(0);
  #seats: Seat[] = [];
  #sweptAtRevision = -1;

  constructor(readonly core: WorldCore) {
    core.participants.add(this);
  }

  /** Those that are taken, in the order of adding. */
  seats(): readonly Seat[] {
    const { revision } = this.core.native;
    if (revision !== this.#sweptAtRevision) this.#closeGaps();
    this.#sweptAtRevision = revision;
    return this.#seats;
  }

  /** Those whose bodies have left since the last look are among them. */
  lastSeats(): readonly Seat[] {
    return this.#seats;
  }

  /** The body must be in the world. */
  add(seat: Seat, body: GenericRigidBody, row: Float64Array): void {
    seat.at = ROW_SIZE * this.#seats.length;
    if (seat.at === this.rows.length) {
      const grown = new Float64Array(Math.max(ROW_SIZE, 2 * seat.at));
      grown.set(this.rows);
      this.rows = grown;
    }
    this.rows.set(row, seat.at);
    this.#seats.push(seat);
    seat.follow(body);
  }

  clear(): void {
    for (const seat of this.#seats) seat.link = null;
    this.#seats = [];
  }

  /** Whether a character stands on the body, or walks within that level distance of its origin. */
  mayPress(body: GenericRigidBody, reach: number): boolean {
    const { link } = body;
    if (link === null) return false;
    const { rows } = this;
    const x = link.world.states[link.offset + STATE_POSITION];
    const z = link.world.states[link.offset + STATE_POSITION + 2];
    for (const { at } of this.seats()) {
      if (rows[at + FIELD.groundBody] === link.id) return true;
      const isWalking = rows[at + FIELD.wishX] !== 0 || rows[at + FIELD.wishZ] !== 0;
      const distance = Math.max(Math.abs(rows[at + FIELD.feet] - x), Math.abs(rows[at + FIELD.feet + 2] - z));
      if (isWalking && distance < reach + rows[at + FIELD.radius]) return true;
    }
    return false;
  }

  lastBeforeFixedStep(): void {
    const addon = this.core.synchronized();
    const { length } = this.seats();
    if (length > 0) addon.moveCharacters(this.rows, length);
  }

  #closeGaps(): void {
    let count = 0;
    for (const seat of this.#seats) {
      if (!seat.isTaken()) continue;
      this.rows.copyWithin(count * ROW_SIZE, seat.at, seat.at + ROW_SIZE);
      seat.at = count * ROW_SIZE;
      this.#seats[count++] = seat;
    }
    this.#seats.length = count;
  }
}
