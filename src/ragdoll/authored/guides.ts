import { Frame } from '../../base/math/frame';
import { blendFrames, composeFrames } from '../../base/math/in-place-frames';
import type { SkeletonPose } from '../../model/skeleton-pose';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Placement } from '../placement';
import { attachmentInWorld } from '../rig/body-attachment';
import type { Assembly } from './assembly';
import { makeFrames, readFrameOf } from './frames';

/** A place on a limp body of the profile's. */
export interface Mount {
  readonly carrier: GenericRigidBody;
  readonly offset: Frame;
}

/** Of the addon's `moveBodies`: the seconds and the count, and then each body's id, position and rotation. */
const [HEADER_SIZE, MOVE_SIZE] = [2, 8];

const scratch = new Frame();

/** Leads an assembly's kinematic bodies evenly through the fixed steps from one frame's pose to the next. */
export class Guides {
  /** For each body, where the last `aim` put it if it is kinematic. */
  targets: readonly Frame[];
  /** For each body. One that has a mount follows that, a step behind, and not the pose. */
  mounts: readonly (Mount | null)[];
  #starts: readonly Frame[];
  /** A world that is stepped outside a frame must not send them back. */
  #progress = 0;
  readonly #record: Float64Array;

  constructor(private readonly assembly: Assembly) {
    const { length } = assembly.bodies;
    this.targets = makeFrames(length);
    this.#starts = makeFrames(length);
    this.mounts = assembly.bodies.map(() => null);
    this.#record = new Float64Array(HEADER_SIZE + MOVE_SIZE * length);
  }

  aim(pose: SkeletonPose, placement: Placement): void {
    const { assembly } = this;
    const targets = this.#starts;
    this.#starts = this.targets;
    this.targets = targets;
    this.#progress = 0;
    for (let i = 0; i < targets.length; i++) {
      if (assembly.isDynamic(i) || this.#aimAtMount(i)) continue;
      attachmentInWorld(assembly.plan.bodies[i], pose, assembly.plan.metresPerUnit, placement, targets[i]);
    }
  }

  /** Has them set out for their targets from where they are now. */
  restart(): void {
    for (const [i, body] of this.assembly.bodies.entries()) readFrameOf(body, this.#starts[i]);
  }

  /** Has them stay where they are until the next `aim`. */
  hold(): void {
    this.restart();
    for (const [i, body] of this.assembly.bodies.entries()) readFrameOf(body, this.targets[i]);
  }

  /** Sets their velocities for a fixed step that will end that far through the frame. */
  lead(world: RigidBodyWorld, progress: number): void {
    const { native } = world.core;
    const { bodies } = this.assembly;
    const record = this.#record;
    const origin = native.origin.point;
    let at = HEADER_SIZE;
    this.#progress = Math.max(this.#progress, progress);
    for (let i = 0; i < bodies.length; i++) {
      const { link } = bodies[i];
      if (link?.world !== native || this.assembly.isDynamic(i)) continue;
      const share = this.#aimAtMount(i) ? 1 : this.#progress;
      const { position, rotation } = blendFrames(this.#starts[i], this.targets[i], share, scratch);
      record[at] = link.id;
      record[at + 1] = position.x - origin.x;
      record[at + 2] = position.y - origin.y;
      record[at + 3] = position.z - origin.z;
      rotation.writeTo(record, at + 4);
      at += MOVE_SIZE;
    }
    record[0] = 1 / native.settings.hertz;
    record[1] = (at - HEADER_SIZE) / MOVE_SIZE;
    native.open().moveBodies(record);
  }

  #aimAtMount(body: number): boolean {
    const mount = this.mounts[body];
    if (mount !== null) composeFrames(readFrameOf(mount.carrier, scratch), mount.offset, this.targets[body]);
    return mount !== null;
  }
}
