/** Finds, in one model, what a definition names. */

import type { Clip } from '../../model/animation-library';
import type { Model } from '../../model/model';
import { AnimationClip } from '../animation-clip';
import { BoundClip } from '../bound-clip';
import type { StateMachineDefinition } from './definition';
import type { StateParts } from './state';

export interface Binding<Owner> {
  readonly clips: ReadonlyMap<StateParts<Owner>, BoundClip>;
  readonly missingClips: readonly string[];
}

function statesOf<Owner>({ layers }: StateMachineDefinition<Owner>): StateParts<Owner>[] {
  return layers.flatMap(({ states }) => [...states.values()]);
}

/** A clip from the library of another model counts that model's bones, so only its name is of use. */
function nameToFind(clip: Clip | string, model: Model): string | null {
  if (typeof clip === 'string') return clip;
  return clip.layout === model.poseLayout || clip.layout.skeleton.bones.length === 0 ? null : clip.name;
}

export function bindClips<Owner>(definition: StateMachineDefinition<Owner>, model: Model): Binding<Owner> {
  const clips = new Map<StateParts<Owner>, BoundClip>();
  const missing = new Set<string>();
  for (const state of statesOf(definition)) {
    if (state.clip === null) continue;
    const name = nameToFind(state.clip, model);
    const clip = name === null ? (state.clip as Clip) : model.getAnimations().get(name);
    if (clip === null) missing.add(String(name));
    else clips.set(state, new BoundClip(clip));
  }
  return { clips, missingClips: [...missing] };
}

export function missingNames<Owner>(
  definition: StateMachineDefinition<Owner>,
  model: Model,
): { bones: string[]; morphs: string[] } {
  const poses = statesOf(definition).flatMap((state) => state.poses);
  const clips = [...bindClips(definition, model).clips.values()].flatMap(({ clip: { data } }) =>
    data instanceof AnimationClip ? [data] : [],
  );
  const bones = new Set([
    ...definition.layers.flatMap(({ mask }) => mask.names ?? []),
    ...poses.flatMap((pose) => [...pose.bones().keys()]),
    ...clips.flatMap((clip) => clip.boneNames()),
  ]);
  const morphs = new Set([
    ...poses.flatMap((pose) => [...pose.morphs().keys()]),
    ...clips.flatMap((clip) => clip.morphNames()),
  ]);
  return {
    bones: [...bones].filter((name) => model.getSkeleton().bone(name) === null),
    morphs: [...morphs].filter((name) => model.morph(name) === null),
  };
}
