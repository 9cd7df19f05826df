import { checkNumber, invalidArgument } from '../../base/checks';
import { Quat, type QuatLike, readQuat } from '../../base/math/quat';
import { readDirection, readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { MAX_COORDINATE, MIN_SIZE } from '../limits';

export function readPoint(value: Vec3Like, name: string): Readonly<Vec3> {
  return Object.freeze(readVec3(value, name, MAX_COORDINATE));
}

export function readSize(value: unknown, name: string): number {
  return checkNumber(value, name, MIN_SIZE, MAX_COORDINATE);
}

export class Sphere {
  readonly type = 'sphere';
  readonly center: Readonly<Vec3>;
  readonly radius: number;

  constructor(center: Vec3Like, radius: number) {
    this.center = readPoint(center, 'center');
    this.radius = readSize(radius, 'radius');
    Object.freeze(this);
  }
}

export class Capsule {
  readonly type = 'capsule';
  readonly centerA: Readonly<Vec3>;
  readonly centerB: Readonly<Vec3>;
  readonly radius: number;

  constructor(centerA: Vec3Like, centerB: Vec3Like, radius: number) {
    this.centerA = readPoint(centerA, 'centerA');
    this.centerB = readPoint(centerB, 'centerB');
    this.radius = readSize(radius, 'radius');
    Object.freeze(this);
  }
}

export class Box {
  readonly type = 'box';
  readonly center: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly halfExtents: Readonly<Vec3>;

  constructor(halfExtents: Vec3Like);
  constructor(center: Vec3Like, halfExtents: Vec3Like);
  constructor(center: Vec3Like, rotation: QuatLike, halfExtents: Vec3Like);
  constructor(...args: [Vec3Like] | [Vec3Like, Vec3Like] | [Vec3Like, QuatLike, Vec3Like]) {
    this.center = readPoint(args.length > 1 ? args[0] : Vec3.ZERO, 'center');
    this.rotation = Object.freeze(readQuat(args.length === 3 ? args[1] : Quat.IDENTITY, 'rotation'));
    this.halfExtents = readPoint(args[args.length - 1], 'halfExtents');
    for (const size of this.halfExtents.toArray()) readSize(size, 'each of halfExtents');
    Object.freeze(this);
  }
}

/** Solid where normal · point <= offset. Only the world makes these. */
export class Plane {
  readonly type = 'plane';
  readonly normal: Readonly<Vec3>;
  readonly offset: number;

  constructor(normal: Vec3Like, offset: number) {
    this.normal = readDirection(normal, 'normal');
    this.offset = checkNumber(offset, 'offset', -MAX_COORDINATE, MAX_COORDINATE);
  }
}

export type PrimitiveShape = Sphere | Capsule | Box;

export function isPrimitive(value: unknown): value is PrimitiveShape {
  return value instanceof Sphere || value instanceof Capsule || value instanceof Box;
}

export function checkPrimitive(value: unknown, name: string): PrimitiveShape {
  if (isPrimitive(value)) return value;
  throw invalidArgument(name, 'a BodyShape that is a sphere, a capsule or a box', value);
}

export function primitiveVolume(shape: PrimitiveShape): number {
  if (shape.type === 'box') return 8 * shape.halfExtents.x * shape.halfExtents.y * shape.halfExtents.z;
  const length = shape.type === 'capsule' ? shape.centerA.distanceTo(shape.centerB) : 0;
  return Math.PI * shape.radius ** 2 * (length + (4 / 3) * shape.radius);
}
