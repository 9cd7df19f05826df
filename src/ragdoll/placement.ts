import { Quat } from '../base/math/quat';
import { multiplyQuaternions, QUAT_SIZE } from '../base/math/quat-arrays';
import { Vec3 } from '../base/math/vec3';

/**
 * A model's place lies on the coarser grid and its bodies' offsets on the finer, so that their sums are exact out to
 * 500,000 km. A fall is chaotic: one bit rounded differently far from the origin would make it another fall.
 */
const PLACE_GRID = 2 ** 16;
const OFFSET_GRID = 2 ** 24;

const turn = new Float64Array(QUAT_SIZE);

export function snapPlace({ x, y, z }: Vec3, out = new Vec3()): Vec3 {
  return out.set(snap(x, PLACE_GRID), snap(y, PLACE_GRID), snap(z, PLACE_GRID));
}

export function snapOffset(metres: number): number {
  return snap(metres, OFFSET_GRID);
}

function snap(value: number, grid: number): number {
  return Math.round(value * grid) / grid;
}

/** Where a model stands in the world, in metres. Each method converts its argument in place. */
export class Placement {
  readonly position = new Vec3();
  readonly rotation = new Quat();
  readonly #inverse = new Quat();

  /** Returns whether that moved it. */
  set(position: Vec3, rotation: Quat): boolean {
    const { x, y, z } = this.position;
    const now = snapPlace(position, this.position);
    const was = this.rotation;
    const hasTurned = rotation.x !== was.x || rotation.y !== was.y || rotation.z !== was.z || rotation.w !== was.w;
    was.set(rotation.x, rotation.y, rotation.z, rotation.w).invert(this.#inverse);
    return hasTurned || now.x !== x || now.y !== y || now.z !== z;
  }

  /** Returns a function that puts it back. */
  bookmark(): () => void {
    const position = this.position.toArray();
    const rotation = this.rotation.toArray();
    return () => this.set(Vec3.fromArray(position), Quat.fromArray(rotation));
  }

  pointToWorld(point: Vec3): Vec3 {
    const { x, y, z } = this.rotation.rotate(point, point);
    return point.set(this.position.x + snapOffset(x), this.position.y + snapOffset(y), this.position.z + snapOffset(z));
  }

  pointToModel(point: Vec3): Vec3 {
    point.set(point.x - this.position.x, point.y - this.position.y, point.z - this.position.z);
    return this.#inverse.rotate(point, point);
  }

  rotationToWorld(rotation: Quat): Quat {
    return this.rotation.multiply(rotation, rotation);
  }

  rotationToModel(rotation: Quat): Quat {
    return this.#inverse.multiply(rotation, rotation);
  }

  rotationsToModel(rotations: Float64Array): void {
    const { x, y, z } = this.#inverse;
    if (x === 0 && y === 0 && z === 0) return;
    this.#inverse.writeTo(turn, 0);
    for (let at = 0; at < rotations.length; at += QUAT_SIZE) multiplyQuaternions(turn, 0, rotations, at, rotations, at);
  }
}
