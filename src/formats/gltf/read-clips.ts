import type { GLTF } from '@gltf-transform/core';
import { KeyframeSampler } from '../../animation/keyframe-sampler';
import { type Channel, type ChannelPath, type Keyframes, PATH_LAYOUT } from '../../model/keyframes';
import type { Model } from '../../model/model';
import type { Skeleton } from '../../model/skeleton';
import type { Decoded } from './decode';
import { type GltfJson, invalidFile } from './json';

const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

function isBonePath(path: string): path is ChannelPath {
  return Object.hasOwn(PATH_LAYOUT, path);
}

function readKeyframes(
  { channels = [], samplers }: GLTF.IAnimation,
  place: string,
  skeleton: Skeleton,
  decoded: Decoded,
): Keyframes {
  const kept: Channel[] = [];
  let duration = 0;
  for (const { sampler, target } of channels) {
    const { input, output, interpolation = 'LINEAR' } = samplers[sampler];
    const at = `${place}.samplers[${sampler}]`;
    const times = decoded.floats(input, 1, `${at}.input`);
    duration = Math.max(duration, times.at(-1) ?? 0);
    if (target.node === undefined || !isBonePath(target.path) || times.length === 0) continue;

    const { size } = PATH_LAYOUT[target.path];
    const values = decoded.floats(output, size, `${at}.output`);
    if (!INTERPOLATIONS.includes(interpolation)) throw invalidFile(`${at} has an unknown interpolation`);
    if (values.length < times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
      throw invalidFile(`${at} has fewer values than times`);
    }
    kept.push({ bone: skeleton.boneAtSource(target.node).index, path: target.path, interpolation, times, values });
  }
  return { duration, channels: kept };
}

/** An unnamed clip is `animation_<index>`, and a repeated name gains `#<index>`. */
export function registerClips(json: GltfJson, decoded: Decoded, model: Model): void {
  const library = model.getAnimations();
  for (const [index, animation] of (json.animations ?? []).entries()) {
    const given = String(animation.name ?? '');
    let name = given.trim() === '' ? `animation_${index}` : given;
    while (library.contains(name)) name += `#${index}`;
    library.register(
      name,
      KeyframeSampler,
      readKeyframes(animation, `animations[${index}]`, model.getSkeleton(), decoded),
    );
  }
}
