/**
 * Adds clips to a file's original JSON and bytes. A library that parsed and rewrote the file would drop the
 * extensions that it does not know and renumber what they point at, which breaks VRM.
 */
import type { GLTF } from '@gltf-transform/core';
import { invalidArgument } from '../../base/checks';
import { TRS_SIZE } from '../../base/matrix';
import { type Curve, type Keyframes, type MorphChannel, type NamedKeyframes, PATH_LAYOUT } from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { Bone, Skeleton } from '../../model/skeleton';
import { GlbBuilder } from './glb-builder';
import type { GltfSource } from './source';

/** glTF forbids animating a node that is given as a matrix. */
function replaceMatrix(node: GLTF.INode, bone: Bone, skeleton: Skeleton): void {
  if (node.matrix === undefined) return;
  node.matrix = undefined;
  for (const [path, { offset, size }] of Object.entries(PATH_LAYOUT)) {
    const start = bone.index * TRS_SIZE + offset;
    Object.assign(node, { [path]: [...skeleton.restPose.subarray(start, start + size)] });
  }
}

/** A curve, with the node and the property that it drives. */
interface Track extends Curve {
  readonly bone: Bone;
  readonly path: GLTF.AnimationChannelTargetPath;
  readonly size: number;
}

function weightsTrack(channel: MorphChannel, model: Model): Track {
  const morphs = model.getMorphs();
  const bone = morphs[channel.firstMorph]?.bone ?? null;
  const ofBone = morphs.filter((morph) => morph.bone === bone);
  if (bone === null || ofBone[0].index !== channel.firstMorph || ofBone.length !== channel.count)
    throw invalidArgument('a morph channel', 'for all the morphs of one node', channel);
  return { ...channel, bone: model.getSkeleton().bones[bone], path: 'weights', size: 1 };
}

function tracksOf({ channels, morphChannels = [] }: Keyframes, model: Model): Track[] {
  const { bones } = model.getSkeleton();
  return [
    ...channels.map((channel) => ({ ...channel, bone: bones[channel.bone], size: PATH_LAYOUT[channel.path].size })),
    ...morphChannels.map((channel) => weightsTrack(channel, model)),
  ];
}

function appendClip(builder: GlbBuilder, model: Model, clip: NamedKeyframes): void {
  const { json } = builder;
  const tracks = tracksOf(clip, model);
  const place = builder.addSharedView([...new Set(tracks.flatMap(({ times, values }) => [times, values]))]);
  const inputs = new Map<Float32Array, number>();
  const animation: GLTF.IAnimation = { name: clip.name, channels: [], samplers: [] };

  for (const { bone, path, size, interpolation, times, values } of tracks) {
    replaceMatrix((json.nodes ?? [])[bone.sourceIndex], bone, model.getSkeleton());
    const bounds = { min: [times[0]], max: [times[times.length - 1]] };
    const input =
      inputs.get(times) ?? builder.addAccessor({ ...place(times), type: 'SCALAR', count: times.length, ...bounds });
    inputs.set(times, input);
    const output = builder.addAccessor({
      ...place(values),
      type: size === 1 ? 'SCALAR' : size === 4 ? 'VEC4' : 'VEC3',
      count: values.length / size,
    });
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
  const builder = await GlbBuilder.embedding(source);
  for (const clip of clips) appendClip(builder, model, clip);
  return builder.finish();
}
