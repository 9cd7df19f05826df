import { Frame } from '../../base/math/frame';
import { MATRIX_SIZE, matrixPosition, unmirroredRotation } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type Placement, snapOffset } from '../placement';

/** In m/s. What goes faster has been cut or teleported to its place, and has no speed worth keeping. */
export const JUMP_SPEED = 50;

const [step, shift] = [new Frame(), new Vec3()];

/** Where a body sits on a skeleton. */
export interface BodySeat {
  /** Null is the model's origin. */
  readonly bone: Bone | null;
  /** Within the bone, in metres; by default none. */
  readonly offset?: Frame;
}

/** Where a pose puts a body in the world. */
export function seatInWorld(
  { bone, offset }: BodySeat,
  pose: SkeletonPose,
  metresPerUnit: number,
  placement: Placement,
  out = new Frame(),
): Frame {
  const { position, rotation } = out;
  if (bone === null) {
    position.set(0, 0, 0);
    rotation.set(0, 0, 0, 1);
  } else {
    const { x, y, z } = matrixPosition(pose.world, bone.index * MATRIX_SIZE, position);
    position.set(x * metresPerUnit, y * metresPerUnit, z * metresPerUnit);
    unmirroredRotation(pose.world, bone.index * MATRIX_SIZE, rotation);
  }
  if (offset !== undefined) {
    const { x, y, z } = rotation.rotate(offset.position, shift);
    position.set(position.x + x, position.y + y, position.z + z);
    rotation.multiply(offset.rotation, rotation);
  }
  placement.pointToWorld(position);
  placement.rotationToWorld(rotation);
  return out;
}

/** Where the last two frames' poses put some bodies, so that each fixed step between them has a target of its own. */
export class BodyTargets {
  /** The time between the two; zero until there have been two. */
  seconds = 0;
  #before: readonly Frame[];
  #after: readonly Frame[];
  #isEmpty = true;

  constructor(
    private readonly seats: readonly BodySeat[],
    private readonly metresPerUnit: number,
  ) {
    this.#before = seats.map(() => new Frame());
    this.#after = seats.map(() => new Frame());
  }

  update(pose: SkeletonPose, placement: Placement, seconds: number): void {
    const spare = this.#before;
    this.#before = this.#after;
    this.#after = spare;
    for (let i = 0; i < this.seats.length; i++)
      seatInWorld(this.seats[i], pose, this.metresPerUnit, placement, spare[i]);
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

/** Between neighbouring frames it is as good as slerp, and needs no trigonometry. */
export function nlerp(from: Quat, to: Quat, share: number, out = new Quat()): Quat {
  const kept = 1 - share;
  const taken = from.dot(to) < 0 ? -share : share;
  out.set(
    kept * from.x + taken * to.x,
    kept * from.y + taken * to.y,
    kept * from.z + taken * to.z,
    kept * from.w + taken * to.w,
  );
  return out.normalize(out);
}
