import {
  STATE_ANGULAR_VELOCITY,
  STATE_LINEAR_VELOCITY,
  STATE_POSITION,
  STATE_ROTATION,
  STATE_SIZE,
} from '../../../binding/addon';
import { checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Frame } from '../../base/math/frame';
import { Quat, type QuatLike, readQuat } from '../../base/math/quat';
import { isFiniteVec3, isWithin, readAnyVec3, readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { MAX_COORDINATE, MAX_MOVE_SECONDS, MAX_POSITION, MAX_SPEED } from '../limits';
import { Origin } from '../origin';
import { moveRecord, transformRecord, velocityRecord } from '../records';
import type { BodyLink, NativeWorld } from '../world/native-world';
import type { BodyDefinition, BodyType } from './body-definition';

const AT_REST_AT_ORIGIN: readonly number[] = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

const givenVelocity = new Vec3();
const keptVelocity = new Vec3();

/** Until the next step slows it, an impulse can leave a body faster than the addon would accept. */
function withinSpeedLimit(velocity: Vec3): Vec3 {
  if (isWithin(velocity, MAX_SPEED)) return velocity;
  return isFiniteVec3(velocity) ? velocity.normalize().scale(MAX_SPEED / 2) : Vec3.ZERO;
}

/** A body's position, rotation and velocity. A world keeps them while the body is in it. */
export abstract class MovingBody {
  /** @internal */
  definition: BodyDefinition;
  /** @internal */
  link: BodyLink | null = null;
  #ownState: number[] = [...AT_REST_AT_ORIGIN];
  /** What that state's position is measured from. Kept apart, it loses no bits however far from zero the body is. */
  #ownOrigin = Origin.ZERO;
  #refs: { position: Vec3; rotation: Quat; linear: Vec3; angular: Vec3 } | undefined;

  /** @internal */
  constructor(definition: BodyDefinition) {
    this.definition = definition;
  }

  type(): BodyType {
    return this.definition.type;
  }

  /** No other body of its world has had this id, unless a restore has undone that body. Null when in no world. */
  id(): number | null {
    return this.link?.id ?? null;
  }

  /** Of the body's origin, after the last fixed step. */
  position(out = new Vec3()): Vec3 {
    return (this.link?.world.origin ?? this.#ownOrigin).shiftToWorld(this.#readVector(STATE_POSITION, out));
  }

  /**
   * The same, measured from a point nearby, without the rounding of a large coordinate on the way.
   * @internal
   */
  positionFrom(point: Vec3, out = new Vec3()): Vec3 {
    return (this.link?.world.origin ?? this.#ownOrigin).shiftTo(point, this.#readVector(STATE_POSITION, out));
  }

  rotation(out = new Quat()): Quat {
    return Quat.fromArray(this.#state(), (this.link?.offset ?? 0) + STATE_ROTATION, out);
  }

  /** Of the centre of mass. */
  linearVelocity(out = new Vec3()): Vec3 {
    return this.#readVector(STATE_LINEAR_VELOCITY, out);
  }

  angularVelocity(out = new Vec3()): Vec3 {
    return this.#readVector(STATE_ANGULAR_VELOCITY, out);
  }

  /** Each `Ref` method fills and returns the same object every time. Writing to it does not change the body. */
  positionRef(): Readonly<Vec3> {
    return this.position(this.#reused().position);
  }

  rotationRef(): Readonly<Quat> {
    return this.rotation(this.#reused().rotation);
  }

  linearVelocityRef(): Readonly<Vec3> {
    return this.linearVelocity(this.#reused().linear);
  }

  angularVelocityRef(): Readonly<Vec3> {
    return this.angularVelocity(this.#reused().angular);
  }

  frame(): Frame {
    return new Frame(this.position(), this.rotation());
  }

  toWorldPoint(localPoint: Vec3Like): Vec3 {
    return this.frame().toWorld(readVec3(localPoint, 'localPoint'));
  }

  toLocalPoint(worldPoint: Vec3Like): Vec3 {
    return this.frame().toLocal(readVec3(worldPoint, 'worldPoint'));
  }

  at(position: Vec3Like): this;
  at(x: number, y: number, z: number): this;
  at(first: Vec3Like | number, y = Number.NaN, z = Number.NaN): this {
    return this.teleport(typeof first === 'number' ? [first, y, z] : first);
  }

  /** Keeps the velocity, and the rotation if none is given. */
  teleport(position: Vec3Like, rotation?: QuatLike): this {
    const p = readAnyVec3(position, 'position');
    const q = rotation === undefined ? this.#validRotation() : readQuat(rotation, 'rotation');
    if (this.link === null) {
      readVec3(p, 'position', MAX_POSITION);
      this.#ownState.splice(STATE_POSITION, 7, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
      this.#ownOrigin = Origin.ZERO;
    } else {
      const { world, id } = this.link;
      const local = world.origin.readLocal(p, 'position');
      world.open().setTransform(id, transformRecord(local, q));
    }
    return this;
  }

  /**
   * Takes a kinematic body there at a steady speed, pushing what is in the way, and then stops it. The time is rounded
   * to whole fixed steps, and is at least one. A null rotation keeps the present one.
   */
  moveTo(position: Vec3Like, rotation: QuatLike | null, seconds: number): this {
    const p = readAnyVec3(position, 'position');
    const q = rotation === null ? null : readQuat(rotation, 'rotation');
    checkNumber(seconds, 'seconds', 0, MAX_MOVE_SECONDS);
    if (this.link === null || this.type() !== 'kinematic') {
      throw new TumbleboneError('INVALID_STATE', 'moveTo is for a kinematic body that is in a world');
    }
    const { world, id } = this.link;
    const local = world.origin.readLocal(p, 'position');
    const steps = Math.max(1, Math.round(seconds * world.settings.hertz));
    world.open().moveTo(id, moveRecord(local, q ?? this.#validRotation(), steps / world.settings.hertz));
    this.link.stopTick = world.tick + steps;
    return this;
  }

  setLinearVelocity(velocity: Vec3Like): this {
    const linear = readVec3(velocity, 'velocity', MAX_SPEED, givenVelocity);
    return this.#setVelocity(linear, withinSpeedLimit(this.angularVelocity(keptVelocity)));
  }

  setAngularVelocity(velocity: Vec3Like): this {
    const angular = readVec3(velocity, 'velocity', MAX_SPEED, givenVelocity);
    return this.#setVelocity(withinSpeedLimit(this.linearVelocity(keptVelocity)), angular);
  }

  /** @internal */
  enter(world: NativeWorld): BodyLink {
    const local = this.positionFrom(world.origin.point);
    if (!isWithin(local, MAX_COORDINATE)) throw world.origin.outOfRange("the body's position", this.position());
    this.#validRotation().writeTo(this.#ownState, STATE_ROTATION);
    if (this.type() !== 'static') this.setLinearVelocity(withinSpeedLimit(this.linearVelocity()));
    this.link = world.createBody(0, this.definition, this.#ownState.toSpliced(STATE_POSITION, 3, ...local.toArray()));
    return this.link;
  }

  /**
   * For a restore, which gives the body its state afterwards.
   * @internal
   */
  reenter(world: NativeWorld, id: number): BodyLink {
    this.link = world.createBody(id, this.definition, AT_REST_AT_ORIGIN);
    return this.link;
  }

  /** @internal */
  leave(): void {
    if (this.link === null) return;
    const { world, offset, stopTick } = this.link;
    for (let i = 0; i < STATE_SIZE; i++) this.#ownState[i] = world.states[offset + i];
    this.#ownOrigin = world.origin;
    this.link = null;
    if (stopTick !== null) this.#setVelocity(Vec3.ZERO, Vec3.ZERO);
  }

  /** @internal */
  stopIfArrived(): void {
    const { link } = this;
    if (link?.stopTick != null && link.stopTick <= link.world.tick) this.#setVelocity(Vec3.ZERO, Vec3.ZERO);
  }

  /**
   * For when the world has come to take so many times more steps in a second.
   * @internal
   */
  rescaleMove(ratio: number): void {
    const { link } = this;
    if (link?.stopTick != null) link.stopTick = link.world.tick + Math.round((link.stopTick - link.world.tick) * ratio);
  }

  #state(): ArrayLike<number> {
    if (this.link === null) return this.#ownState;
    this.link.world.checkNotBusy();
    return this.link.world.states;
  }

  #readVector(field: number, out: Vec3): Vec3 {
    const state = this.#state();
    const at = (this.link?.offset ?? 0) + field;
    return out.set(state[at], state[at + 1], state[at + 2]);
  }

  /** A step of Box3D's can leave a rotation that is not a number. */
  #validRotation(): Quat {
    const rotation = this.rotation();
    return Math.abs(rotation.dot(rotation) - 1) < 5e-5 ? rotation : Quat.IDENTITY;
  }

  #reused(): { position: Vec3; rotation: Quat; linear: Vec3; angular: Vec3 } {
    this.#refs ??= { position: new Vec3(), rotation: new Quat(), linear: new Vec3(), angular: new Vec3() };
    return this.#refs;
  }

  #setVelocity(v: Vec3, w: Vec3): this {
    if (this.type() === 'static') throw new TumbleboneError('INVALID_STATE', 'A static body has no velocity to set');
    if (this.link === null) {
      this.#ownState.splice(STATE_LINEAR_VELOCITY, 6, v.x, v.y, v.z, w.x, w.y, w.z);
    } else {
      this.link.world.open().setVelocity(this.link.id, velocityRecord(v, w));
      this.link.stopTick = null;
    }
    return this;
  }
}
