import { EntityState } from '../ik/entity';
import type { Model } from '../model/model';
import type { Bone } from '../model/skeleton';
import { SkeletonPose } from '../model/skeleton-pose';
import { Placement } from '../ragdoll/placement';
import type { PoseOwner, RecentMotion, Subject, Travel } from '../ragdoll/subject';
import { AnimationTarget } from './animation-target';
import type { ModelInstance } from './model-instance';
import type { SkeletonInstance } from './skeleton-instance';

const entity = new EntityState();

/** An instance as its ragdoll sees it. It keeps the animation going beneath the pose while physics has that. */
export class RagdollSubject implements Subject {
  readonly model: Model;
  readonly pose: SkeletonInstance;
  readonly placement = new Placement();
  owner: PoseOwner = 'animation';
  /** Null while the animation has the pose. */
  target: AnimationTarget | null = null;

  constructor(private readonly instance: ModelInstance) {
    this.model = instance.getModel();
    this.pose = instance.getSkeleton();
  }

  readPlacement(): boolean {
    const { position, rotation } = entity.read(this.instance.entity());
    return this.placement.set(position, rotation);
  }

  catchUp(): void {
    this.instance.catchUp();
  }

  animationTarget(): SkeletonPose {
    return this.target?.evaluate() ?? this.pose;
  }

  recentMotion(): RecentMotion | null {
    const motion = this.instance.getPoseDriver()?.recentMotion?.() ?? null;
    if (motion === null) return null;
    const before = new SkeletonPose(this.model);
    const after = new SkeletonPose(this.model);
    motion.sample(0, before);
    motion.sample(1, after);
    return { before, after, seconds: motion.seconds };
  }

  travel(): Travel {
    return this.instance.travel();
  }

  givePoseTo(owner: PoseOwner): void {
    const { pose, target } = this;
    const rig = pose.activeIkRig();
    this.owner = owner;
    if (owner !== 'animation') {
      this.target ??= new AnimationTarget(pose);
      pose.animated = this.target;
      // Or the next tick would undo the swing of its spring bones.
      rig?.context.edits.forgetAll();
    } else if (target !== null) {
      this.letGo();
      rig?.context.edits.forgetAll();
      pose.local.set(target.input().local);
      pose.markChanged();
      rig?.solve();
    }
  }

  /** Leaves the pose as it is shown. */
  letGo(): void {
    this.owner = 'animation';
    this.target = this.pose.animated = null;
  }

  followBones(driven: readonly { readonly bone: Bone }[]): void {
    this.pose.activeIkRig()?.followBones(driven);
  }

  followPhysics(driven: readonly { readonly bone: Bone }[]): void {
    this.pose.activeIkRig()?.followPhysics(driven);
  }
}
