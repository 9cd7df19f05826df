import type { GLTF } from '@gltf-transform/core';
import { invalidArgument } from '../../../base/checks';
import { TRS_SIZE } from '../../../base/math/matrix';
import type { Channel, ChannelPath, Curve, NamedKeyframes } from '../../../model/keyframes';
import type { Model } from '../../../model/model';
import type { Skeleton } from '../../../model/skeleton';
import { AT_START, withAgreeingSigns } from '../../../runtime/keys/curves';
import { TYPE_SIZES } from '../json';
import type { GlbBuilder } from './glb-builder';
import { type MorphedNode, morphTracks } from './morph-tracks';
import { restTransformOf } from './nodes';

const OUTPUT_TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;

interface Track {
  readonly node: number;
  readonly path: ChannelPath | 'weights';
  readonly curve: Curve;
}

function boneTrack({ json: { nodes = [] } }: GlbBuilder, skeleton: Skeleton, channel: Channel): Track {
  const { path, interpolation, times, values } = channel;
  const bone = skeleton.bones[channel.bone];
  const node = bone.sourceIndex;
  if (node >= nodes.length) throw invalidArgument("each channel's bone", "one of the file's nodes", bone.name);
  // glTF forbids animating a node that is given as a matrix.
  if (nodes[node].matrix) nodes[node] = { ...nodes[node], matrix: undefined, ...restTransformOf(bone, skeleton) };
  const isBlended = path === 'rotation' && interpolation === 'LINEAR';
  return { node, path, curve: { interpolation, times, values: isBlended ? withAgreeingSigns(values) : values } };
}

/** A glTF animation needs a channel. */
function idleChannel({ bones, restPose }: Skeleton): Channel[] {
  const bone = bones.find(({ sourceIndex }) => sourceIndex === 0)?.index;
  if (bone === undefined) return [];
  const values = Float32Array.from(restPose.subarray(bone * TRS_SIZE, bone * TRS_SIZE + 3));
  return [{ bone, path: 'translation', interpolation: 'LINEAR', times: AT_START, values }];
}

/** A glTF animation ends at its last key, so one that should last longer repeats a key. */
function lastingUntil(duration: number, tracks: Track[]): Track[] {
  if (tracks.some(({ curve: { times } }) => times[times.length - 1] >= Math.fround(duration))) return tracks;
  const index = tracks.findIndex(({ curve }) => curve.interpolation !== 'CUBICSPLINE');
  if (index < 0) return tracks;
  const { interpolation, times, values } = tracks[index].curve;
  const last = values.subarray(-values.length / times.length);
  const curve = {
    interpolation,
    times: Float32Array.from([...times, duration]),
    values: Float32Array.from([...values, ...last]),
  };
  return tracks.with(index, { ...tracks[index], curve });
}

function addAnimation(builder: GlbBuilder, name: string, tracks: readonly Track[]): void {
  const place = builder.addSharedView([...new Set(tracks.flatMap(({ curve }) => [curve.times, curve.values]))]);
  const inputs = new Map<Float32Array, number>();
  const animation: GLTF.IAnimation = { name, channels: [], samplers: [] };
  for (const { node, path, curve } of tracks) {
    const { interpolation, times, values } = curve;
    const bounds = { min: [times[0]], max: [times[times.length - 1]] };
    const input =
      inputs.get(times) ??
      builder.add('accessors', { ...place(times), type: 'SCALAR', count: times.length, ...bounds });
    inputs.set(times, input);
    const type = OUTPUT_TYPES[path];
    const output = builder.add('accessors', { ...place(values), type, count: values.length / TYPE_SIZES[type] });
    const sampler = animation.samplers.push({ input, output, interpolation }) - 1;
    animation.channels.push({ sampler, target: { node, path } });
  }
  builder.add('animations', animation);
}

/** The builder's nodes must be the model's bones, by `sourceIndex`. */
export function writeClip(
  builder: GlbBuilder,
  model: Model,
  { name, duration, channels, morphChannels = [] }: NamedKeyframes,
  morphedNodes: readonly MorphedNode[] = [],
): void {
  const skeleton = model.getSkeleton();
  const weights = morphTracks(model, morphChannels, morphedNodes).map(
    (track): Track => ({ ...track, path: 'weights' }),
  );
  const moved = channels.length + weights.length > 0 ? channels : idleChannel(skeleton);
  const tracks = [...moved.map((channel) => boneTrack(builder, skeleton, channel)), ...weights];
  if (tracks.length > 0) addAnimation(builder, name, lastingUntil(duration, tracks));
}
