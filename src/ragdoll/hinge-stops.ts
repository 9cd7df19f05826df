import { multiplyQuaternions, QUAT_SIZE, turnBetween } from '../base/quaternions';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { JointDefinition, JointTuning } from '../physics/joints/definition';
import type { PhysicsJoint } from '../physics/joints/physics-joint';

/** A hinge's numbers: the rotations of its two frames, with their inverses, and the sines of half of its limits. */
const [INVERSE_A, FRAME_B, FRAME_A, INVERSE_B, LOWER, UPPER, HINGE_SIZE] = [0, 4, 8, 12, 16, 17, 18];

interface Hinge {
  readonly parent: number;
  readonly child: number;
  readonly definition: JointDefinition;
  /** The one that its numbers were taken from. */
  tuning: JointTuning | null;
  isLimited: boolean;
}

const turn = new Float64Array(QUAT_SIZE);

/** A simulated hinge gives for an instant under a hard blow, and one frame of a broken knee is enough to see. */
export class HingeStops {
  readonly #hinges: readonly Hinge[];
  readonly #numbers: Float64Array;

  constructor(bodies: readonly GenericRigidBody[], joints: readonly PhysicsJoint[]) {
    this.#hinges = joints
      .filter(({ definition }) => definition.type === 'hinge')
      .map(({ bodyA, bodyB, definition }) => ({
        parent: bodies.indexOf(bodyA as GenericRigidBody),
        child: bodies.indexOf(bodyB as GenericRigidBody),
        definition,
        tuning: null,
        isLimited: false,
      }));
    this.#numbers = new Float64Array(HINGE_SIZE * this.#hinges.length);
  }

  /** Takes each body's rotation, and turns the hinges' children to bend about their axes, within their limits. */
  hold(rotations: Float64Array): void {
    for (let i = 0; i < this.#hinges.length; i++) {
      const hinge = this.#hinges[i];
      if (hinge.tuning !== hinge.definition.tuning) this.#read(hinge, HINGE_SIZE * i);
      if (hinge.isLimited) this.#holdOne(rotations, hinge, HINGE_SIZE * i);
    }
  }

  #read(hinge: Hinge, at: number): void {
    const { localFrameA, localFrameB, tuning } = hinge.definition;
    localFrameA.rotation.writeTo(this.#numbers, at + FRAME_A);
    localFrameB.rotation.writeTo(this.#numbers, at + FRAME_B);
    localFrameA.rotation.invert().writeTo(this.#numbers, at + INVERSE_A);
    localFrameB.rotation.invert().writeTo(this.#numbers, at + INVERSE_B);
    this.#numbers[at + LOWER] = Math.sin(tuning.limit.lower / 2);
    this.#numbers[at + UPPER] = Math.sin(tuning.limit.upper / 2);
    hinge.tuning = tuning;
    hinge.isLimited = tuning.limit.enabled;
  }

  #holdOne(rotations: Float64Array, { parent, child }: Hinge, at: number): void {
    const numbers = this.#numbers;
    turnBetween(rotations, QUAT_SIZE * parent, QUAT_SIZE * child, numbers, at + INVERSE_A, turn, 0);
    const z = turn[2];
    const w = turn[3];
    const bend = (w < 0 ? -z : z) / (Math.sqrt(z * z + w * w) || 1);
    const sine = Math.min(Math.max(bend, numbers[at + LOWER]), numbers[at + UPPER]);
    turn[0] = turn[1] = 0;
    turn[2] = sine;
    turn[3] = Math.sqrt(1 - sine * sine);
    multiplyQuaternions(numbers, at + FRAME_A, turn, 0, turn, 0);
    multiplyQuaternions(turn, 0, numbers, at + INVERSE_B, turn, 0);
    multiplyQuaternions(rotations, QUAT_SIZE * parent, turn, 0, rotations, QUAT_SIZE * child);
  }
}
