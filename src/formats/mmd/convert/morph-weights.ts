import { tallyUpTo } from '../../../base/limits';
import { getOrAdd } from '../../../base/lists';
import type { MorphTarget } from '../../../model/meshes/morph-target';
import type { MmdMorph } from '../document';

type AddedWeight = NonNullable<MorphTarget['addedWeight']>;

/** Each is worked out in every frame. */
const MAX_CONTRIBUTION_USES = 1_000_000;

interface Contribution {
  readonly from: number;
  readonly ratio: number;
  /** A flip morph's weight picks one of its entries. For a group, `choices` is 0. */
  readonly choice: number;
  readonly choices: number;
}

function sumOf(contributions: readonly Contribution[]): AddedWeight {
  return (weights) => {
    let total = 0;
    for (let i = 0; i < contributions.length; i++) {
      const { from, ratio, choice, choices } = contributions[i];
      if (choices === 0) total += ratio * weights[from];
      else if (Math.min(Math.floor((choices + 1) * weights[from]), choices) - 1 === choice) total += ratio;
    }
    return total;
  };
}

/** Gives what group and flip morphs add to a morph's weight. As in MMD, a group within a group does nothing. */
export function addedWeights(morphs: readonly MmdMorph[]): (morph: number) => AddedWeight | undefined {
  const contributions = new Map<number, Contribution[]>();
  for (const [from, morph] of morphs.entries()) {
    if (morph.kind !== 'group' && morph.kind !== 'flip') continue;
    const choices = morph.kind === 'flip' ? morph.offsets.length : 0;
    for (const [choice, { morph: to, ratio }] of morph.offsets.entries()) {
      getOrAdd(contributions, to, () => []).push({ from, ratio, choice, choices });
    }
  }
  const sums = new Map([...contributions].map(([morph, list]) => [morph, sumOf(list)]));
  const addUses = tallyUpTo(
    MAX_CONTRIBUTION_USES,
    'entries of group morphs, counted for each mesh or bone that they move',
  );
  return (morph) => {
    addUses(contributions.get(morph)?.length ?? 0);
    return sums.get(morph);
  };
}
