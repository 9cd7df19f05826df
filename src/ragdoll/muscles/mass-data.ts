import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { NO_MASS_DATA } from '../../physics/world/native-world';

/** A body's mass as its engine has it, in the body's frame. All zero unless it is dynamic and in a world. */
export class MassData {
  readonly mass: number;
  readonly center: Vec3;
  /** About the centre: xx, yy, zz, and xy, xz, yz. */
  readonly #moments: Vec3;
  readonly #products: Vec3;

  constructor(readonly body: GenericRigidBody) {
    const numbers = body.link?.massData() ?? NO_MASS_DATA;
    this.mass = body.mass();
    [this.center, this.#moments, this.#products] = [0, 3, 6].map((at) => Vec3.fromArray(numbers, at));
  }

  worldCenter(): Vec3 {
    return this.body.toWorldPoint(this.center);
  }

  /** About an axis through the centre, averaged over all directions. */
  meanMoment(): number {
    return (this.#moments.x + this.#moments.y + this.#moments.z) / 3;
  }

  /** The same about a point in the world, as if the centre had that mass. */
  momentAbout(point: Vec3, mass = this.mass): number {
    const arm = this.body.positionFrom(point).add(this.body.rotation().rotate(this.center));
    return this.meanMoment() + (2 / 3) * mass * arm.dot(arm);
  }

  /** Turns an angular acceleration into its torque, in place. */
  timesInertia(v: Vec3): Vec3 {
    const { x: xx, y: yy, z: zz } = this.#moments;
    const { x: xy, y: xz, z: yz } = this.#products;
    return v.set(xx * v.x + xy * v.y + xz * v.z, xy * v.x + yy * v.y + yz * v.z, xz * v.x + yz * v.y + zz * v.z);
  }
}

export function totalMass(bodies: readonly MassData[]): number {
  return sum(bodies.map(({ mass }) => mass));
}

export function totalMomentAbout(bodies: readonly MassData[], point: Vec3): number {
  return sum(bodies.map((body) => body.momentAbout(point)));
}
