import { Quat } from '../../base/math/quat';
import { multiplyQuaternions, QUAT_SIZE, relativeRotation } from '../../base/math/quat-arrays';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';

/** A hinge's data: the rotations of its two frames, with their inverses, and the sines of half of its limits. */
const [INVERSE_A, FRAME_B, FRAME_A, INVERSE_B, LOWER, UPPER, HINGE_SIZE] = [0, 4, 8, 12, 16, 17, 18];

const inverse = new Quat();
const turn = new Float64Array(QUAT_SIZE);

/** A simulated hinge gives for an instant under a hard blow, and one frame of a broken knee is enough to see. */
export class HingeStops {
  readonly #hinges: readonly PhysicsJoint[];
  /** For each hinge that has limits, where the rotations of its parent and its child are. */
  readonly #offsets: number[] = [];
  readonly #data: Float64Array;

  constructor(
    private readonly bodies: readonly GenericRigidBody[],
    joints: readonly PhysicsJoint[],
  ) {
    this.#hinges = joints.filter(({ definition }) => definition.type === 'hinge');
    this.#data = new Float64Array(HINGE_SIZE * this.#hinges.length);
  }

  /** Call it before `hold`, unless no joint has changed since the last time. */
  readJoints(): void {
    const data = this.#data;
    const offsets = this.#offsets;
    let count = 0;
    for (const { bodyA, bodyB, definition } of this.#hinges) {
      const { localFrameA, localFrameB, tuning } = definition;
      if (!tuning.limit.enabled) continue;
      const at = HINGE_SIZE * count;
      localFrameA.rotation.writeTo(data, at + FRAME_A);
      localFrameB.rotation.writeTo(data, at + FRAME_B);
      localFrameA.rotation.invert(inverse).writeTo(data, at + INVERSE_A);
      localFrameB.rotation.invert(inverse).writeTo(data, at + INVERSE_B);
      data[at + LOWER] = Math.sin(tuning.limit.lower / 2);
      data[at + UPPER] = Math.sin(tuning.limit.upper / 2);
      offsets[2 * count] = QUAT_SIZE * this.bodies.indexOf(bodyA as GenericRigidBody);
      offsets[2 * count + 1] = QUAT_SIZE * this.bodies.indexOf(bodyB as GenericRigidBody);
      count++;
    }
    offsets.length = 2 * count;
  }

  /** Takes each body's rotation, and turns the hinges' children to bend about their axes, within their limits. */
  hold(rotations: Float64Array): void {
    const data = this.#data;
    const offsets = this.#offsets;
    for (let i = 0, at = 0; i < offsets.length; i += 2, at += HINGE_SIZE) {
      const parent = offsets[i];
      const child = offsets[i + 1];
      relativeRotation(rotations, parent, child, data, at + INVERSE_A, turn, 0);
      const z = turn[2];
      const w = turn[3];
      const bend = (w < 0 ? -z : z) / (Math.sqrt(z * z + w * w) || 1);
      const sine = Math.min(Math.max(bend, data[at + LOWER]), data[at + UPPER]);
      turn[0] = turn[1] = 0;
      turn[2] = sine;
      turn[3] = Math.sqrt(1 - sine * sine);
      multiplyQuaternions(data, at + FRAME_A, turn, 0, turn, 0);
      multiplyQuaternions(turn, 0, data, at + INVERSE_B, turn, 0);
      multiplyQuaternions(rotations, parent, turn, 0, rotations, child);
    }
  }
}
