import { nlerpQuaternions, QUAT_SIZE } from '../../base/math/quat-arrays';
import { Share } from '../../base/math/slerp';
import { Vec3 } from '../../base/math/vec3';
import { BodySurvey } from '../../physics/bodies/body-survey';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { Placement } from '../placement';
import { HingeStops } from './hinge-stops';

const share = new Share();

/** The bodies as the skeleton is to show them, in model space: the first one's position and every one's rotation. */
export class ShownPose {
  readonly position = new Vec3();
  readonly rotations: Float64Array;
  readonly #earlierPosition = new Vec3();
  readonly #earlierRotations: Float64Array;
  readonly #survey: BodySurvey;
  readonly #hinges: HingeStops;
  #changesSeen = -1;

  constructor(bodies: readonly GenericRigidBody[], joints: readonly PhysicsJoint[]) {
    this.rotations = new Float64Array(QUAT_SIZE * bodies.length);
    this.#earlierRotations = this.rotations.slice();
    this.#survey = new BodySurvey(bodies);
    this.#hinges = new HingeStops(bodies, joints);
    this.remember();
  }

  /** Call it before each fixed step. */
  remember(): void {
    this.#survey.readPose(this.#earlierPosition, this.#earlierRotations);
  }

  /** An alpha of 0 is the state before the last fixed step, and 1 the state after it. */
  update(alpha: number, placement: Placement): void {
    this.#survey.readPose(this.position, this.rotations);
    const { x, y, z } = this.position;
    const from = this.#earlierPosition;
    this.position.set(x + (1 - alpha) * (from.x - x), y + (1 - alpha) * (from.y - y), z + (1 - alpha) * (from.z - z));
    placement.pointToModel(this.position);
    share.value = alpha;
    if (alpha < 1) nlerpQuaternions(this.#earlierRotations, this.rotations, share);
    placement.rotationsToModel(this.rotations);
    if (this.#changesSeen !== this.#survey.changes) this.#hinges.readJoints();
    this.#changesSeen = this.#survey.changes;
    this.#hinges.hold(this.rotations);
  }
}
