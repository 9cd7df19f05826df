/**
 * Adds clips to a file's original JSON and bytes. A library that parsed and rewrote the file would drop the
 * extensions that it does not know and renumber what they point at, which breaks VRM.
 */
import type { GLTF } from '@gltf-transform/core';
import { TRS_SIZE } from '../../base/matrix';
import { type Keyframes, type NamedKeyframes, PATH_LAYOUT } from '../../model/keyframes';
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

function appendClip(builder: GlbBuilder, skeleton: Skeleton, name: string, { channels }: Keyframes): void {
  const { json } = builder;
  const arrays = [...new Set(channels.flatMap(({ times, values }) => [times, values]))];
  const place = builder.addSharedView(arrays);
  const inputs = new Map<Float32Array, number>();
  const animation: GLTF.IAnimation = { name, channels: [], samplers: [] };

  for (const { bone: boneIndex, path, interpolation, times, values } of channels) {
    const bone = skeleton.bones[boneIndex];
    replaceMatrix((json.nodes ?? [])[bone.sourceIndex], bone, skeleton);
    const bounds = { min: [times[0]], max: [times[times.length - 1]] };
    const input =
      inputs.get(times) ?? builder.addAccessor({ ...place(times), type: 'SCALAR', count: times.length, ...bounds });
    inputs.set(times, input);
    const { size } = PATH_LAYOUT[path];
    const output = builder.addAccessor({
      ...place(values),
      type: size === 4 ? 'VEC4' : 'VEC3',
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
  skeleton: Skeleton,
  clips: readonly NamedKeyframes[],
): Promise<Uint8Array> {
  const builder = await GlbBuilder.embedding(source);
  for (const clip of clips) appendClip(builder, skeleton, clip.name, clip);
  return builder.finish();
}
