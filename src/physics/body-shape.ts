import { checkNumber, invalidArgument } from '../base/checks';
import { Quat, type QuatLike, readQuat } from '../base/quat';
import { readVec3, Vec3, type Vec3Like } from '../base/vec3';
import { MAX_COORDINATE, MIN_SIZE } from './limits';

function readPoint(value: Vec3Like, name: string): Readonly<Vec3> {
  return Object.freeze(readVec3(value, name, MAX_COORDINATE));
}

function readSize(value: number, name: string): number {
  return checkNumber(value, name, MIN_SIZE, MAX_COORDINATE);
}

class Sphere {
  readonly type = 'sphere';
  readonly center: Readonly<Vec3>;
  readonly radius: number;

  constructor(center: Vec3Like, radius: number) {
    this.center = readPoint(center, 'center');
    this.radius = readSize(radius, 'radius');
    Object.freeze(this);
  }
}

class Capsule {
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

class Box {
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

/** Shapes are immutable, and are given in the frame of their body. */
export const BodyShape = Object.freeze({ Sphere, Capsule, Box });
export type BodyShape = Sphere | Capsule | Box;

/** Solid where normal · point <= offset. Only the world makes these. */
export interface PlaneShape {
  readonly type: 'plane';
  readonly normal: Vec3;
  readonly offset: number;
}

export function checkShape(value: unknown, name: string): BodyShape {
  if (value instanceof Sphere || value instanceof Capsule || value instanceof Box) return value;
  throw invalidArgument(name, 'a BodyShape', value);
}
