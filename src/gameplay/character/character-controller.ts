import { checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type BodyOrCollider, unlessCollider } from '../../physics/bodies/static-collider';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_SPEED } from '../../physics/limits';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldCore } from '../../physics/world/world-core';
import { bodyOf, openCore } from '../common/arguments';
import { CharacterSlot, crowds, slotOf } from './crowd';
import {
  type CharacterSettings,
  checkHeight,
  checkRadius,
  DEFAULT_SETTINGS,
  FIELD,
  FOOTING,
  ROW_SIZE,
  readSettings,
  SETTING_NAMES,
} from './fields';
import { makeInnerBody, resizeInnerBody } from './inner-body';
import { CHARACTERS_SECTION } from './section';

addSnapshotSection(CHARACTERS_SECTION);

export interface CharacterOptions extends Partial<CharacterSettings> {
  /** Of the feet; by default the world's origin. */
  readonly position?: Vec3Like;
  /** From the feet to the top of the head; by default 1.8 m. */
  readonly height?: number;
  /** By default 0.3 m. */
  readonly radius?: number;
}

/** What a character stands on, and where. */
export interface CharacterGround extends BodyOrCollider {
  readonly point: Vec3;
  readonly normal: Vec3;
}

const OPTION_NAMES = ['position', 'height', 'radius', ...SETTING_NAMES] as const;
const controllers = new WeakMap<CharacterSlot, CharacterController>();

function writeSettings(row: Float64Array, settings: Partial<CharacterSettings>): void {
  for (const name of SETTING_NAMES) row[FIELD[name]] = settings[name] ?? row[FIELD[name]];
}

function addCharacter(core: WorldCore, options: CharacterOptions): CharacterSlot {
  const { origin } = core.native;
  const {
    position = origin.point,
    height = 1.8,
    radius = 0.3,
    ...settings
  } = checkKeys(options, 'options', OPTION_NAMES);
  const row = new Float64Array(ROW_SIZE);
  row[FIELD.radius] = checkRadius(radius);
  row[FIELD.height] = checkHeight(height, radius);
  writeSettings(row, { ...DEFAULT_SETTINGS, ...readSettings(settings) });
  const feet = origin.readLocal(position, 'position');
  row.set(feet.toArray(), FIELD.feet);

  const body = makeInnerBody(height, radius).at(origin.shiftToWorld(feet));
  core.contents.addBody(body);
  const slot = new CharacterSlot(crowds.of(core), body, body.id() as number);
  slot.crowd.add(slot, body, row);
  return slot;
}

/** An upright capsule that walks. Tell it how to move, and each fixed step of its world moves it. */
export class CharacterController {
  readonly #slot: CharacterSlot;

  constructor(world: RigidBodyWorld, options?: CharacterOptions);
  /** @internal */
  constructor(slot: CharacterSlot);
  constructor(place: RigidBodyWorld | CharacterSlot, options: CharacterOptions = {}) {
    this.#slot = place instanceof CharacterSlot ? place : addCharacter(openCore(place), options);
    controllers.set(this.#slot, this);
  }

  /** In the order of adding. After a restore in a fresh world, this is where to find them. */
  static all(world: RigidBodyWorld): CharacterController[] {
    return crowds.existing(openCore(world))?.slots().map(CharacterController.#at) ?? [];
  }

  /** Whose inner body that is, or that hit found; null if nobody's. */
  static of(found: GenericRigidBody | BodyOrCollider | null): CharacterController | null {
    const body = bodyOf(found);
    const slot = body === null ? undefined : slotOf(body);
    return slot?.isLive() && slot.body === body ? CharacterController.#at(slot) : null;
  }

  static #at(slot: CharacterSlot): CharacterController {
    return controllers.get(slot) ?? new CharacterController(slot);
  }

  /** The level velocity that it tries for from now on, relative to the ground. The y is not used. */
  move(velocity: Vec3Like): this {
    const { x, z } = readVec3(velocity, 'velocity', MAX_SPEED);
    this.#set(FIELD.desiredX, x);
    this.#set(FIELD.desiredZ, z);
    return this;
  }

  /** It leaves the ground at that upward speed in the next fixed step. If it is not on the ground then, nothing happens. */
  jump(speed: number): this {
    checkNumber(speed, 'speed', 0, MAX_SPEED);
    // A frame may take no fixed step, and the next one's jump(0) must not undo this.
    if (this.#get(FIELD.jumpSpeed) < speed) this.#set(FIELD.jumpSpeed, speed);
    return this;
  }

  /** For knockback. An upward velocity takes it off the ground, and its acceleration wears off a level one. */
  setVelocity(velocity: Vec3Like): this {
    const given = readVec3(velocity, 'velocity', MAX_SPEED);
    const groundVelocity = this.#getVector(FIELD.groundVelocity, new Vec3());
    if (given.y > groundVelocity.y) this.#leaveGround();
    this.#setVector(FIELD.ownVelocity, new Vec3(given.x - groundVelocity.x, given.y, given.z - groundVelocity.z));
    this.#setVector(FIELD.velocity, given);
    return this;
  }

  /** Puts the feet there, and keeps the velocity. */
  teleport(position: Vec3Like): this {
    const { origin } = this.#slot.crowd.core.native;
    const feet = origin.readLocal(position, 'position');
    const velocity = this.velocity();
    this.#leaveGround();
    this.#setVector(FIELD.groundVelocity, Vec3.ZERO);
    this.#setVector(FIELD.ownVelocity, velocity);
    this.#setVector(FIELD.feet, feet);
    this.#slot.body.teleport(origin.shiftToWorld(feet));
    return this;
  }

  /** Crouches or stands, with the feet where they are. Returns false, and changes nothing, if there is no room above. */
  setHeight(height: number): boolean {
    const slot = this.#slot;
    const { core } = slot.crowd;
    if (checkHeight(height, this.radius()) === this.height()) return true;
    const addon = core.synchronized();
    if (!addon.hasHeadroom(slot.row(), height)) return false;
    resizeInnerBody(core, slot.body, height, this.radius());
    slot.follow(slot.body);
    this.#set(FIELD.height, height);
    return true;
  }

  /** Changes those that are given. */
  configure(settings: Partial<CharacterSettings>): this {
    const changes = readSettings(settings);
    this.#rows();
    writeSettings(this.#slot.row(), changes);
    return this;
  }

  settings(): CharacterSettings {
    return { ...DEFAULT_SETTINGS, ...Object.fromEntries(SETTING_NAMES.map((name) => [name, this.#get(FIELD[name])])) };
  }

  /** Of the feet, after the last fixed step. */
  position(out = new Vec3()): Vec3 {
    return this.#slot.crowd.core.native.origin.shiftToWorld(this.#getVector(FIELD.feet, out));
  }

  /** As it moved in the last fixed step, with its platform, but without the rise of a stair. */
  velocity(out = new Vec3()): Vec3 {
    return this.#getVector(FIELD.velocity, out);
  }

  height(): number {
    return this.#get(FIELD.height);
  }

  radius(): number {
    return this.#get(FIELD.radius);
  }

  /** False until the first fixed step after it is made or teleported. */
  onGround(): boolean {
    return this.#get(FIELD.footing) === FOOTING.onGround;
  }

  /** Whether it is on a slope too steep to stand on. */
  sliding(): boolean {
    return this.#get(FIELD.footing) === FOOTING.onSteepSlope;
  }

  /** Of what it stands or slides on, and straight up in the air. */
  groundNormal(out = new Vec3()): Vec3 {
    return this.#get(FIELD.footing) === FOOTING.inAir ? out.set(0, 1, 0) : this.#getVector(FIELD.groundNormal, out);
  }

  /** What it stands or slides on. Null in the air, or if that has been removed since the last fixed step. */
  ground(): CharacterGround | null {
    const { contents, native } = this.#slot.crowd.core;
    const body = contents.bodies.byId(this.#get(FIELD.groundBody));
    if (body === undefined) return null;
    const point = native.origin.shiftToWorld(this.#getVector(FIELD.groundPoint, new Vec3()));
    return { body: unlessCollider(body), collider: body.collider, point, normal: this.groundNormal() };
  }

  /** The kinematic body that rays hit and sensors see. Its layer and filter say what the character collides with. */
  body(): GenericRigidBody {
    this.#rows();
    return this.#slot.body;
  }

  /** Takes it out of its world, as removing its body does. Closing twice is harmless. */
  close(): void {
    if (!this.closed()) this.#slot.crowd.core.contents.removeBody(this.#slot.body);
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return !this.#slot.isLive();
  }

  #rows(): Float64Array {
    const { crowd } = this.#slot;
    crowd.core.native.open();
    if (this.closed()) throw new TumbleboneError('INVALID_STATE', 'The character is closed');
    return crowd.rows;
  }

  #get(field: number): number {
    return this.#rows()[this.#slot.at + field];
  }

  #set(field: number, value: number): void {
    this.#rows()[this.#slot.at + field] = value;
  }

  #getVector(field: number, out: Vec3): Vec3 {
    const rows = this.#rows();
    const at = this.#slot.at + field;
    return out.set(rows[at], rows[at + 1], rows[at + 2]);
  }

  #setVector(field: number, vector: Vec3): void {
    this.#rows().set(vector.toArray(), this.#slot.at + field);
  }

  #leaveGround(): void {
    this.#set(FIELD.footing, FOOTING.inAir);
    this.#set(FIELD.groundBody, 0);
  }
}
