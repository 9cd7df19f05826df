import { KeyframeSampler } from '../animation/keyframe-sampler';
import { checkInstance } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { plural, quote } from '../base/text';
import type { Keyframes } from '../model/keyframes';
import { Model } from '../model/model';
import { unsupportedFile } from './file-errors';
import { retargetClip } from './vrm/retarget';

/**
 * Gives a character the clips of an animation-only file: a GLB's by the names of their bones, and a VRMA's by its
 * humanoid map. Returns warnings.
 */
export function borrowClips(source: Model, character: Model): string[] {
  const names = [...checkInstance(source, 'source', Model).getAnimations().clips().keys()];
  return lendClips(source, checkInstance(character, 'character', Model), new Map(names.map((name) => [name, name])));
}

/** @internal Lends the clips that `newNames` has. */
export function lendClips(source: Model, character: Model, newNames: ReadonlyMap<string, string>): string[] {
  const clips = [...source.getAnimations().clips().values()];
  const skeleton = character.getSkeleton();
  if (clips.length === 0) throw new TumbleboneError('UNKNOWN_CLIP', 'There are no clips to show on the model');
  const lent = clips.flatMap((clip) => {
    const name = newNames.get(clip.name);
    return name === undefined ? [] : [{ clip, name }];
  });
  if (source.getData()?.format === 'VRMA') {
    for (const { clip, name } of lent) retargetClip(source, character, name, { clip: clip.name });
    return [];
  }
  if (clips.some(({ sampler }) => sampler !== KeyframeSampler)) {
    throw unsupportedFile('Only the clips of a glTF, GLB or VRMA file play on another model');
  }

  const moved = new Set(lent.flatMap(({ clip }) => (clip.data as Keyframes).channels.map(({ bone }) => bone)));
  const names = [...moved].map((bone) => source.getSkeleton().bones[bone].name);
  const missing = names.filter((name) => skeleton.bone(name) === null);
  const warnings = missing.slice(0, 1).map((name) => {
    const share = `${missing.length} of the ${plural(names.length, 'bone')}`;
    return `The model lacks ${share} that the clips move, such as ${quote(name)}`;
  });
  if (missing.length > 0 && missing.length === names.length) throw new TumbleboneError('NO_SKELETON', warnings[0]);
  for (const { clip, name } of lent) character.getAnimations().register(name, clip.sampler, clip.data);
  return warnings;
}
