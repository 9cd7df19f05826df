import type { AddonGeometry } from '../../../binding/addon';
import { load, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import { hasGroup } from '../../physics/collision-filter';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_COORDINATE } from '../../physics/limits';
import { castRecord, rayRecord } from '../../physics/records';
import { Cylinder } from '../../physics/shapes/hulls';
import type { WorldCore } from '../../physics/world/world-core';
import type { VehicleSettings } from './tuning';
import type { Wheel } from './wheel';

/** The cosine of 75°. Anything steeper is a wall, which a wheel must not climb. */
const MIN_UPRIGHTNESS = 0.26;
/** A cast starts so many radii above the top of the travel, to measure a wheel that has bottomed out. */
const HEADROOM = 0.25;
const MAX_PASSED_THROUGH = 16;
const Y_TO_X = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

const down = new Vec3();

/** Finds what is under a car's wheels, among the things that its chassis collides with. */
export class WheelCaster {
  readonly #tyre: Cylinder;
  readonly #geometry: AddonGeometry;
  readonly #filter = { mask: { low: 0, high: 0 }, seesSensors: false, ticksAgo: 0, ignoredIds: [0] };

  constructor(
    private readonly core: WorldCore,
    private readonly chassis: GenericRigidBody,
    private readonly tuning: VehicleSettings,
  ) {
    this.#tyre = new Cylinder(Vec3.ZERO, Y_TO_X, tuning.wheelRadius, tuning.wheelWidth);
    this.#geometry = this.#tyre.native();
  }

  /** Sets the wheel's reach, and its normal and lean if it finds anything. */
  findGround(wheel: Wheel, up: Vec3): GenericRigidBody | null {
    const { position } = wheel.castStart;
    const headroom = HEADROOM * this.tuning.wheelRadius;
    position.x = wheel.mount.x + headroom * up.x;
    position.y = wheel.mount.y + headroom * up.y;
    position.z = wheel.mount.z + headroom * up.z;
    subtract(Vec3.ZERO, up, down);
    let ground: GenericRigidBody | null = null;
    const isInRange = Math.max(Math.abs(position.x), Math.abs(position.y), Math.abs(position.z)) <= MAX_COORDINATE;
    if (isInRange && this.core.native.settings.enableCollisions) {
      this.#readFilter();
      ground = this.#cast(wheel, false);
      // A tyre that is sunk in something, or against a wall, still stands on what is straight under its hub.
      if (ground !== null && !this.#isFooting(wheel)) ground = this.#cast(wheel, true);
      if (ground !== null && wheel.lean < MIN_UPRIGHTNESS) ground = null;
    }
    if (ground === null) wheel.reach = this.tuning.suspensionTravel;
    return ground;
  }

  #isFooting(wheel: Wheel): boolean {
    return wheel.reach > -HEADROOM * this.tuning.wheelRadius && wheel.lean >= MIN_UPRIGHTNESS;
  }

  #readFilter(): void {
    const { group, ignored } = this.chassis.definition.properties.filter;
    const allowed = this.core.native.settings.layers.rows[group];
    const { mask, ignoredIds } = this.#filter;
    mask.low = (allowed.low & ~ignored.low) >>> 0;
    mask.high = (allowed.high & ~ignored.high) >>> 0;
    ignoredIds.length = 1;
    ignoredIds[0] = this.chassis.id() as number;
  }

  #cast(wheel: Wheel, isRay: boolean): GenericRigidBody | null {
    const { wheelRadius, suspensionTravel } = this.tuning;
    const { native, contents } = this.core;
    const filter = this.#filter;
    const lead = (isRay ? 1 + HEADROOM : HEADROOM) * wheelRadius;
    while (filter.ignoredIds.length <= MAX_PASSED_THROUGH) {
      const answer = isRay
        ? rayRecord(filter, wheel.castStart.position, down, lead + suspensionTravel)
        : castRecord(filter, this.#tyre, wheel.castStart, down, lead + suspensionTravel);
      if (isRay) native.open().castRay(answer);
      else native.open().castShape(answer, this.#geometry);
      if (answer[0] === 0) break;
      const body = contents.bodyWithId(answer[0]);
      if (this.#collidesWith(body)) {
        wheel.reach = answer[1] - lead;
        const { x, y, z } = load(answer, 5, wheel.normal.direction);
        wheel.lean = -(x * down.x + y * down.y + z * down.z);
        return body;
      }
      filter.ignoredIds.push(answer[0]);
    }
    return null;
  }

  /** What a query's mask cannot say. */
  #collidesWith(body: GenericRigidBody): boolean {
    const { joints, definition } = this.chassis;
    const { group } = definition.properties.filter;
    const { ignored } = body.definition.properties.filter;
    if (hasGroup(ignored, group)) return false;
    for (const joint of joints) {
      if ((joint.bodyA === body || joint.bodyB === body) && !joint.definition.collideConnected) return false;
    }
    return body.type() === 'static' || this.core.native.settings.enableSelfCollisions;
  }
}
