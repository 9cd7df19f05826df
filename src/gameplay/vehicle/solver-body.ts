import {
  type AddonWorld,
  STATE_ANGULAR_VELOCITY,
  STATE_LINEAR_VELOCITY,
  STATE_POSITION,
  STATE_ROTATION,
} from '../../../binding/addon';
import { addScaled, cross, load, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_PUSH } from '../../physics/limits';
import { pushRecord } from '../../physics/records';
import { type BodyLink, NO_MASS_DATA } from '../../physics/world/native-world';

const arm = new Vec3();
const moment = new Vec3();
const felt = new Vec3();

/** A chassis, or what a wheel stands on, for the length of one step. Points are measured from the world's origin. */
export class SolverBody {
  id = 0;
  mass = 0;
  /** Zero unless it is dynamic. */
  inverseMass = 0;
  readonly position = new Vec3();
  readonly rotation = new Quat();
  readonly localCenter = new Vec3();
  /** The inertia's xx, yy and zz in the body's frame. */
  readonly moments = new Vec3();
  /** What the wheels' forces turn it about. */
  readonly center = new Vec3();
  readonly velocity = new Vec3();
  readonly spin = new Vec3();
  readonly force = new Vec3();
  readonly #torque = new Vec3();
  readonly #inverseRotation = new Quat();
  /** The inverse inertia in the body's frame: xx, yy, zz, and xy, xz, yz. */
  readonly #inverseMoments = new Vec3();
  readonly #inverseProducts = new Vec3();
  /** Of the forces on it, how much it feels. */
  #share = 1;

  /** A body lighter than `minMass` moves as if it had that mass. */
  load(body: GenericRigidBody, minMass: number): this {
    const link = body.link as BodyLink;
    const { world, id, offset } = link;
    const isDynamic = body.type() === 'dynamic';
    const massData = isDynamic ? link.massData() : NO_MASS_DATA;
    this.id = id;
    this.mass = body.definition.properties.mass;
    this.#share = isDynamic ? Math.min(1, this.mass / minMass) : 0;
    this.inverseMass = isDynamic ? this.#share / this.mass : 0;
    load(world.states, offset + STATE_POSITION, this.position);
    Quat.fromArray(world.states, offset + STATE_ROTATION, this.rotation).normalize(this.rotation);
    this.rotation.invert(this.#inverseRotation);
    load(world.states, offset + STATE_LINEAR_VELOCITY, this.velocity);
    load(world.states, offset + STATE_ANGULAR_VELOCITY, this.spin);
    addScaled(this.rotation.rotate(load(massData, 0, this.localCenter), this.center), this.position, 1);
    load(massData, 3, this.moments);
    this.#invertInertia(massData);
    this.force.set(0, 0, 0);
    this.#torque.set(0, 0, 0);
    return this;
  }

  /** The spin that an angular impulse gives it. */
  spinFrom(impulse: Vec3, out: Vec3): Vec3 {
    if (this.inverseMass === 0) return out.set(0, 0, 0);
    const { x, y, z } = this.#inverseRotation.rotate(impulse, out);
    const own = this.#inverseMoments;
    const mixed = this.#inverseProducts;
    out.x = own.x * x + mixed.x * y + mixed.y * z;
    out.y = mixed.x * x + own.y * y + mixed.z * z;
    out.z = mixed.y * x + mixed.z * y + own.z * z;
    return this.rotation.rotate(out, out);
  }

  velocityAt(point: Vec3, out: Vec3): Vec3 {
    return addScaled(cross(this.spin, subtract(point, this.center, out), out), this.velocity, 1);
  }

  addForce(force: Vec3, point: Vec3, sign: 1 | -1): void {
    subtract(point, this.center, arm);
    addScaled(this.force, force, sign);
    addScaled(this.#torque, cross(arm, force, moment), sign);
  }

  /** Hands the engine the forces that have been added. */
  push(addon: AddonWorld): void {
    if (this.inverseMass === 0) return;
    addon.applyForce(this.id, this.#recordOf(this.force));
    addon.applyTorque(this.id, this.#recordOf(this.#torque));
  }

  #recordOf({ x, y, z }: Vec3): Float64Array {
    const scale = Math.min(this.#share, MAX_PUSH / 2 / Math.sqrt(x * x + y * y + z * z));
    felt.x = x * scale;
    felt.y = y * scale;
    felt.z = z * scale;
    return pushRecord(felt, null);
  }

  #invertInertia(massData: Float64Array): void {
    const { x: xx, y: yy, z: zz } = this.moments;
    const xy = massData[6];
    const xz = massData[7];
    const yz = massData[8];
    const a = yy * zz - yz * yz;
    const b = xz * yz - xy * zz;
    const c = xy * yz - xz * yy;
    const determinant = xx * a + xy * b + xz * c;
    const scale = determinant > 0 ? this.#share / determinant : 0;
    this.#inverseMoments.set(a * scale, (xx * zz - xz * xz) * scale, (xx * yy - xy * xy) * scale);
    this.#inverseProducts.set(b * scale, c * scale, (xy * xz - xx * yz) * scale);
  }
}
