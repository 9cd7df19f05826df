/** A body's record is its role and type, then the properties that can change, then its shapes. */
import { checkInteger, checkNumber } from '../../base/checks';
import {
  type BodyProperties,
  type BodyRole,
  type BodyType,
  checkCoefficient,
  checkDynamicMass,
  defineBody,
} from '../bodies/body-definition';
import { StaticCollider } from '../bodies/static-collider';
import { type CollisionFilter, checkGroup, FIRST_FAMILY } from '../collision-filter';
import { GenericRigidBody } from '../generic-rigid-body';
import { MAX_PUSH, MAX_SHAPES_PER_BODY } from '../limits';
import { type AnyShape, BodyShape, checkConvex, isConvex } from '../shapes/body-shape';
import { Plane } from '../shapes/primitives';
import type { SavedRecord } from './assignment';
import { hashOf, isBulky, type ShapeLibrary } from './bulky-shapes';
import { type ByteReader, type ByteWriter, badSnapshot, encode, readWhole, sameBytes } from './bytes';

// These lists are the format.
const ROLES = ['body', 'collider', 'worldAnchor', 'dragAnchor'] as const;
const TYPES = ['static', 'kinematic', 'dynamic'] as const;
const SHAPES = ['sphere', 'capsule', 'box', 'cylinder', 'plane', 'bulky'] as const;

const TYPE_OF_ROLE: Partial<Record<BodyRole, BodyType>> = {
  collider: 'static',
  worldAnchor: 'static',
  dragAnchor: 'kinematic',
};

const HAS_FAMILY = 128;

// They share a byte with the locks.
const PASSES_TERRAIN = 64;
const HAS_ARMATURE = 128;

function writeFilter(out: ByteWriter, { group, ignored, family }: CollisionFilter): void {
  out.u8(family === undefined ? group : group + HAS_FAMILY);
  out.u32(ignored.low);
  out.u32(ignored.high);
  if (family !== undefined) out.u32(family);
}

function readFilter(input: ByteReader): CollisionFilter {
  const head = input.u8();
  const filter = { group: checkGroup(head % HAS_FAMILY, 'a group'), ignored: { low: input.u32(), high: input.u32() } };
  if (head < HAS_FAMILY) return filter;
  return { ...filter, family: checkInteger(input.u32(), 'a family', FIRST_FAMILY, 2 ** 31 - 1) };
}

function writeProperties(out: ByteWriter, properties: BodyProperties): void {
  out.f64(properties.mass);
  out.f64(properties.friction);
  out.f64(properties.restitution);
  out.f64(properties.rollingResistance);
  out.f64(properties.linearDamping);
  out.f64(properties.angularDamping);
  out.f64(properties.gravityScale);
  const { locks, passesTerrain, armature } = properties;
  out.u8(locks | (passesTerrain ? PASSES_TERRAIN : 0) | (armature > 0 ? HAS_ARMATURE : 0));
  if (armature > 0) out.f64(armature);
  out.flag(properties.isBullet);
  out.flag(properties.isSensor);
  writeFilter(out, properties.filter);
  out.u32(properties.tag);
}

function readRestraints(
  input: ByteReader,
  type: BodyType,
): Pick<BodyProperties, 'locks' | 'passesTerrain' | 'armature'> {
  const bits = checkInteger(input.u8(), 'locks', 0, type === 'dynamic' ? 255 : 0);
  return {
    locks: bits % PASSES_TERRAIN,
    passesTerrain: (bits & PASSES_TERRAIN) !== 0,
    armature: bits & HAS_ARMATURE ? checkNumber(input.f64(), 'added inertia', Number.MIN_VALUE, MAX_PUSH) : 0,
  };
}

function readProperties(input: ByteReader, type: BodyType): BodyProperties {
  return {
    mass: type === 'dynamic' ? checkDynamicMass(input.f64(), 'mass') : checkNumber(input.f64(), 'mass', 0, 0),
    friction: checkCoefficient('friction', input.f64()),
    restitution: checkCoefficient('restitution', input.f64()),
    rollingResistance: checkCoefficient('rollingResistance', input.f64()),
    linearDamping: checkCoefficient('linearDamping', input.f64()),
    angularDamping: checkCoefficient('angularDamping', input.f64()),
    gravityScale: checkCoefficient('gravityScale', input.f64()),
    ...readRestraints(input, type),
    isBullet: input.flag(),
    isSensor: input.flag(),
    filter: readFilter(input),
    tag: input.u32() | 0,
  };
}

function writeShape(out: ByteWriter, shape: AnyShape): void {
  out.choice(SHAPES, isBulky(shape) ? 'bulky' : shape.type);
  switch (shape.type) {
    case 'sphere':
      out.vector(shape.center);
      out.f64(shape.radius);
      break;
    case 'capsule':
      out.vector(shape.centerA);
      out.vector(shape.centerB);
      out.f64(shape.radius);
      break;
    case 'box':
      out.vector(shape.center);
      out.rotation(shape.rotation);
      out.vector(shape.halfExtents);
      break;
    case 'cylinder':
      out.vector(shape.center);
      out.rotation(shape.rotation);
      out.f64(shape.radius);
      out.f64(shape.height);
      break;
    case 'plane':
      out.vector(shape.normal);
      out.f64(shape.offset);
      break;
    default:
      out.u64(hashOf(shape));
  }
}

function readShape(input: ByteReader, library: ShapeLibrary): AnyShape {
  switch (input.choice(SHAPES)) {
    case 'sphere':
      return new BodyShape.Sphere(input.vector(), input.f64());
    case 'capsule':
      return new BodyShape.Capsule(input.vector(), input.vector(), input.f64());
    case 'box':
      return new BodyShape.Box(input.vector(), input.rotation(), input.vector());
    case 'cylinder':
      return new BodyShape.Cylinder(input.vector(), input.rotation(), input.f64(), input.f64());
    case 'plane':
      return new Plane(input.vector(), input.f64());
    case 'bulky':
      return library.find(input.u64());
  }
}

function writeShapes(out: ByteWriter, { definition: { shapes, trims } }: GenericRigidBody): void {
  out.u32(shapes.length);
  out.u32(trims.length);
  for (const shape of shapes) writeShape(out, shape);
  for (const { shape, filter } of trims) {
    writeShape(out, shape);
    writeFilter(out, filter);
  }
}

export function writeBody(out: ByteWriter, body: GenericRigidBody): void {
  out.choice(ROLES, body.definition.role);
  out.choice(TYPES, body.definition.type);
  writeProperties(out, body.definition.properties);
  writeShapes(out, body);
}

export class SavedBody implements SavedRecord<GenericRigidBody> {
  readonly #role: BodyRole;
  readonly #type: BodyType;
  readonly #properties: BodyProperties;
  /** Only read if the body has to be built. */
  readonly #shapes: Uint8Array;

  constructor(
    input: ByteReader,
    private readonly library: ShapeLibrary,
  ) {
    this.#role = input.choice(ROLES);
    this.#type = input.choice(TYPES);
    this.#properties = readProperties(input, this.#type);
    this.#shapes = input.bytes(input.left());
    if ((TYPE_OF_ROLE[this.#role] ?? this.#type) !== this.#type) throw badSnapshot(`a ${this.#role} is ${this.#type}`);
  }

  likeness(body: GenericRigidBody): number {
    const { role, type, properties } = body.definition;
    if (role !== this.#role || type !== this.#type) return 0;
    if (
      !sameBytes(
        this.#shapes,
        encode((out) => writeShapes(out, body)),
      )
    )
      return 0;
    return properties.tag === this.#properties.tag ? 2 : 1;
  }

  build(): GenericRigidBody {
    const body = readWhole(this.#shapes, (input) => this.#readShapes(input));
    return this.#role === 'collider' ? new StaticCollider(body).body : body;
  }

  check({ definition: { shapes } }: GenericRigidBody): void {
    if (this.#properties.isSensor && (this.#role !== 'body' || !shapes.every(isConvex)))
      throw badSnapshot('terrain is a sensor');
  }

  apply(body: GenericRigidBody): void {
    body.setProperties(this.#properties);
  }

  #readShapes(input: ByteReader): GenericRigidBody {
    const [least, most] = this.#role === 'body' || this.#role === 'collider' ? [1, MAX_SHAPES_PER_BODY] : [0, 0];
    const length = checkInteger(input.u32(), 'the number of shapes', least, most);
    const trimCount = checkInteger(input.u32(), 'the number of trims', 0, most - length);
    const shapes = Array.from({ length }, () => readShape(input, this.library));
    for (const shape of shapes) {
      if (this.#type !== 'static') checkConvex(shape, 'the shape of a body that moves');
      if (shape.type === 'plane' && this.#role !== 'collider') throw badSnapshot('a body is a plane');
    }
    const definition = defineBody(this.#role, this.#type, Object.freeze(shapes));
    for (let i = 0; i < trimCount; i++) {
      definition.trims.push({
        shape: checkConvex(readShape(input, this.library), 'a trim'),
        filter: readFilter(input),
      });
    }
    return new GenericRigidBody(definition);
  }
}
