import type { Keyframes, MorphChannel } from '../model/keyframes';
import type { PoseLayout } from '../model/pose-layout';

const borrowed = new WeakMap<Keyframes, WeakMap<PoseLayout, Keyframes>>();

/** One channel for each morph, since the borrower's need not stand together. */
function renumberMorphs(channel: MorphChannel, owner: PoseLayout, borrower: PoseLayout): MorphChannel[] {
  const { firstMorph, count, values } = channel;
  return owner.morphs.slice(firstMorph, firstMorph + count).flatMap(({ name }, column) => {
    const morph = borrower.morph(name);
    if (morph === null) return [];
    return { ...channel, firstMorph: morph.index, count: 1, values: values.filter((_, i) => i % count === column) };
  });
}

function renumber(
  { duration, channels, morphChannels = [] }: Keyframes,
  owner: PoseLayout,
  borrower: PoseLayout,
): Keyframes {
  return {
    duration,
    channels: channels.flatMap((channel) => {
      const bone = borrower.skeleton.bone(owner.skeleton.bones[channel.bone].name);
      return bone === null ? [] : { ...channel, bone: bone.index };
    }),
    morphChannels: morphChannels.flatMap((channel) => renumberMorphs(channel, owner, borrower)),
  };
}

/** Keys go by index, so on a model other than their own they are moved to the bones and morphs of the same names. */
export function keyframesFor(keyframes: Keyframes, layout: PoseLayout): Keyframes {
  const { owner } = keyframes;
  if (owner === undefined || owner.skeleton === layout.skeleton) return keyframes;
  const known = borrowed.get(keyframes)?.get(layout);
  if (known !== undefined) return known;
  const made = renumber(keyframes, owner, layout);
  borrowed.set(keyframes, (borrowed.get(keyframes) ?? new WeakMap()).set(layout, made));
  return made;
}
