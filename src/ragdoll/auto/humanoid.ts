/** Finds the pair of legs, the pair of arms and the head that together look most like a person. */
import { best, sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import { agreement, type Part } from './bone-names';
import { commonAncestor, type Figure, type FigureNode, lineageOf } from './figure';
import { findHead, type Head, type Torso } from './head';
import {
  type Cost,
  findLimbPairs,
  type Limb,
  type LimbPair,
  lengthOf,
  ratioUnlikeliness,
  totalCost,
  unlikeliness,
} from './limbs';
import { meanOf, spanAlong } from './spread';

export interface Humanoid extends Torso, Head, Cost {
  /** The angle between the torso and the legs. */
  readonly stoop: number;
}

/** How much worse in shape a reading may be for agreeing with the names. */
const NAME_ALLOWANCE = 7;

function rootsOf({ limbs }: LimbPair): Vec3[] {
  return limbs.map((limb) => limb.upper.position);
}

function isWithin(node: FigureNode, { limbs }: LimbPair): boolean {
  return lineageOf(node).some((above) => above === limbs[0].start || above === limbs[1].start);
}

function assemble(figure: Figure, legs: LimbPair, arms: LimbPair, trustNames: boolean): Humanoid | null {
  const base = commonAncestor([legs.fork, arms.fork]);
  const sharesBones =
    arms.limbs.some(({ start }) => isWithin(start, legs)) || legs.limbs.some(({ start }) => isWithin(start, arms));
  if (base === null || sharesBones) return null;

  const [hips, shoulders] = [meanOf(rootsOf(legs)), meanOf(rootsOf(arms))];
  const ankles = meanOf(legs.limbs.map((limb) => limb.endPosition));
  const [torso, leg, arm] = [hips.distanceTo(shoulders), lengthOf(legs.limbs[0]), lengthOf(arms.limbs[0])];
  const up = shoulders.sub(hips).normalize();
  const stoop = up.angleTo(hips.sub(ankles));
  // A level back over upright legs is a four-legged animal, whatever its bones are called.
  if (stoop > 50 * DEGREE && up.y < 0.7) return null;

  const lineage = lineageOf(arms.fork);
  const body = {
    figure,
    legs,
    arms,
    hips,
    shoulders,
    up,
    trustNames,
    trunk: lineage.slice(0, lineage.indexOf(base) + 1).reverse(),
  };
  const { neck, head } = findHead(body);
  const [hipLine, shoulderLine] = [legs, arms].map(rootsOf).map(([a, b]) => a.sub(b).normalize());
  const [bottom, top] = spanAlong(figure.outline, up);
  const stature = torso + leg;
  const shape = sum([
    legs.shape,
    arms.shape,
    Math.min(6, unlikeliness(stoop, 25 * DEGREE)),
    2 * (1 - up.dot(Vec3.Y)),
    ratioUnlikeliness(leg / torso, 1.6, 0.5),
    ratioUnlikeliness(arm / torso, 1.1, 0.4),
    unlikeliness(hipLine.cross(shoulderLine).length(), 0.35),
    unlikeliness(hipLine.dot(up), 0.2) + unlikeliness(shoulderLine.dot(up), 0.2),
    // Legs reach the bottom, unlike a skirt's chains; arms start well below the top, unlike pigtails.
    Math.min(6, unlikeliness(Math.max(0, (ankles.dot(up) - bottom) / stature - 0.12), 0.1)),
    unlikeliness(Math.max(0, 0.12 - (top - shoulders.dot(up)) / stature), 0.06),
    head === null ? 4 : 0,
  ]);
  return { ...body, neck, head, stoop, shape, names: legs.names + arms.names };
}

export function isWellNamed(reading: Humanoid): boolean {
  const { fitting, clashing } = countNameVotes(reading);
  return fitting >= 8 && clashing === 0;
}

/** Cartoon proportions cost as much as a horse does, so a costly reading needs other signs of being a person. */
function isPlausible(reading: Humanoid): boolean {
  const { shape, stoop, up, head } = reading;
  const isStraight = stoop < 35 * DEGREE;
  const signs = [isStraight && up.y > 0.7 && head !== null, (isStraight || up.y > 0.7) && isWellNamed(reading)];
  // An insect's legs pass for the limbs of a person who lies flat, so one who does must be unmistakable.
  return shape < (up.y > 0.7 ? 14 : 6) + 14 * signs.filter(Boolean).length;
}

function search(figures: readonly Figure[], trustNames: boolean): Humanoid | null {
  const readings = figures.flatMap((figure) => {
    const arms = findLimbPairs(figure, 'arm', trustNames);
    return findLimbPairs(figure, 'leg', trustNames).flatMap((legs) =>
      arms.flatMap((pair) => assemble(figure, legs, pair, trustNames) ?? []),
    );
  });
  // Earlier figures are the plainer explanations, so a later one must be clearly better.
  const cost = (reading: Humanoid): number => totalCost(reading, trustNames) + 0.3 * figures.indexOf(reading.figure);
  return best(readings.filter(isPlausible), (reading) => -cost(reading));
}

function countNameVotes({ arms, legs }: Humanoid): { fitting: number; clashing: number } {
  const votesOf = ({ upper, lower, end }: Limb, parts: Part[]): number[] =>
    [upper, lower, end].map((node, slot) => (node === null ? 0 : agreement(node.hint, parts[slot])));
  const votes = [
    ...arms.limbs.flatMap((limb) => votesOf(limb, ['upper_arm', 'lower_arm', 'hand'])),
    ...legs.limbs.flatMap((limb) => votesOf(limb, ['upper_leg', 'lower_leg', 'foot'])),
  ];
  return { fitting: votes.filter((vote) => vote > 0).length, clashing: votes.filter((vote) => vote < 0).length };
}

/**
 * Searches once by shape alone and once with the names' help, over alternative views of one model. The names win
 * only if most of them fit, and what they describe is nearly as much like a person.
 */
export function findHumanoid(figures: readonly Figure[]): Humanoid | null {
  const named = search(figures, true);
  if (named === null) return search(figures, false);
  const { fitting, clashing } = countNameVotes(named);
  const areNamesCredible = fitting > 2 * clashing;
  // No reading costs much below zero, so none could beat this one by the allowance.
  if (areNamesCredible && named.shape < NAME_ALLOWANCE / 2) return named;

  const blind = search(figures, false) ?? named;
  const isStated = named.arms.limbs[0].upper.hint.weight > 1;
  return areNamesCredible && named.shape < blind.shape + NAME_ALLOWANCE * (isStated ? 2 : 1) ? named : blind;
}
