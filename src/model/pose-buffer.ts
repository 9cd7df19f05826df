import { checkBoolean, checkInteger, checkName, checkNumber, checkObject, invalidArgument } from '../base/checks';
import { TRS_SIZE } from '../base/math/matrix';
import { BoneSwitches } from './bone-switches';
import type { Model } from './model';
import { NamedChannels } from './named-channels';
import { MAX_FRAME, type Morph, PoseLayout } from './pose-layout';
import { type Bone, type LocalTransform, readLocalTransform, Skeleton } from './skeleton';

function layoutOf(source: Model | Skeleton | PoseLayout): PoseLayout {
  if (source instanceof PoseLayout) return source;
  if (source instanceof Skeleton) return new PoseLayout(source);
  if (source?.poseLayout instanceof PoseLayout) return source.poseLayout;
  throw invalidArgument('source', 'a Model or a Skeleton', source);
}

/** Every channel of one model's pose, in the file's own units. Samplers write into one. */
export class PoseBuffer {
  readonly skeleton: Skeleton;
  /** For each bone: translation, rotation (x, y, z, w) and scale, relative to its parent. */
  readonly local: Float64Array;
  /** For each of the model's morphs, its whole weight: the default is included, and there are no bounds. */
  readonly morphWeights: Float64Array;
  /** @internal */
  readonly layout: PoseLayout;
  /** @internal */
  readonly frames = new NamedChannels<number>();
  /** @internal */
  readonly ikSwitches = new NamedChannels<boolean>();
  /** @internal */
  readonly physicsSwitches: BoneSwitches;
  /** @internal Whether `local` has changed since a `SkeletonPose` last derived its matrices. */
  isWorldStale = false;
  /** @internal Whoever made the last change, if nobody has worked on the pose since. */
  lastWriter: object | null = null;

  /** Starts in the default pose. One that is made from a skeleton alone has no morphs. */
  constructor(source: Model | Skeleton);
  /** @internal */
  constructor(source: Model | Skeleton | PoseLayout);
  constructor(source: Model | Skeleton | PoseLayout) {
    this.layout = layoutOf(source);
    this.skeleton = this.layout.skeleton;
    this.local = this.skeleton.restPose.slice();
    this.morphWeights = this.layout.defaultWeights.slice();
    this.physicsSwitches = new BoneSwitches(this.skeleton.bones.length);
  }

  /** @internal Call it after writing to `local`. */
  markChanged(writer: object | null = null): void {
    this.isWorldStale = true;
    this.lastWriter = writer;
  }

  /** Returns bones, morphs and switches to their defaults. Material frames are kept. */
  reset(): void {
    this.local.set(this.skeleton.restPose);
    this.resetAllButBones();
  }

  /** @internal */
  resetAllButBones(): void {
    if (this.morphWeights.length > 0) this.morphWeights.set(this.layout.defaultWeights);
    this.ikSwitches.clear();
    this.physicsSwitches.clear();
    this.markChanged();
  }

  /** @internal Takes the other's bones and morphs. */
  copyContinuous(other: PoseBuffer): void {
    this.local.set(other.local);
    if (this.morphWeights.length > 0) this.morphWeights.set(other.morphWeights);
    this.markChanged();
  }

  /** The transform is relative to the bone's parent. A part that is left out is the default pose's. */
  setLocal(bone: Bone | string, transform: LocalTransform): void {
    const at = this.skeleton.resolve(bone).index * TRS_SIZE;
    const rest = this.skeleton.restPose.subarray(at, at + TRS_SIZE);
    this.local.set(readLocalTransform(checkObject(transform, 'transform'), 'transform', rest), at);
    this.markChanged();
  }

  morphWeight(morph: Morph | string): number {
    return this.morphWeights[this.layout.resolveMorph(morph).index];
  }

  setMorphWeight(morph: Morph | string, weight: number): void {
    this.morphWeights[this.layout.resolveMorph(morph).index] = checkNumber(weight, 'weight');
  }

  /** 0 until one is set. */
  materialFrame(material: string): number {
    return this.frames.get(material) ?? 0;
  }

  /** A frame past the count that the model declares for the material gives its last. */
  setMaterialFrame(material: string, frame: number): void {
    const count = this.layout.frameCounts.get(material) ?? MAX_FRAME + 1;
    this.frames.set(checkName(material, 'material'), Math.min(checkInteger(frame, 'frame', 0, MAX_FRAME), count - 1));
  }

  /** What the animation says of an IK chain; null if it says nothing. It beats the instance's own switch. */
  ikSwitch(chain: string): boolean | null {
    return this.ikSwitches.get(chain);
  }

  setIkSwitch(chain: string, enabled: boolean): void {
    this.ikSwitches.set(checkName(chain, 'chain'), checkBoolean(enabled, 'enabled'));
  }

  /** False while the animation keeps a bone from the body that its model's author gave it, as a VMD can. */
  physicsSwitch(bone: Bone | string): boolean {
    return !this.physicsSwitches.isOff(this.skeleton.resolve(bone).index);
  }

  setPhysicsSwitch(bone: Bone | string, enabled: boolean): void {
    this.physicsSwitches.set(this.skeleton.resolve(bone).index, checkBoolean(enabled, 'enabled'));
  }
}
