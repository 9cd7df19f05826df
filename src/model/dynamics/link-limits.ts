/** How far IK may turn one link of a chain. Angles are in radians. */
import { checkNumber, invalidArgument } from '../../base/checks';
import { readDirection, readVec3, type Vec3, type Vec3Like } from '../../base/math/vec3';

/**
 * A box on the Euler angles (Rx·Ry·Rz) of the correction that IK adds to the link's animated rotation. The "mmd" method
 * puts it on the link's whole rotation instead.
 */
export class RotationLimit {
  readonly min: Readonly<Vec3>;
  readonly max: Readonly<Vec3>;

  constructor(min: Vec3Like, max: Vec3Like) {
    this.min = readVec3(min, 'min');
    this.max = readVec3(max, 'max');
    const { x, y, z } = this.max.sub(this.min);
    if (Math.min(x, y, z) < 0) throw invalidArgument('max', 'at least min on every axis', max);
  }
}

/** A cone about the uncorrected direction for a chain's first link, and about the previous segment for later ones. */
export class Rotor {
  constructor(readonly angle: number) {
    checkNumber(angle, 'angle', 0, Math.PI);
  }
}

/**
 * Keeps the link's segment at a right angle to `axis`, between `min` and `max` about it from `reference`. Both vectors
 * are in the link's uncorrected frame.
 */
export class Hinge {
  readonly axis: Readonly<Vec3>;
  readonly reference: Readonly<Vec3>;

  constructor(
    axis: Vec3Like,
    reference: Vec3Like,
    readonly min: number,
    readonly max: number,
  ) {
    this.axis = readDirection(axis, 'axis');
    const given = readDirection(reference, 'reference');
    if (Math.abs(given.dot(this.axis)) > 1e-3) throw invalidArgument('reference', 'perpendicular to axis', reference);
    this.reference = given.reject(this.axis).normalize();
    checkNumber(max, 'max', checkNumber(min, 'min', -Math.PI, Math.PI), Math.PI);
  }
}
