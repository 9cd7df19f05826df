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
interface Body {
  readonly builder: GlbBuilder;
  readonly morphedNodes: readonly MorphedNode[];
  readonly warnings: readonly string[];
}

const bodies = new WeakMap<Model, Body>();
const sampled = new WeakMap<Clip, NamedKeyframes>();

async function makeBody(model: Model): Promise<Body> {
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
    const keys = sampled.get(clip) ?? sampleClip(model, name);
    sampled.set(clip, keys);
    return keys;
  });
}

export async function writeModelGlb(
  model: Model,
  clips: readonly NamedKeyframes[],
  withOwnClips: boolean,
  warn: WarningListener,
): Promise<Uint8Array[]> {
  const body = bodies.get(model) ?? (await makeBody(model));
  bodies.set(model, body);
  for (const warning of body.warnings) warn(warning);
  const builder = body.builder.fork();
  const own = withOwnClips && assetOf(model) === null ? ownClipsOf(model, clips, warn) : [];
  for (const clip of [...own, ...clips]) writeClip(builder, model, clip, body.morphedNodes);
  return builder.finish();
}

export function writeAnimationGlb(model: Model, clips: readonly NamedKeyframes[]): Uint8Array[] {
  const asset = assetOf(model);
  const skeleton = model.getSkeleton();
  const builder = asset === null ? writeSkeleton(skeleton, skinsOf(model)) : copySkeleton(asset, skeleton);
  for (const clip of clips) writeClip(builder, model, clip);
  return builder.finish();
}
