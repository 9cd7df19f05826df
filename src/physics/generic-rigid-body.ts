import type { InspectOptions } from 'node:util';
import { checkBoolean, checkNumber } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { sum } from '../base/lists';
import { Vec3, type Vec3Like } from '../base/math/vec3';
import { INSPECT, summarize } from '../base/summary';
import { Model } from '../model/model';
import {
  type BodyProperties,
  type Coefficient,
  checkCoefficient,
  checkDynamicMass,
  checkTag,
  defineBody,
  readShapes,
} from './bodies/body-definition';
import { MovingBody } from './bodies/moving-body';
import type { StaticCollider } from './bodies/static-collider';
import { type CollisionFilter, checkGroup, type GroupMask, readFilter } from './collision-filter';
import type { PhysicsJoint } from './joints/physics-joint';
import { MAX_COORDINATE, MAX_MASS, MAX_SHAPES_PER_BODY, MIN_MASS } from './limits';
import { propertiesRecord } from './records';
import type { PointList } from './shapes/arrays';
import { BodyShape, type ConvexShape, checkConvex, isConvex, volumeOf } from './shapes/body-shape';

/** Water's, in kg/m³. */
const DEFAULT_DENSITY = 1000;

/**
 * A rigid body. It can be set up before it is added to a world and changed afterwards, and it keeps its last state
 * when it is removed or its world is closed. A property's method sets it and returns the body, or with no argument
 * returns its value.
 *
 * In every factory, a mass of zero makes the body static, and leaving the mass out gives it the density of water.
 */
export class GenericRigidBody extends MovingBody {
  /**
   * The joints that end on it in its world.
   * @internal
   */
  readonly joints: PhysicsJoint[] = [];
  /**
   * What callers know it as, if not as a body.
   * @internal
   */
  collider: StaticCollider | null = null;

  static sphere(radius: number, mass?: number): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.Sphere(Vec3.ZERO, radius)], mass);
  }

  static box(halfExtents: Vec3Like, mass?: number): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.Box(halfExtents)], mass);
  }

  /** Upright, with `height` between the centres of its two ends. */
  static capsule(radius: number, height: number, mass?: number): GenericRigidBody {
    const half = checkNumber(height, 'height', 0, MAX_COORDINATE) / 2;
    return GenericRigidBody.compound([new BodyShape.Capsule([0, -half, 0], [0, half, 0], radius)], mass);
  }

  /** Upright, with `height` from end to end. */
  static cylinder(radius: number, height: number, mass?: number): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.Cylinder(radius, height)], mass);
  }

  static hull(source: PointList | Model, mass?: number): GenericRigidBody {
    const shape = source instanceof Model ? BodyShape.Hull.fromModel(source) : new BodyShape.Hull(source);
    return GenericRigidBody.compound([shape], mass);
  }

  /** Static. */
  static mesh(model: Model): GenericRigidBody;
  static mesh(vertices: PointList, indices: ArrayLike<number>): GenericRigidBody;
  static mesh(source: PointList | Model, indices: ArrayLike<number> = []): GenericRigidBody {
    const shape = source instanceof Model ? BodyShape.Mesh.fromModel(source) : new BodyShape.Mesh(source, indices);
    return GenericRigidBody.compound([shape], 0);
  }

  /** Static. The arguments are those of `BodyShape.HeightField`. */
  static heightField(...field: ConstructorParameters<typeof BodyShape.HeightField>): GenericRigidBody {
    return GenericRigidBody.compound([new BodyShape.HeightField(...field)], 0);
  }

  /** The mass is spread evenly through the shapes. */
  static compound(shapes: readonly BodyShape[], mass?: number): GenericRigidBody {
    const type = mass === undefined || checkNumber(mass, 'mass', 0, MAX_MASS) > MIN_MASS ? 'dynamic' : 'static';
    const body = new GenericRigidBody(defineBody('body', type, readShapes(shapes, type), type === 'static' ? 0 : mass));
    return mass === undefined ? body.density(DEFAULT_DENSITY) : body;
  }

  /** Moves by its velocity, by `moveTo` or to a driver's targets, and is never pushed back. */
  static kinematic(shapes: readonly ConvexShape[]): GenericRigidBody {
    return new GenericRigidBody(defineBody('body', 'kinematic', readShapes(shapes, 'kinematic')));
  }

  /** Without the trims. */
  collisionShapes(): readonly BodyShape[] {
    // Only colliders have planes, and their bodies are hidden.
    return this.definition.shapes as readonly BodyShape[];
  }

  /** The type of the first shape. */
  shape(): BodyShape['type'] {
    return this.collisionShapes()[0].type;
  }

  /** Of the first shape: a box's half extents, or else the radius in x and any height in y. Zero if it has neither. */
  shapeSize(): Vec3 {
    const [shape] = this.collisionShapes();
    if (shape.type === 'box') return shape.halfExtents.clone();
    if (shape.type === 'capsule') return new Vec3(shape.radius, shape.centerA.distanceTo(shape.centerB));
    if (shape.type === 'cylinder') return new Vec3(shape.radius, shape.height);
    return new Vec3(shape.type === 'sphere' ? shape.radius : 0);
  }

  /** The same as `shapeSize`. */
  shapeSizeRef(): Readonly<Vec3> {
    return this.shapeSize();
  }

  /** Zero for a body that is not dynamic, which cannot be given one. */
  mass(): number;
  mass(kilograms: number): this;
  mass(...value: number[]): number | this {
    if (value.length === 0) return this.properties().mass;
    return this.#changeDynamic('a mass', { mass: checkDynamicMass(value[0], 'mass') });
  }

  /** The mass over the shapes' volume, in kg/m³. Where shapes overlap, each counts in full. */
  density(): number;
  density(density: number): this;
  density(...value: number[]): number | this {
    if (value.length === 0) return this.type() === 'dynamic' ? this.mass() / this.#volume() : 0;
    const density = checkNumber(value[0], 'density', Number.MIN_VALUE);
    this.#checkDynamic('a density');
    return this.mass(checkDynamicMass(density * this.#volume(), 'density x volume'));
  }

  /** A contact takes the geometric mean of its two sides' friction, so a zero on either side slides. */
  friction(): number;
  friction(coefficient: number): this;
  friction(...value: number[]): number | this {
    return this.#coefficient('friction', value);
  }

  /** The bounce, from 0 to 1. A contact takes the larger of its two sides'. */
  restitution(): number;
  restitution(coefficient: number): this;
  restitution(...value: number[]): number | this {
    return this.#coefficient('restitution', value);
  }

  /** Resists the rolling of spheres and capsules, with a torque of coefficient x radius x normal force. */
  rollingResistance(): number;
  rollingResistance(coefficient: number): this;
  rollingResistance(...value: number[]): number | this {
    return this.#coefficient('rollingResistance', value);
  }

  gravityScale(): number;
  gravityScale(scale: number): this;
  gravityScale(...value: number[]): number | this {
    return this.#coefficient('gravityScale', value);
  }

  /** Each substep of h seconds divides a velocity by 1 + damping x h. */
  damping(linear: number, angular: number): this {
    return this.#change({
      linearDamping: checkCoefficient('linearDamping', linear),
      angularDamping: checkCoefficient('angularDamping', angular),
    });
  }

  /** Keeps a dynamic body's centre of mass from moving along those axes of the world. */
  lockPosition(x: boolean, y: boolean, z: boolean): this {
    return this.#lock(0, x, y, z);
  }

  /** Keeps a dynamic body from turning about those axes of the world. */
  lockRotation(x: boolean, y: boolean, z: boolean): this {
    return this.#lock(3, x, y, z);
  }

  /** For small, fast things: continuous collision against moving bodies too. */
  continuous(): boolean;
  continuous(enabled: boolean): this;
  continuous(...value: boolean[]): boolean | this {
    return value.length === 0
      ? this.properties().isBullet
      : this.#change({ isBullet: checkBoolean(value[0], 'enabled') });
  }

  /** A sensor collides with nothing, and reports what enters and leaves it. */
  sensor(): boolean;
  sensor(enabled: boolean): this;
  sensor(...value: boolean[]): boolean | this {
    if (value.length === 0) return this.properties().isSensor;
    if (checkBoolean(value[0], 'enabled') && !this.definition.shapes.every(isConvex)) {
      throw new TumbleboneError('INVALID_STATE', 'A mesh or a height field has no inside, so it cannot be a sensor');
    }
    return this.#change({ isSensor: value[0] });
  }

  /** A signed 32-bit number of your own, which snapshots keep. */
  tag(): number;
  tag(tag: number): this;
  tag(...value: number[]): number | this {
    if (value.length === 0) return this.properties().tag;
    const tag = checkTag(value[0]);
    this.#beginChange().tag = tag;
    return this;
  }

  /** The collision group, from 0 to 63. It starts as `Layer.STATIC` or `Layer.DYNAMIC`. */
  layer(): number;
  layer(layer: number): this;
  layer(...value: number[]): number | this {
    if (value.length === 0) return this.properties().filter.group;
    return this.#changeFilter({ group: checkGroup(value[0], 'layer') });
  }

  /** Joins a group from 0 to 63, and ignores the groups in the mask. Either body of a pair can refuse it. */
  filter(group: number, mask: GroupMask): this {
    return this.#changeFilter(readFilter(group, mask));
  }

  /** Adds a weightless shape with a filter of its own, such as a cape that only the ground should stop. */
  trim(shape: ConvexShape, group: number, mask: GroupMask): this {
    const { shapes, trims } = this.definition;
    const trim = { shape: checkConvex(shape, 'shape'), filter: readFilter(group, mask) };
    if (this.link !== null) throw new TumbleboneError('INVALID_STATE', 'Add trims before the body joins a world');
    if (shapes.length + trims.length === MAX_SHAPES_PER_BODY) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `A body holds at most ${MAX_SHAPES_PER_BODY} shapes`);
    }
    // What is measured from a definition, such as its bounds, is cached by its identity.
    this.definition = { ...this.definition, trims: [...trims, trim] };
    return this;
  }

  /** @internal */
  [INSPECT](_depth: number, options: InspectOptions): string {
    const readFields = (): object => ({
      id: this.id(),
      tag: this.tag(),
      type: this.type(),
      mass: this.mass(),
      position: this.position(),
      linearVelocity: this.linearVelocity(),
    });
    return summarize(this, readFields, options);
  }

  /** @internal */
  setFamily(family: number | undefined): void {
    if (family !== this.properties().filter.family) this.#changeFilter({ family });
  }

  /** @internal */
  setArmature(armature: number): void {
    if (armature === this.properties().armature) return;
    this.#beginChange().armature = armature;
    this.link?.world.open().setArmature(this.link.id, armature);
  }

  /** @internal */
  setPassesTerrain(passesTerrain: boolean): void {
    if (passesTerrain === this.properties().passesTerrain) return;
    this.#beginChange().passesTerrain = passesTerrain;
    this.#sendFilters();
  }

  /**
   * Gives it other shapes and no trims, while it is in no world. With no mass it becomes kinematic.
   * @internal
   */
  remake(shapes: readonly ConvexShape[], mass: number): void {
    const properties = {
      ...this.definition.properties,
      mass,
      armature: 0,
      passesTerrain: false,
      ...(mass === 0 && { locks: 0 }),
    };
    const type = mass === 0 ? 'kinematic' : 'dynamic';
    this.definition = { role: 'body', type, shapes: readShapes(shapes, type), trims: [], properties };
  }

  /** @internal */
  properties(): BodyProperties {
    this.link?.world.checkNotBusy();
    return this.definition.properties;
  }

  /**
   * For a restore.
   * @internal
   */
  setProperties(properties: BodyProperties): void {
    this.setArmature(properties.armature);
    Object.assign(this.#beginChange(), properties);
    this.#sendProperties().#sendFilters();
  }

  #beginChange(): BodyProperties {
    this.link?.world.beginChange(this.link);
    return this.definition.properties;
  }

  #sendProperties(): this {
    this.link?.world.open().setProperties(this.link.id, propertiesRecord(this.definition.properties));
    return this;
  }

  #sendFilters(): this {
    this.link?.world.sendFilters(this.link, this.definition);
    return this;
  }

  #change(changes: Partial<BodyProperties>): this {
    Object.assign(this.#beginChange(), changes);
    return this.#sendProperties();
  }

  #changeFilter(changes: Partial<CollisionFilter>): this {
    const properties = this.#beginChange();
    properties.filter = { ...properties.filter, ...changes };
    return this.#sendFilters();
  }

  #checkDynamic(what: string): void {
    if (this.type() !== 'dynamic') throw new TumbleboneError('INVALID_STATE', `Only a dynamic body takes ${what}`);
  }

  #changeDynamic(what: string, changes: Partial<BodyProperties>): this {
    this.#checkDynamic(what);
    return this.#change(changes);
  }

  #coefficient(name: Coefficient, value: number[]): number | this {
    if (value.length === 0) return this.properties()[name];
    const coefficient = checkCoefficient(name, value[0]);
    this.#beginChange()[name] = coefficient;
    return this.#sendProperties();
  }

  #lock(firstBit: number, x: boolean, y: boolean, z: boolean): this {
    const bits = +checkBoolean(x, 'x') | (+checkBoolean(y, 'y') << 1) | (+checkBoolean(z, 'z') << 2);
    return this.#changeDynamic('locks', { locks: (this.properties().locks & ~(7 << firstBit)) | (bits << firstBit) });
  }

  #volume(): number {
    return sum(this.definition.shapes.filter(isConvex).map(volumeOf));
  }
}

/** Kasuga's name for a body. */
export type SimBody = GenericRigidBody;
