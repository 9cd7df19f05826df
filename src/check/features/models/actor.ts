import type { StateMachine } from '../../../animation/fsm/state-machine';
import type { Read } from '../../../base/json/json-type';
import { Frame } from '../../../base/math/frame';
import { ROTATION, TRS_SIZE } from '../../../base/math/matrix';
import { Quat } from '../../../base/math/quat';
import { IkChainDefinition } from '../../../model/dynamics/ik-chain-definition';
import type { SkeletonRagdoll } from '../../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../../../runtime/model-instance';
import type { ModelPhysicsClusterManager } from '../../../runtime/scenes/model-physics-cluster-manager';
import { oneOf, refusal } from '../../reading/fault';
import type { CLIP } from './definition';

/** A model's instance as a scenario sees it: in the world, in metres, and with names that must exist. */
export class Actor {
  constructor(
    readonly instance: ModelInstance,
    /** Where its ragdoll is, if that is not the scenario's world. */
    readonly clusters: ModelPhysicsClusterManager | null = null,
  ) {}

  boneName(name: string): string {
    const { bones } = this.instance.getModel().getSkeleton();
    const byRole = bones.find(({ humanoidRole }) => humanoidRole === name);
    const names = bones.map((bone) => bone.name);
    return byRole && !names.includes(name) ? byRole.name : oneOf('bone', name, names);
  }

  boneFrame(bone: string): Frame {
    const skeleton = this.instance.getSkeleton();
    const inModel = new Frame(
      skeleton.worldPosition(bone).scale(this.instance.metresPerUnit()),
      skeleton.worldRotation(bone),
    );
    return this.instance.placement().compose(inModel);
  }

  /** Its turn from the default pose, within its parent. */
  bendOf(bone: string): Quat {
    const { local, skeleton } = this.instance.getSkeleton();
    const offset = (skeleton.bone(bone)?.index ?? Number.NaN) * TRS_SIZE + ROTATION;
    return Quat.fromArray(skeleton.restPose, offset).invert().multiply(Quat.fromArray(local, offset));
  }

  clipNames(): string[] {
    return [...this.instance.getModel().getAnimations().clips().keys()];
  }

  chainName(name: string): string {
    const { instance } = this;
    const own = instance.getModel().getSkeleton().getDynamics().ikChains;
    const layer = instance.getPoseLayer();
    const added = layer.ids().filter((id) => layer.get(id) instanceof IkChainDefinition);
    return oneOf('IK chain', name, [...added, ...own.map((chain) => chain.name)]);
  }

  modifierId(id: string): string {
    return oneOf('chain or modifier', id, this.instance.getPoseLayer().ids());
  }

  morphName(name: string): string {
    const morphs = this.instance.getModel().getMorphs();
    return oneOf(
      'morph',
      name,
      morphs.map((morph) => morph.name),
    );
  }

  play({ name, loop, speed, from }: Read<typeof CLIP>): void {
    const posing = this.instance.getPosing();
    posing.play(oneOf('clip', name, this.clipNames()), loop);
    posing.setSpeed(speed);
    posing.seek(from);
  }

  ragdoll(): SkeletonRagdoll {
    const ragdoll = this.instance.getRagdoll();
    if (ragdoll === null) throw refusal('the model has no ragdoll');
    return ragdoll;
  }

  machine(): StateMachine {
    const driver = this.instance.getPoseDriver();
    if (driver !== null && 'currentState' in driver) return driver as StateMachine;
    throw refusal('no state machine drives the model');
  }
}
