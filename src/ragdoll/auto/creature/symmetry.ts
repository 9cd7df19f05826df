/** Animals are mirrored left to right, and their limbs come in pairs. */
import { best, sum } from '../../../base/lists';
import { Vec3 } from '../../../base/math/vec3';
import { type Figure, type FigureNode, snapToAxis } from '../figure';
import { meanOf } from '../spread';
import type { Branches } from './branches';

export interface Mirror {
  /** Toward the left or the right; which, only the head can tell. */
  readonly across: Vec3;
  readonly middle: Vec3;
}

export type Twins = readonly [FigureNode, FigureNode];

const NODES_COMPARED = 60;
const BRANCHES_PAIRED = 64;
const PLANES_TRIED = 8;

/** As shares of the figure's size. */
const WORST_MISMATCH = 0.15;
const LEAST_GAP = 0.02;

/** How far twins may be out of line with each other, for each unit that they are apart. */
const MOST_SKEW = 0.6;

function areAlike(a: FigureNode, b: FigureNode): boolean {
  const differ = (x: number, y: number): number => Math.abs(x - y) / Math.max(x, y);
  // Bulk is counted in samples, of which a thin leg gets few.
  return differ(a.bulk + 0.01, b.bulk + 0.01) < 0.4 && differ(a.reach, b.reach) < 0.3;
}

function alikePairs(siblings: readonly FigureNode[]): Twins[] {
  const nodes = siblings.slice(0, BRANCHES_PAIRED);
  return nodes.flatMap((a, i) => nodes.slice(i + 1).flatMap((b) => (areAlike(a, b) ? [[a, b] as const] : [])));
}

/** From 0, when every node has a mirror image, to 1. */
function asymmetry(nodes: readonly FigureNode[], { across, middle }: Mirror, size: number): number {
  const reflect = (point: Vec3): Vec3 => point.addScaled(across, -2 * point.sub(middle).dot(across));
  const mismatches = nodes.map((node) => {
    const [position, center] = [reflect(node.position), reflect(node.center)];
    const gaps = nodes.map((other) => position.distanceTo(other.position) + center.distanceTo(other.center));
    return Math.min(1, Math.min(...gaps) / (WORST_MISMATCH * size));
  });
  return sum(mismatches) / nodes.length;
}

/** The median along the axis, which a lost limb or a held sword does not shift. */
function middleAlong(points: readonly Vec3[], axis: Vec3): Vec3 {
  const offsets = points.map((point) => point.dot(axis)).sort((a, b) => a - b);
  const half = (offsets.length - 1) / 2;
  return meanOf(points)
    .reject(axis)
    .addScaled(axis, (offsets[Math.floor(half)] + offsets[Math.ceil(half)]) / 2);
}

export function findMirror(figure: Figure, root: FigureNode, branches: Branches): Mirror {
  const all = figure.nodes.flatMap(branches).sort((a, b) => b.bulk - a.bulk);
  const nodes = all.slice(0, NODES_COMPARED);
  const pairs = [root, ...nodes].flatMap((node) => alikePairs(branches(node)));
  const gaps = pairs
    .map(([a, b]) => a.position.sub(b.position))
    .filter((gap) => gap.length() > LEAST_GAP * figure.size);
  const normals = [Vec3.X, Vec3.Z, ...gaps.slice(0, PLANES_TRIED).map((gap) => snapToAxis(gap.normalize()))];
  const sided = pairs.filter(([a, b]) => a.hint.side !== null && b.hint.side !== null && a.hint.side !== b.hint.side);
  const namedAcross = (across: Vec3): number =>
    sum(sided.map(([a, b]) => Math.abs(a.center.sub(b.center).normalize().dot(across)))) / (sided.length || 1);
  const centers = [root, ...nodes].map(({ center }) => center);
  const mirrors = normals.map((across) => ({ across, middle: middleAlong(centers, across) }));
  // A flat figure is its own image from front to back, but that pairs nothing off.
  const pairedBulk = (mirror: Mirror): number =>
    sum([root, ...nodes].flatMap((node) => findTwins(branches(node), node, mirror, figure.size).map(([a]) => a.bulk)));
  // Where the shape leaves it open, as a table's does, the sides in names decide, and then the usual x.
  const convention = ({ across }: Mirror): number => 0.1 * namedAcross(across) + 0.05 * Math.abs(across.x);
  return (
    best(mirrors, (mirror) => 2 * pairedBulk(mirror) + convention(mirror) - asymmetry(nodes, mirror, figure.size)) ??
    mirrors[0]
  );
}

/** Pairs off the siblings that are each other's mirror images. In a posed figure, only their roots may be. */
export function findTwins(siblings: readonly FigureNode[], parent: FigureNode, mirror: Mirror, size: number): Twins[] {
  const { across } = mirror;
  const skewOf = (a: Vec3, b: Vec3): number => {
    const straddle = (middle: Vec3): boolean => a.sub(middle).dot(across) * b.sub(middle).dot(across) < 0;
    const gap = Math.abs(a.sub(b).dot(across));
    const areApart = gap > LEAST_GAP * size && (straddle(mirror.middle) || straddle(parent.position));
    return areApart ? a.sub(b).reject(across).length() / gap : Infinity;
  };
  const candidates = alikePairs(siblings)
    .map(([a, b]) => ({ a, b, skew: Math.min(skewOf(a.center, b.center), skewOf(a.position, b.position)) }))
    .filter(({ skew }) => skew < MOST_SKEW)
    .sort((first, second) => first.skew - second.skew);
  const single = new Set(siblings);
  return candidates.flatMap(({ a, b }) =>
    single.has(a) && single.has(b) && single.delete(a) && single.delete(b) ? [[a, b] as const] : [],
  );
}
