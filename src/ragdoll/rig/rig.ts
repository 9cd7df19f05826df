import type { Frame } from '../../base/math/frame';
import type { Bone } from '../../model/skeleton';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldTuning } from '../profile/settings';

export interface DrivenBone {
  readonly bone: Bone;
  /** False when only its rotation is written. */
  readonly translates: boolean;
}

/** Something that acts on a ragdoll's bodies as its world steps, such as muscles. */
export interface StepListener {
  /** Once in each frame, after animation and IK, and before that frame's fixed steps, of which there may be none. */
  beginFrame(seconds: number): void;
  /** The step will end that far through the frame, from 0 to 1. */
  beforeFixedStep(progress: number): void;
  afterRestore(): void;
  /** Returns a function that goes back to how it is made now. That runs only while the bodies are in no world. */
  bookmark?(): () => void;
}

/** Bodies and joints that belong to a skeleton: those of a profile, or those that the model's author made. */
export interface Rig extends StepListener {
  /** What it asks of a world of its own. */
  readonly tuning: WorldTuning;
  readonly bodies: readonly GenericRigidBody[];
  /** All that it puts in a world: `bodies`, and any that are hidden. */
  readonly allBodies: readonly GenericRigidBody[];
  /** For each body. */
  readonly bones: readonly (Bone | null)[];
  joints(): readonly PhysicsJoint[];
  /** Where a body would be, in the world, if it followed the animation. */
  targetOf(body: number): Frame;

  /** Adds all of itself, as it was when it left the last world. */
  enter(world: RigidBodyWorld): void;
  leave(): void;
  setCollidesWithItself(collides: boolean): void;

  /** The same list for as long as they stay the same. */
  drivenBones(): readonly DrivenBone[];
  /** Whether `writeBack` sets the bone of this index. */
  holds(bone: number): boolean;
  /** Poses the subject from the bodies: at 0 as they were before the last fixed step, and at 1 as they are. */
  writeBack(alpha: number): void;
}
