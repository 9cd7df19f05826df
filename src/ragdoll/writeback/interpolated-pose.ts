import { nlerpQuaternions, QUAT_SIZE } from '../../base/math/quat-arrays';
import { Fraction } from '../../base/math/slerp';
import { Vec3 } from '../../base/math/vec3';
import { BodyStateReader } from '../../physics/bodies/body-state-reader';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { Placement } from '../placement';
import { HingeStops } from './hinge-stops';

const fraction = new Fraction();

/** The bodies as the skeleton is to show them, in model space: the first one's position and every one's rotation. */
export class InterpolatedPose {
  readonly position = new Vec3();
  readonly rotations: Float64Array;
  readonly #previousPosition = new Vec3();
  readonly #previousRotations: Float64Array;
  readonly #reader: BodyStateReader;
  readonly #hinges: HingeStops;
  #changesSeen = -1;

  constructor(bodies: readonly GenericRigidBody[], joints: readonly PhysicsJoint[]) {
    this.rotations = new Float64Array(QUAT_SIZE * bodies.length);
    this.#previousRotations = this.rotations.slice();
    this.#reader = new BodyStateReader(bodies);
    this.#hinges = new HingeStops(bodies, joints);
    this.remember();
  }

  /** Call it before each fixed step. */
  remember(): void {
    this.#reader.readPose(this.#previousPosition, this.#previousRotations);
  }

  /** An alpha of 0 is the state before the last fixed step, and 1 the state after it. */
  update(alpha: number, placement: Placement): void {
    this.#reader.readPose(this.position, this.rotations);
    const { x, y, z } = this.position;
    const from = this.#previousPosition;
    this.position.set(x + (1 - alpha) * (from.x - x), y + (1 - alpha) * (from.y - y), z + (1 - alpha) * (from.z - z));
    placement.pointToModel(this.position);
    fraction.value = alpha;
    if (alpha < 1) nlerpQuaternions(this.#previousRotations, this.rotations, fraction);
    placement.rotationsToModel(this.rotations);
    if (this.#changesSeen !== this.#reader.changes) this.#hinges.readJoints();
    this.#changesSeen = this.#reader.changes;
    this.#hinges.hold(this.rotations);
  }
}
