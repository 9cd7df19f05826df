import { Frame } from '../../base/math/frame';
import { nlerp } from '../../base/math/in-place-rotations';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type Placement, snapOffset } from '../placement';
import type { BodyAttachment } from './body-attachment';
import { attachmentInWorld } from './body-attachment';

/** In m/s. What goes faster has been cut or teleported to its place, and has no speed worth keeping. */
export const JUMP_SPEED = 50;

const step = new Frame();

/** Where the last two frames' poses put some bodies, so that each fixed step between them has a target of its own. */
export class BodyTargets {
  /** The time between the two; zero until there have been two. */
  seconds = 0;
  #before: readonly Frame[];
  #after: readonly Frame[];
  #isEmpty = true;

  constructor(
    private readonly attachments: readonly BodyAttachment[],
    private readonly metresPerUnit: number,
  ) {
    this.#before = attachments.map(() => new Frame());
    this.#after = attachments.map(() => new Frame());
  }

  update(pose: SkeletonPose, placement: Placement, seconds: number): void {
    const spare = this.#before;
    this.#before = this.#after;
    this.#after = spare;
    for (let i = 0; i < this.attachments.length; i++) {
      attachmentInWorld(this.attachments[i], pose, this.metresPerUnit, placement, spare[i]);
    }
    this.seconds = this.#isEmpty ? 0 : seconds;
    this.#isEmpty = false;
  }

  /** The next update starts afresh. */
  forget(): void {
    this.#isEmpty = true;
    this.seconds = 0;
  }

  isEmpty(): boolean {
    return this.#isEmpty;
  }

  /** Whether it has gone too far in this frame to have travelled there. */
  hasJumped(body: number): boolean {
    return !(this.#before[body].position.distanceTo(this.#after[body].position) < JUMP_SPEED * this.seconds);
  }

  /** That far through the frame. One that has jumped is at its end throughout. */
  read(body: number, progress: number, out: Frame): Frame {
    const to = this.#after[body];
    const from = this.hasJumped(body) ? to : this.#before[body];
    const left = 1 - progress;
    out.position.set(
      to.position.x + snapOffset(left * (from.position.x - to.position.x)),
      to.position.y + snapOffset(left * (from.position.y - to.position.y)),
      to.position.z + snapOffset(left * (from.position.z - to.position.z)),
    );
    nlerp(to.rotation, from.rotation, left, out.rotation);
    return out;
  }

  /** Sends a kinematic body to its target in the coming fixed step. A jump pushes nothing aside. */
  lead(kinematic: GenericRigidBody, body: number, progress: number): void {
    const { position, rotation } = this.read(body, progress, step);
    if (this.hasJumped(body)) kinematic.teleport(position, rotation);
    kinematic.moveTo(position, rotation, 0);
  }
}
