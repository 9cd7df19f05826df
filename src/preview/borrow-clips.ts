import { KeyframeSampler } from '../animation/keyframe-sampler';
import { checkInstance } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { plural, quote } from '../base/text';
import { retargetClip } from '../formats/vrm/retarget';
import type { Keyframes } from '../model/keyframes';
import { Model } from '../model/model';

/**
 * Gives a character the clips of an animation-only file: a GLB's by the names of their bones, and a VRMA's by its
 * humanoid map. Returns warnings.
 */
export function borrowClips(source: Model, character: Model): string[] {
  const clips = [...checkInstance(source, 'source', Model).getAnimations().clips().values()];
  const skeleton = checkInstance(character, 'character', Model).getSkeleton();
  if (clips.length === 0) throw new TumbleboneError('UNKNOWN_CLIP', 'There are no clips to show on the model');
  if (source.getData()?.format === 'VRMA') {
    for (const { name } of clips) retargetClip(source, character, name, { clip: name });
    return [];
  }
  if (clips.some(({ sampler }) => sampler !== KeyframeSampler))
    throw new TumbleboneError('UNSUPPORTED_FILE', 'Only the clips of a glTF, GLB or VRMA file play on another model');

  const moved = new Set(clips.flatMap(({ data }) => (data as Keyframes).channels.map(({ bone }) => bone)));
  const names = [...moved].map((bone) => source.getSkeleton().bones[bone].name);
  const missing = names.filter((name) => skeleton.bone(name) === null);
  const warnings = missing.slice(0, 1).map((name) => {
    const share = `${missing.length} of the ${plural(names.length, 'bone')}`;
    return `The model lacks ${share} that the clips move, such as ${quote(name)}`;
  });
  if (missing.length > 0 && missing.length === names.length) throw new TumbleboneError('NO_SKELETON', warnings[0]);
  for (const { name, sampler, data } of clips) character.getAnimations().register(name, sampler, data);
  return warnings;
}
