import { checkBoolean, checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { BodyType } from '../../physics/bodies/body-definition';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_PUSH, MAX_SPEED } from '../../physics/limits';
import { combinedAreaProperties } from './area-properties';
import { checkBits, type Filter2D } from './categories';
import { isOnGround } from './on-ground';
import { CLOCKWISE, turnOf } from './pixels';
import { massPropertiesOf, reshapeRigid, setMassProperties } from './rigid-bodies';
import { box, circle, MAX_SHAPES, type Shape2D } from './shapes';
import { type Vec2, type Vec2Like, vec2 } from './vec2';
import { checkDensity, type WorldState2D } from './world-state';

/** What the rigid body beneath cannot tell. */
export interface Traits {
  readonly shapes: readonly Shape2D[];
  readonly density: number;
  readonly filter: Filter2D;
}

const TURNING_LOCK = 1 << 5;
const vector = new Vec3();
const rotation = new Quat();

/**
 * A body of a `World2D`, in pixels with +y down, and radians clockwise. A property's method sets it and returns the
 * body, or with no argument returns its value. Once it is removed, only `valid`, `id`, `type` and `tag()` answer.
 */
export class Body2D {
  /** @internal */
  readonly state: WorldState2D;
  /** @internal */
  rigid: GenericRigidBody;
  /** @internal */
  traits: Traits;

  /** @internal */
  constructor(state: WorldState2D, rigid: GenericRigidBody, traits: Traits) {
    this.state = state;
    this.rigid = rigid;
    this.traits = traits;
    state.bodyOf.set(rigid, this);
  }

  /** False once it has been removed, or its world closed. */
  valid(): boolean {
    return this.rigid.link !== null;
  }

  /** Snapshots keep it. Null unless the body is valid. */
  id(): number | null {
    return this.rigid.id();
  }

  type(): BodyType {
    return this.rigid.type();
  }

  sensor(): boolean {
    return this.#live().sensor();
  }

  // Shapes

  /** Within the body, for drawing it. */
  shapes(): readonly Shape2D[] {
    this.#live();
    return this.traits.shapes;
  }

  /** The centre is measured from the body's position, along its own axes. */
  addBox(center: Vec2Like, width: number, height: number, angle = 0): this {
    return this.#addShape(box(this.state.pixels, center, width, height, angle));
  }

  addCircle(center: Vec2Like, radius: number): this {
    return this.#addShape(circle(this.state.pixels, center, radius));
  }

  // Motion

  position(out = vec2()): Vec2 {
    return this.state.pixels.fromWorld(this.#live().position(vector), out);
  }

  /** From -π to π. */
  angle(): number {
    const { z, w } = this.#live().rotation(rotation);
    return 2 * Math.atan2(w < 0 ? z : 0 - z, Math.abs(w));
  }

  /** Of the centre of mass, in px/s. */
  velocity(out = vec2()): Vec2 {
    return this.state.pixels.fromWorld(this.#live().linearVelocity(vector), out);
  }

  angularVelocity(): number {
    return 0 - this.#live().angularVelocity(vector).z;
  }

  /** Keeps the velocity. */
  setPosition(position: Vec2Like): this {
    const point = this.state.pixels.readPoint(position, 'position');
    this.#live().teleport(point);
    return this;
  }

  setAngle(angle: number): this {
    this.#live().teleport(this.rigid.position(), turnOf(checkNumber(angle, 'angle')));
    return this;
  }

  setVelocity(velocity: Vec2Like): this {
    const linear = this.state.pixels.readVector(velocity, 'velocity', MAX_SPEED, vector);
    this.#live().setLinearVelocity(linear);
    return this;
  }

  setAngularVelocity(speed: number): this {
    this.#live().setAngularVelocity([0, 0, 0 - checkNumber(speed, 'speed', -MAX_SPEED, MAX_SPEED)]);
    return this;
  }

  /** Whether something pushed it up in the last fixed step, from within 45° of straight below. */
  onGround(): boolean {
    return isOnGround(this.state, this.#live(), this.traits.filter.mask);
  }

  awake(): boolean {
    return this.state.core.world.awake(this.#live());
  }

  // Pushes. Each returns false if the body is not dynamic, and acts at the centre of mass unless a point is given.

  /** In kg·px/s. */
  applyImpulse(impulse: Vec2Like, worldPoint?: Vec2Like): boolean {
    return this.#push('applyImpulse', this.state.pixels.readVector(impulse, 'impulse', MAX_PUSH), worldPoint);
  }

  /** In kg·px/s², for the next fixed step. */
  applyForce(force: Vec2Like, worldPoint?: Vec2Like): boolean {
    return this.#push('applyForce', this.state.pixels.readVector(force, 'force', MAX_PUSH), worldPoint);
  }

  /** In kg·px²/s², for the next fixed step. */
  applyTorque(torque: number): boolean {
    const { core, pixels } = this.state;
    const unit = pixels.perMeter * pixels.perMeter;
    checkNumber(torque, 'torque', -MAX_PUSH * unit, MAX_PUSH * unit);
    return core.world.applyTorque(this.#live(), CLOCKWISE.scale(torque / unit));
  }

  // Properties

  /** In kg: the density times the area in square metres. Zero unless it is dynamic. */
  mass(): number {
    return this.#live().mass();
  }

  /** In kg·px², about the centre of mass. Zero unless it is dynamic. */
  inertia(): number {
    if (this.mass() === 0) return 0;
    const { area, moment } = combinedAreaProperties(this.traits.shapes);
    return (this.mass() * moment) / area;
  }

  /** In kg/m². */
  density(): number;
  density(density: number): this;
  density(...value: number[]): number | this {
    const rigid = this.#live();
    if (value.length === 0) return this.traits.density;
    const density = checkDensity(value[0]);
    if (this.type() === 'dynamic')
      setMassProperties(rigid, massPropertiesOf(this.traits.shapes, density, this.state.pixels));
    this.traits = { ...this.traits, density };
    return this;
  }

  /** A contact takes the geometric mean of its two sides'. */
  friction(): number;
  friction(coefficient: number): this;
  friction(...value: number[]): number | this {
    return this.#number('friction', value);
  }

  /** The bounce, from 0 to 1. A contact takes the larger of its two sides'. */
  restitution(): number;
  restitution(coefficient: number): this;
  restitution(...value: number[]): number | this {
    return this.#number('restitution', value);
  }

  gravityScale(): number;
  gravityScale(scale: number): this;
  gravityScale(...value: number[]): number | this {
    return this.#number('gravityScale', value);
  }

  /** A signed 32-bit number of your own, which snapshots keep. */
  tag(): number;
  tag(tag: number): this;
  tag(...value: number[]): number | this {
    return value.length === 0 ? this.rigid.tag() : this.#number('tag', value);
  }

  /** Keeps a dynamic body from turning. */
  fixedRotation(): boolean;
  fixedRotation(enabled: boolean): this;
  fixedRotation(...value: boolean[]): boolean | this {
    if (value.length === 0) return (this.#live().properties().locks & TURNING_LOCK) !== 0;
    this.#live().lockRotation(true, true, checkBoolean(value[0], 'enabled'));
    return this;
  }

  /** For bullets: continuous collision against moving bodies too. */
  continuous(): boolean;
  continuous(enabled: boolean): this;
  continuous(...value: boolean[]): boolean | this {
    if (value.length === 0) return this.#live().continuous();
    this.#live().continuous(value[0]);
    return this;
  }

  damping(linear: number, angular: number): this {
    this.#live().damping(linear, angular);
    return this;
  }

  /** Two bodies collide if each one's mask shares a bit with the other's category. They start as 1 and all 32 bits. */
  filter(): Filter2D;
  filter(category: number, mask: number): this;
  filter(...bits: number[]): Filter2D | this {
    this.#live();
    if (bits.length === 0) return this.traits.filter;
    const filter = { category: checkBits(bits[0], 'category'), mask: checkBits(bits[1], 'mask') };
    this.state.setFilter(this, Object.freeze(filter));
    return this;
  }

  #live(): GenericRigidBody {
    this.state.core.native.open();
    if (this.valid()) return this.rigid;
    throw new TumbleboneError('INVALID_STATE', 'The body has been removed from its world');
  }

  #number(name: 'friction' | 'restitution' | 'gravityScale' | 'tag', value: number[]): number | this {
    if (value.length === 0) return this.#live()[name]();
    this.#live()[name](value[0]);
    return this;
  }

  #push(method: 'applyImpulse' | 'applyForce', amount: Vec3, worldPoint: Vec2Like | undefined): boolean {
    const { core, pixels } = this.state;
    const point = worldPoint === undefined ? undefined : pixels.readPoint(worldPoint, 'worldPoint');
    return core.world[method](this.#live(), amount, point);
  }

  #addShape(shape: Shape2D): this {
    const rigid = this.#live();
    const { shapes: before, density } = this.traits;
    if (before.length === MAX_SHAPES) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `A 2D body holds at most ${MAX_SHAPES} shapes`);
    }
    const shapes = Object.freeze([...before, shape]);
    reshapeRigid(this.state, rigid, [before, shapes], density);
    this.traits = { ...this.traits, shapes };
    return this;
  }
}
