import { checkInstance, checkName } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import type { Namespace } from '../../base/formulas/namespace';
import { ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { clamp } from '../../base/math/scalar';
import { quote } from '../../base/text';
import type { AnimationSampler, Clip } from '../../model/animation-library';
import { Model } from '../../model/model';
import type { PoseBuffer } from '../../model/pose-buffer';
import { SkeletonPose } from '../../model/skeleton-pose';
import { assetOf } from '../gltf/convert';
import type { GltfJson } from '../gltf/json';
import { fieldsOf } from '../gltf/loose';
import { boneOfNode } from '../gltf/read-skeleton';
import { BodyTransfer } from './body-transfer';
import { namedExpressions } from './expressions';
import { vrmExtensions } from './extensions';
import { Gaze } from './gaze';
import { type HumanoidMap, HumanoidRig } from './humanoid-rig';

export interface RetargetOptions {
  /** The name of the source's clip; by default its first. */
  readonly clip?: string;
  /** The target's map, in place of its file's. */
  readonly humanoid?: HumanoidMap;
  readonly sourceHumanoid?: HumanoidMap;
}

function jsonOf(model: Model): GltfJson | null {
  return assetOf(model)?.source.json ?? null;
}

function clipOf(source: Model, name: string | undefined): Clip {
  const library = source.getAnimations();
  const clip = name === undefined ? library.clips().values().next().value : library.get(checkName(name, 'clip'));
  if (clip) return clip;
  throw new TumbleboneError(
    'UNKNOWN_CLIP',
    `The source has no ${name === undefined ? 'clips' : `clip ${quote(name)}`}`,
  );
}

function missingMap(which: string, option: string): TumbleboneError {
  return new TumbleboneError('NO_SKELETON', `The ${which} has no humanoid map; give one in options.${option}`);
}

const gazeRotation = new Quat();

/** Plays a clip on its own skeleton, and carries the pose over. So every kind of interpolation stays exact. */
class RetargetedClip {
  readonly #sourcePose: SkeletonPose;
  readonly #body: BodyTransfer;
  /** A VRMA keeps an expression's weight in a node's x, and the gaze in a node's rotation. */
  readonly #expressions: { readonly from: number; readonly morph: number }[];
  readonly #gaze: { readonly from: number; readonly eyes: Gaze } | null;

  constructor(
    readonly clip: Clip,
    source: Model,
    target: Model,
    { humanoid, sourceHumanoid }: RetargetOptions,
  ) {
    const from = new HumanoidRig(source, sourceHumanoid, 'sourceHumanoid');
    const to = new HumanoidRig(target, humanoid, 'humanoid');
    // A VRMA may hold a face alone.
    if (from.bones.size === 0 && source.getData()?.format !== 'VRMA') throw missingMap('source', 'sourceHumanoid');
    if (to.bones.size === 0) throw missingMap('target', 'humanoid');
    this.#sourcePose = new SkeletonPose(source);
    this.#body = new BodyTransfer(from, to);

    const { expressions, lookAt } = vrmExtensions(jsonOf(source)).animation;
    this.#expressions = namedExpressions(expressions).flatMap(([name, { node }]) => {
      const bone = boneOfNode(source.getSkeleton(), node);
      const morph = target.morph(name);
      return bone && morph ? { from: bone.index * TRS_SIZE, morph: morph.index } : [];
    });
    const gazeBone = boneOfNode(source.getSkeleton(), fieldsOf(lookAt).node);
    this.#gaze = gazeBone && { from: gazeBone.index * TRS_SIZE + ROTATION, eyes: new Gaze(target, to, jsonOf(target)) };
  }

  sample(seconds: number, pose: PoseBuffer, namespace: Namespace | null): void {
    const played = this.#sourcePose;
    this.clip.sampleInto(played, seconds, namespace);
    this.#body.apply(played, pose);
    for (const { from, morph } of this.#expressions) pose.morphWeights[morph] = clamp(played.local[from], 0, 1);
    this.#gaze?.eyes.apply(Quat.fromArray(played.local, this.#gaze.from, gazeRotation), pose);
  }
}

const SAMPLER: AnimationSampler<RetargetedClip> = {
  duration: ({ clip }) => clip.duration(),
  sample: (retargeted, seconds, pose, namespace) => retargeted.sample(seconds, pose, namespace),
};

/** Registers a clip of one humanoid, such as a loaded VRMA, in the library of another, under `name`. */
export function retargetClip(source: Model, target: Model, name: string, options: RetargetOptions = {}): Clip {
  checkKeys(options, 'options', ['clip', 'humanoid', 'sourceHumanoid']);
  const clip = clipOf(checkInstance<Model>(source, 'source', Model), options.clip);
  const retargeted = new RetargetedClip(clip, source, checkInstance<Model>(target, 'target', Model), options);
  return target.getAnimations().register(name, SAMPLER, retargeted);
}
