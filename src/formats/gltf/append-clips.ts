/**
 * Adds clips to a file's original JSON and bytes. A library that parsed and rewrote the file would drop the
 * extensions that it does not know and renumber what they point at, which breaks VRM.
 */
import type { GLTF } from '@gltf-transform/core';
import { invalidArgument } from '../../base/checks';
import { TRS_SIZE } from '../../base/matrix';
import {
  type ChannelPath,
  type Curve,
  type Keyframes,
  type MorphChannel,
  type NamedKeyframes,
  PATH_LAYOUT,
} from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { Bone, Skeleton } from '../../model/skeleton';
import { blameFile } from '../blame';
import { GlbBuilder } from './glb-builder';
import { TYPE_SIZES } from './json';
import type { GltfSource } from './source';

const OUTPUT_TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;

/** glTF forbids animating a node that is given as a matrix. */
function replaceMatrix(node: GLTF.INode, bone: Bone, skeleton: Skeleton): void {
  if (node.matrix === undefined) return;
  node.matrix = undefined;
  for (const [path, { offset, size }] of Object.entries(PATH_LAYOUT)) {
    const start = bone.index * TRS_SIZE + offset;
    Object.assign(node, { [path]: [...skeleton.restPose.subarray(start, start + size)] });
  }
}

interface Track extends Curve {
  readonly bone: Bone;
  readonly path: ChannelPath | 'weights';
}

/** glTF keys all of a node's morphs together, and has no place for a VRM's expressions. */
function ownerOf({ firstMorph, count }: MorphChannel, model: Model): Bone {
  const bone = model.getMorphs()[firstMorph]?.bone ?? null;
  const own = model.getMorphs().filter((morph) => morph.bone === bone);
  if (bone !== null && own[0].index === firstMorph && own.length === count) return model.getSkeleton().bones[bone];
  throw invalidArgument('each morph channel', 'for all the morphs of one node', { firstMorph, count });
}

function tracksOf({ channels, morphChannels = [] }: Keyframes, model: Model): Track[] {
  return [
    ...channels.map((channel) => ({ ...channel, bone: model.getSkeleton().bones[channel.bone] })),
    ...morphChannels.map((channel): Track => ({ ...channel, bone: ownerOf(channel, model), path: 'weights' })),
  ];
}

function appendClip(builder: GlbBuilder, model: Model, clip: NamedKeyframes): void {
  const { json } = builder;
  const tracks = tracksOf(clip, model);
  const place = builder.addSharedView([...new Set(tracks.flatMap(({ times, values }) => [times, values]))]);
  const inputs = new Map<Float32Array, number>();
  const animation: GLTF.IAnimation = { name: clip.name, channels: [], samplers: [] };

  for (const { bone, path, interpolation, times, values } of tracks) {
    const node = json.nodes?.[bone?.sourceIndex];
    if (node === undefined) throw invalidArgument("each channel's bone", "one of the file's nodes", bone?.name);
    replaceMatrix(node, bone, model.getSkeleton());
    const bounds = { min: [times[0]], max: [times[times.length - 1]] };
    const input =
      inputs.get(times) ?? builder.addAccessor({ ...place(times), type: 'SCALAR', count: times.length, ...bounds });
    inputs.set(times, input);
    const type = OUTPUT_TYPES[path];
    const output = builder.addAccessor({ ...place(values), type, count: values.length / TYPE_SIZES[type] });
    const sampler = animation.samplers.push({ input, output, interpolation }) - 1;
    animation.channels.push({ sampler, target: { node: bone.sourceIndex, path } });
  }
  json.animations ??= [];
  json.animations.push(animation);
}

export async function appendClips(
  source: GltfSource,
  model: Model,
  clips: readonly NamedKeyframes[],
): Promise<Uint8Array> {
  const builder = await blameFile(source.path, () => GlbBuilder.embedding(source));
  for (const clip of clips) appendClip(builder, model, clip);
  return builder.finish();
}
