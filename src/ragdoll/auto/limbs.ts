/**
 * Reads pairs of bone chains as arms or legs. Every reading gets a cost: roughly, half the squared number of standard
 * deviations by which it is unlike a limb. Twist bones, clavicles and hip bones are what make it a search.
 */
import { range, sum } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import { distanceToSegment } from '../profile/shape-geometry';
import { agreement, type Part } from './bone-names';
import { type Figure, type FigureNode, mainChain, tipOf } from './figure';

export type LimbKind = 'arm' | 'leg';

/** Kept apart so that names can be ignored when they do not fit the shape. */
export interface Cost {
  readonly shape: number;
  readonly names: number;
}

export interface Limb extends Cost {
  /** The first bone after the fork: a clavicle, a hip bone, or `upper` itself. */
  readonly start: FigureNode;
  readonly upper: FigureNode;
  readonly lower: FigureNode;
  /** The hand or foot, if it has a bone. */
  readonly end: FigureNode | null;
  /** The wrist or ankle. */
  readonly endPosition: Vec3;
  readonly upperLength: number;
  readonly lowerLength: number;
}

export interface LimbPair extends Cost {
  readonly fork: FigureNode;
  /** In no particular order. */
  readonly limbs: readonly [Limb, Limb];
}

interface LimbPrior {
  readonly parts: readonly [Part, Part, Part];
  readonly upperToLower: number;
  /** These are shares of the length from `upper` to `end`. */
  readonly endLength: number;
  readonly longestLeadIn: number;
  readonly leastSpacing: number;
}

const PRIORS: Readonly<Record<LimbKind, LimbPrior>> = {
  arm: {
    parts: ['upper_arm', 'lower_arm', 'hand'],
    upperToLower: 1.1,
    endLength: 0.37,
    longestLeadIn: 0.35,
    leastSpacing: 0.4,
  },
  leg: {
    parts: ['upper_leg', 'lower_leg', 'foot'],
    upperToLower: 1,
    endLength: 0.28,
    longestLeadIn: 0.12,
    leastSpacing: 0.1,
  },
};

const LONGEST_CHAIN = 10;
const MOST_LOPSIDED = 3.5;
const READINGS_PER_CHAIN = 4;
const CHAINS_PER_FORK = 10;
const PAIRS_KEPT = 12;

export function unlikeliness(deviation: number, standardDeviation: number): number {
  return (deviation / standardDeviation) ** 2 / 2;
}

export function ratioUnlikeliness(ratio: number, expected: number, standardDeviation: number): number {
  return unlikeliness(Math.log(ratio / expected), standardDeviation);
}

export function lengthOf(limb: Limb): number {
  return limb.upperLength + limb.lowerLength;
}

export function totalCost({ shape, names }: Cost, trustNames: boolean): number {
  return shape + (trustNames ? names : 0);
}

function cheapest<T extends Cost>(readings: T[], count: number, trustNames: boolean): T[] {
  return readings
    .filter((reading) => Number.isFinite(reading.shape))
    .sort((a, b) => totalCost(a, trustNames) - totalCost(b, trustNames))
    .slice(0, count);
}

/** Capped, since a weapon can make a hand any length, and a stick figure's feet are next to nothing. */
function endCost(end: FigureNode | null, limbLength: number, { endLength }: LimbPrior): number {
  if (end === null) return 2;
  if (end.reach === 0) return 0.5;
  const share = end.reach / limbLength;
  return Math.min(share < endLength ? 2 : 4, ratioUnlikeliness(share, endLength, 0.55));
}

/** `points` holds the chain's origins, and then the tip of its flesh; an `end` past the chain means no hand or foot. */
function readLimb(chain: FigureNode[], points: Vec3[], along: number[], [i, j, k]: number[], prior: LimbPrior): Limb {
  const [upper, lower, end = null] = [chain[i], chain[j], chain[k]];
  const [upperLength, lowerLength] = [points[i].distanceTo(points[j]), points[j].distanceTo(points[k])];
  const length = upperLength + lowerLength;
  const hasDigits = chain.slice(k, k + 2).some((node) => node.children.length >= 3);
  // A bone that is passed over should be a twist bone, which lies in line.
  const passedOver = range(k).filter((n) => n > i && n !== j);
  const strays = passedOver.map((n) => distanceToSegment(points[n], points[j], points[n < j ? i : k]) / length);
  const shape =
    ratioUnlikeliness(upperLength / lowerLength, prior.upperToLower, 0.3) +
    endCost(end, length, prior) +
    unlikeliness(Math.max(0, along[i] / length - prior.longestLeadIn), 0.2) +
    sum(strays.map((stray) => 0.4 + Math.min(6, unlikeliness(stray, 0.04)))) +
    // Of bones at one spot, the first moves all the skin.
    (i > 0 && along[i] - along[i - 1] < 0.01 * length && chain[i - 1].points.length > 0 ? 0.5 : 0) -
    (hasDigits ? 0.5 : 0);
  const names =
    -1.5 * sum([upper, lower, end].map((node, slot) => (node ? agreement(node.hint, prior.parts[slot]) : 0)));
  return { start: chain[0], upper, lower, end, endPosition: points[k], upperLength, lowerLength, shape, names };
}

function readChain(start: FigureNode, prior: LimbPrior, trustNames: boolean): Limb[] {
  const chain = mainChain(start, trustNames).slice(0, LONGEST_CHAIN);
  const points = [...chain.map((node) => node.position), tipOf(chain[chain.length - 1])];
  const along = [0];
  for (let i = 1; i < points.length; i++) along.push(along[i - 1] + points[i].distanceTo(points[i - 1]));
  const readings: Limb[] = [];
  const isLopsided = (i: number, j: number, k: number): boolean =>
    !(Math.abs(Math.log((along[j] - along[i]) / (along[k] - along[j]))) < Math.log(MOST_LOPSIDED));
  for (let k = 2; k < points.length; k++) {
    for (let j = 1; j < k; j++) {
      for (let i = 0; i < j && along[i] < 0.5 * along[k]; i++) {
        if (!isLopsided(i, j, k)) readings.push(readLimb(chain, points, along, [i, j, k], prior));
      }
    }
  }
  return cheapest(readings, READINGS_PER_CHAIN, trustNames);
}

/** Lengths are compared rather than positions, so that a posed figure still matches. */
function pairUp(fork: FigureNode, a: Limb, b: Limb, prior: LimbPrior): LimbPair {
  const length = (lengthOf(a) + lengthOf(b)) / 2;
  const [outA, outB] = [a, b].map((limb) => limb.upper.position.distanceTo(fork.position));
  const mismatch =
    Math.abs(a.upperLength - b.upperLength) + Math.abs(a.lowerLength - b.lowerLength) + Math.abs(outA - outB);
  const spacing = a.upper.position.distanceTo(b.upper.position) / length;
  const shape =
    a.shape + b.shape + (15 * mismatch) / length + unlikeliness(Math.max(0, 1 - spacing / prior.leastSpacing), 0.25);
  return { fork, limbs: [a, b], shape, names: a.names + b.names };
}

/** Fingers and locks of hair come in pairs too, so small pairs pay for being small. */
function chargeForSize(pair: LimbPair, figure: Figure): LimbPair {
  const [a, b] = pair.limbs;
  const smallness =
    Math.max(0, Math.log((0.2 * figure.size) / lengthOf(a))) +
    0.5 * Math.max(0, Math.log(0.1 / (a.start.bulk + b.start.bulk + 1e-3)));
  return { ...pair, shape: pair.shape + 2 * smallness };
}

/** The likeliest pairs of sibling chains, each in its best reading. */
export function findLimbPairs(figure: Figure, kind: LimbKind, trustNames: boolean): LimbPair[] {
  const prior = PRIORS[kind];
  const pairs = figure.nodes.flatMap((fork) => {
    const starts = fork.children.filter((child) => child.children.length > 0 && child.reach > 0.06 * figure.size);
    if (starts.length < 2) return [];
    const largest = starts.sort((a, b) => b.reach * b.bulk - a.reach * a.bulk).slice(0, CHAINS_PER_FORK);
    const readings = largest.map((start) => readChain(start, prior, trustNames));
    return readings.flatMap((first, index) =>
      readings.slice(index + 1).flatMap((second) => {
        const combinations = first.flatMap((a) => second.map((b) => pairUp(fork, a, b, prior)));
        return cheapest(combinations, 1, trustNames).map((pair) => chargeForSize(pair, figure));
      }),
    );
  });
  return cheapest(pairs, PAIRS_KEPT, trustNames);
}
