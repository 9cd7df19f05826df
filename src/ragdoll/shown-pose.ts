import { clamp } from '../base/lists';
import { Quat } from '../base/quat';
import { Vec3 } from '../base/vec3';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { PhysicsJoint } from '../physics/joints';

interface Hinge {
  readonly parent: number;
  readonly child: number;
  readonly frameA: Quat;
  readonly frameB: Quat;
  readonly lower: number;
  readonly upper: number;
}

const [frame, relative] = [new Quat(), new Quat()];

/** The bodies as the skeleton is to show them: the first one's position and every one's rotation. */
export class ShownPose {
  readonly position = new Vec3();
  readonly rotations: readonly Quat[];
  readonly #earlierPosition: Vec3;
  readonly #earlierRotations: readonly Quat[];
  readonly #hinges: readonly Hinge[];

  constructor(
    private readonly bodies: readonly GenericRigidBody[],
    joints: readonly PhysicsJoint[],
  ) {
    this.rotations = bodies.map(() => new Quat());
    this.#earlierPosition = bodies[0].position();
    this.#earlierRotations = bodies.map((body) => body.rotation());
    this.#hinges = joints.flatMap(({ bodyA, bodyB, definition: { type, twist, localFrameA, localFrameB } }) => {
      if (type !== 'hinge' || twist === null) return [];
      const frames = { frameA: localFrameA.rotation, frameB: localFrameB.rotation };
      return [
        { parent: bodies.indexOf(bodyA), child: bodies.indexOf(bodyB), ...frames, lower: twist[0], upper: twist[1] },
      ];
    });
  }

  beforeFixedStep(): void {
    this.bodies[0].position(this.#earlierPosition);
    for (let i = 0; i < this.bodies.length; i++) this.bodies[i].rotation(this.#earlierRotations[i]);
  }

  /** An alpha of 0 is the state before the last fixed step, and 1 the state after it. */
  update(alpha: number): void {
    const { x, y, z } = this.bodies[0].position(this.position);
    const from = this.#earlierPosition;
    this.position.set(x + (1 - alpha) * (from.x - x), y + (1 - alpha) * (from.y - y), z + (1 - alpha) * (from.z - z));
    for (let i = 0; i < this.bodies.length; i++) {
      const rotation = this.bodies[i].rotation(this.rotations[i]);
      if (alpha < 1) this.#earlierRotations[i].slerp(rotation, alpha, rotation);
    }
    for (const hinge of this.#hinges) this.#holdWithinLimits(hinge);
  }

  /** A simulated hinge gives for an instant under a hard blow, and one frame of a broken knee is enough to see. */
  #holdWithinLimits({ parent, child, frameA, frameB, lower, upper }: Hinge): void {
    const rotation = this.rotations[child];
    this.rotations[parent].multiply(frameA, frame);
    const { z, w } = frame.invert(relative).multiply(rotation, relative).multiply(frameB, relative);
    const half = clamp(Math.atan2(w < 0 ? -z : z, Math.abs(w)), lower / 2, upper / 2);
    frame
      .multiply(relative.set(0, 0, Math.sin(half), Math.cos(half)), frame)
      .multiply(frameB.invert(relative), rotation);
  }
}
