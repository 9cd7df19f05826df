import {
  STATE_ANGULAR_VELOCITY,
  STATE_LINEAR_VELOCITY,
  STATE_POSITION,
  STATE_ROTATION,
  STATE_SIZE,
} from '../../binding/addon';
import { checkList, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { Frame } from '../base/frame';
import { Quat, type QuatLike, readQuat } from '../base/quat';
import { isWithin, readVec3, Vec3, type Vec3Like } from '../base/vec3';
import { BodyShape, checkShape } from './body-shape';
import { DEFAULT_FILTER, type GroupMask, readFilter } from './collision-filter';
import { type BodyDefinition, type BodyProperties, type BodyType, defaultProperties } from './definitions';
import { MAX_COEFFICIENT, MAX_COORDINATE, MAX_MASS, MAX_SHAPES_PER_BODY, MAX_SPEED, MIN_MASS } from './limits';
import type { BodyLink, NativeWorld } from './native-world';
import { propertiesRecord, transformRecord, velocityRecord } from './records';

export const STATE_AT_ORIGIN: readonly number[] = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/**
 * A rigid body. It can be set up before it is added to a world and changed afterwards, and it keeps its last state
 * when it is removed or its world is closed.
 */
export class GenericRigidBody {
  /** @internal */
  readonly definition: BodyDefinition;
  /** @internal */
  link: BodyLink | null = null;
  /**
   * Whether its velocity came from a driver's target, and so must not outlast that step.
   * @internal
   */
  isDriven = false;
  readonly #shapes: readonly BodyShape[];
  #ownState: number[] = [...STATE_AT_ORIGIN];

  private constructor(type: BodyType, shapes: readonly BodyShape[], mass: number) {
    if (checkList(shapes, 'shapes').length === 0 || shapes.length > MAX_SHAPES_PER_BODY) {
      throw invalidArgument('the number of shapes', `from 1 to ${MAX_SHAPES_PER_BODY}`, shapes.length);
    }
    this.#shapes = Object.freeze(Array.from(shapes, (shape) => checkShape(shape, 'each of shapes')));
    this.definition = {
      type,
      mass,
      shapes: this.#shapes,
      trims: [],
      properties: defaultProperties(),
      filter: DEFAULT_FILTER,
    };
  }

  static sphere(radius: number, mass: number): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.Sphere(Vec3.ZERO, radius)], mass);
  }

  static box(halfExtents: Vec3Like, mass: number): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.Box(halfExtents)], mass);
  }

  /** Upright, with `height` between the centres of its two ends. */
  static capsule(radius: number, height: number, mass: number): GenericRigidBody {
    const half = checkNumber(height, 'height', 0, MAX_COORDINATE) / 2;
    return GenericRigidBody.compound([new BodyShape.Capsule([0, -half, 0], [0, half, 0], radius)], mass);
  }

  /** The mass is spread evenly through the shapes. A mass of zero makes the body static. */
  static compound(shapes: readonly BodyShape[], mass: number): GenericRigidBody {
    const isDynamic = checkNumber(mass, 'mass', 0, MAX_MASS) > MIN_MASS;
    return new GenericRigidBody(isDynamic ? 'dynamic' : 'static', shapes, isDynamic ? mass : 0);
  }

  /** Moves by its velocity or to a driver's targets, and is never pushed back. */
  static kinematic(shapes: readonly BodyShape[]): GenericRigidBody {
    return new GenericRigidBody('kinematic', shapes, 0);
  }

  type(): BodyType {
    return this.definition.type;
  }

  mass(): number {
    return this.definition.mass;
  }

  /** Without the trims. */
  collisionShapes(): readonly BodyShape[] {
    return this.#shapes;
  }

  at(position: Vec3Like): this;
  at(x: number, y: number, z: number): this;
  at(first: Vec3Like | number, y = Number.NaN, z = Number.NaN): this {
    return this.teleport(typeof first === 'number' ? [first, y, z] : first);
  }

  /** A contact takes the geometric mean of its two sides' friction, so a zero on either side slides. */
  friction(coefficient: number): this {
    return this.changeProperties({ friction: checkNumber(coefficient, 'friction', 0, MAX_COEFFICIENT) });
  }

  /** A contact takes the larger of its two sides'. */
  restitution(coefficient: number): this {
    return this.changeProperties({ restitution: checkNumber(coefficient, 'restitution', 0, 1) });
  }

  /** Resists the rolling of spheres and capsules, with a torque of coefficient x radius x normal force. */
  rollingResistance(coefficient: number): this {
    return this.changeProperties({
      rollingResistance: checkNumber(coefficient, 'rollingResistance', 0, MAX_COEFFICIENT),
    });
  }

  /** Each substep of h seconds divides a velocity by 1 + damping x h. */
  damping(linear: number, angular: number): this {
    return this.changeProperties({
      linearDamping: checkNumber(linear, 'linear damping', 0, MAX_COEFFICIENT),
      angularDamping: checkNumber(angular, 'angular damping', 0, MAX_COEFFICIENT),
    });
  }

  /** Joins a group from 0 to 63, and ignores the groups in the mask. Either body of a pair can refuse it. */
  filter(group: number, mask: GroupMask): this {
    this.definition.filter = readFilter(group, mask);
    this.link?.world.sendFilters(this.link.id, this.definition);
    return this;
  }

  /** Adds a weightless shape with a filter of its own, such as a cape that only the ground should stop. */
  trim(shape: BodyShape, group: number, mask: GroupMask): this {
    const { shapes, trims } = this.definition;
    const trim = { shape: checkShape(shape, 'shape'), filter: readFilter(group, mask) };
    if (this.link !== null) throw new TumbleboneError('INVALID_STATE', 'Add trims before the body joins a world');
    if (shapes.length + trims.length === MAX_SHAPES_PER_BODY) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `A body holds at most ${MAX_SHAPES_PER_BODY} shapes`);
    }
    trims.push(trim);
    return this;
  }

  /** Of the body's origin, after the last fixed step. */
  position(out = new Vec3()): Vec3 {
    return this.#readVector(STATE_POSITION, out);
  }

  rotation(out = new Quat()): Quat {
    return Quat.fromArray(this.link?.world.states ?? this.#ownState, (this.link?.offset ?? 0) + STATE_ROTATION, out);
  }

  /** Of the centre of mass. */
  linearVelocity(out = new Vec3()): Vec3 {
    return this.#readVector(STATE_LINEAR_VELOCITY, out);
  }

  angularVelocity(out = new Vec3()): Vec3 {
    return this.#readVector(STATE_ANGULAR_VELOCITY, out);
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

  /** Keeps the velocity, and the rotation if none is given. */
  teleport(position: Vec3Like, rotation?: QuatLike): this {
    const p = readVec3(position, 'position', MAX_COORDINATE);
    const q = rotation === undefined ? this.rotation() : readQuat(rotation, 'rotation');
    if (this.link === null) this.#ownState.splice(STATE_POSITION, 7, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    else this.link.world.addon.setTransform(this.link.id, transformRecord(p, q));
    return this;
  }

  setLinearVelocity(velocity: Vec3Like): this {
    return this.#setVelocity(readVec3(velocity, 'velocity', MAX_SPEED), withinSpeedLimit(this.angularVelocity()));
  }

  setAngularVelocity(velocity: Vec3Like): this {
    const angular = readVec3(velocity, 'velocity', MAX_SPEED);
    return this.#setVelocity(withinSpeedLimit(this.linearVelocity()), angular);
  }

  /** @internal */
  changeProperties(changes: Partial<BodyProperties>): this {
    const properties = Object.assign(this.definition.properties, changes);
    this.link?.world.addon.setProperties(this.link.id, propertiesRecord(properties));
    return this;
  }

  /** @internal */
  enter(world: NativeWorld): void {
    // The body may have fallen out of range in the last world that it was in.
    readVec3(this.position(), "the body's position", MAX_COORDINATE);
    if (this.type() !== 'static') this.setLinearVelocity(withinSpeedLimit(this.linearVelocity()));
    this.link = world.createBody(this.definition, this.#ownState);
  }

  /** @internal */
  leave(): void {
    if (this.link === null) return;
    const { world, offset } = this.link;
    for (let i = 0; i < STATE_SIZE; i++) this.#ownState[i] = world.states[offset + i];
    this.link = null;
    this.stopIfDriven();
  }

  /** @internal */
  stopIfDriven(): void {
    if (this.isDriven) this.#setVelocity(Vec3.ZERO, Vec3.ZERO);
  }

  #readVector(field: number, out: Vec3): Vec3 {
    const state = this.link?.world.states ?? this.#ownState;
    const at = (this.link?.offset ?? 0) + field;
    return out.set(state[at], state[at + 1], state[at + 2]);
  }

  #setVelocity(v: Vec3, w: Vec3): this {
    if (this.type() === 'static') throw new TumbleboneError('INVALID_STATE', 'A static body has no velocity to set');
    this.isDriven = false;
    if (this.link === null) this.#ownState.splice(STATE_LINEAR_VELOCITY, 6, v.x, v.y, v.z, w.x, w.y, w.z);
    else this.link.world.addon.setVelocity(this.link.id, velocityRecord(v, w));
    return this;
  }
}

/** Until the next step slows it, an impulse can leave a body faster than the addon would accept. */
function withinSpeedLimit(velocity: Vec3): Vec3 {
  return isWithin(velocity, MAX_SPEED) ? velocity : velocity.normalize().scale(MAX_SPEED / 2);
}
