import type { GLTF } from '@gltf-transform/core';
import { uniqueName } from '../../base/text';
import {
  type Channel,
  type ChannelPath,
  type Curve,
  type Keyframes,
  type MorphChannel,
  PATH_LAYOUT,
} from '../../model/keyframes';
import type { Skeleton } from '../../model/skeleton';
import { invalidFile } from '../file-errors';
import type { Accessors } from './accessors';
import type { GltfJson } from './json';
import { textOf } from './loose';
import type { NodeMorphs } from './read-morphs';

const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

function isBonePath(path: string): path is ChannelPath {
  return typeof path === 'string' && Object.hasOwn(PATH_LAYOUT, path);
}

/** An unnamed clip is `animation_<index>`, and a repeated name gains `#<index>`, whichever of them are loaded. */
export function clipNames({ animations = [] }: GltfJson): string[] {
  const names = new Set<string>();
  for (const [index, animation] of animations.entries()) {
    const given = textOf(animation.name);
    names.add(uniqueName(given.trim() === '' ? `animation_${index}` : given, index, names));
  }
  return [...names];
}

export class ClipReader {
  /** By accessor, so that curves with the same times share one array. */
  readonly #times = new Map<number, Float32Array>();

  constructor(
    private readonly accessors: Accessors,
    private readonly skeleton: Skeleton,
    private readonly morphs: NodeMorphs,
  ) {}

  read({ channels: given = [], samplers }: GLTF.IAnimation, place: string): Keyframes {
    const channels: Channel[] = [];
    const morphChannels: MorphChannel[] = [];
    let duration = 0;
    for (const { sampler: index, target } of given) {
      const sampler = samplers[index];
      const at = `${place}.samplers[${index}]`;
      const { node, path } = target;
      const times = this.#timesOf(sampler, at);
      duration = Math.max(duration, times.at(-1) ?? 0);
      if (node === undefined || times.length === 0) continue;

      const morphs = this.morphs.ofNode(node);
      if (isBonePath(path)) {
        const { size } = PATH_LAYOUT[path];
        channels.push({ bone: this.skeleton.boneAtSource(node).index, path, ...this.#curve(sampler, size, size, at) });
      } else if (path === 'weights' && morphs.length > 0) {
        const count = morphs.length;
        morphChannels.push({ firstMorph: morphs[0].index, count, ...this.#curve(sampler, 1, count, at) });
      }
    }
    return { duration, channels, morphChannels };
  }

  #timesOf({ input }: GLTF.IAnimationSampler, place: string): Float32Array {
    const times = this.#times.get(input) ?? this.accessors.floats(input, 1, `${place}.input`);
    this.#times.set(input, times);
    return times;
  }

  #curve(sampler: GLTF.IAnimationSampler, elementSize: number, valueSize: number, place: string): Curve {
    const { output, interpolation = 'LINEAR' } = sampler;
    if (!INTERPOLATIONS.includes(interpolation)) throw invalidFile(`${place} has an unknown interpolation`);
    const times = this.#timesOf(sampler, place);
    const values = this.accessors.floats(output, elementSize, `${place}.output`);
    if (values.length < times.length * valueSize * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
      throw invalidFile(`${place} has fewer values than times`);
    }
    return { interpolation, times, values };
  }
}
