import { quote } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import type { Clip } from '../../../model/animation-library';
import type { NamedKeyframes } from '../../../model/keyframes';
import type { Model } from '../../../model/model';
import { sampleClip } from '../../../runtime/keys/sample-clip';
import { blameFile } from '../../blame';
import { assetOf } from '../convert';
import { writeClip } from './clips';
import { embedSource } from './embed-source';
import type { GlbBuilder } from './glb-builder';
import { skinsOf, writeMeshes } from './meshes';
import { type MorphedNode, morphedNodesOf } from './morph-tracks';
import { copySkeleton, writeSkeleton } from './nodes';

/** Blockbench users give a clip that is all formulas a length of hours, to keep it from looping. */
const MAX_OWN_CLIP_SECONDS = 600;

/** A model's GLB before any clip is added. It is made once, and shared by every file that is written. */
interface BaseGlb {
  readonly builder: GlbBuilder;
  readonly morphedNodes: readonly MorphedNode[];
  readonly warnings: readonly string[];
}

const baseGlbs = new WeakMap<Model, BaseGlb>();
const sampledClips = new WeakMap<Clip, NamedKeyframes>();

async function makeBaseGlb(model: Model): Promise<BaseGlb> {
  const source = assetOf(model)?.source;
  const warnings: string[] = [];
  if (source !== undefined) {
    const builder = await blameFile(source.path, () => embedSource(source));
    return { builder, morphedNodes: morphedNodesOf(model), warnings };
  }
  const builder = writeSkeleton(model.getSkeleton(), skinsOf(model));
  return { builder, morphedNodes: await writeMeshes(builder, model, (text) => warnings.push(text)), warnings };
}

/** The clips of a model that did not come from glTF, as keys, but for those that `added` replaces. */
function ownClipsOf(model: Model, added: readonly NamedKeyframes[], warn: WarningListener): NamedKeyframes[] {
  const taken = new Set(added.map(({ name }) => name));
  return [...model.getAnimations().clips()].flatMap(([name, clip]) => {
    if (taken.has(name)) return [];
    if (clip.duration() > MAX_OWN_CLIP_SECONDS) {
      warn(`The clip ${quote(name)} is left out: it is longer than ${MAX_OWN_CLIP_SECONDS} seconds`);
      return [];
    }
    const keys = sampledClips.get(clip) ?? sampleClip(model, name);
    sampledClips.set(clip, keys);
    return keys;
  });
}

export async function writeModelGlb(
  model: Model,
  clips: readonly NamedKeyframes[],
  withOwnClips: boolean,
  warn: WarningListener,
): Promise<Uint8Array[]> {
  const base = baseGlbs.get(model) ?? (await makeBaseGlb(model));
  baseGlbs.set(model, base);
  for (const warning of base.warnings) warn(warning);
  const builder = base.builder.fork();
  const own = withOwnClips && assetOf(model) === null ? ownClipsOf(model, clips, warn) : [];
  for (const clip of [...own, ...clips]) writeClip(builder, model, clip, base.morphedNodes);
  return builder.finish();
}

export function writeAnimationGlb(model: Model, clips: readonly NamedKeyframes[]): Uint8Array[] {
  const asset = assetOf(model);
  const skeleton = model.getSkeleton();
  const builder = asset === null ? writeSkeleton(skeleton, skinsOf(model)) : copySkeleton(asset, skeleton);
  for (const clip of clips) writeClip(builder, model, clip);
  return builder.finish();
}
