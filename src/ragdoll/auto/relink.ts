/**
 * Control rigs often hang feet, hands or whole limbs from the root instead of from the body. This finds where such
 * loose pieces belong from the skin: on the bone with which they share weights, or else beside which they lie.
 */
import { best, getOrAdd } from '../../base/lists';
import type { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Bone } from '../../model/skeleton';
import { canPivot, type Figure, type FigureNode, lineageOf, subtreeOf } from './figure';
import { ratioUnlikeliness, unlikeliness } from './limbs';
import { AXES, meanOf, spanAlong } from './spread';

/** Beyond this many, a rig is a crowd or a pile of props, and not worth the time. */
const MOST_PIECES = 300;

const NEARNESS_PROBES = 24;

/** As shares of the figure's size. What is farther than this from everything is scenery, or another character. */
const TOUCHING = 0.05;
const WIDEST_GAP = 0.15;

/** A fleshed bone with no flesh above it, and all below it. */
interface Piece {
  readonly top: FigureNode;
  readonly nodes: readonly FigureNode[];
}

function findPieces({ nodes }: Figure): Piece[] {
  const tops = nodes.filter(
    (node) =>
      node.points.length > 0 &&
      lineageOf(node)
        .slice(1)
        .every((above) => above.points.length === 0),
  );
  return tops.map((top) => ({ top, nodes: subtreeOf(top).filter((node) => node.points.length > 0) }));
}

function countSharedPoints({ flesh }: Figure): (a: Bone, b: Bone) => number {
  const keyOf = (a: Bone, b: Bone): string => `${Math.min(a.index, b.index)} ${Math.max(a.index, b.index)}`;
  const counts = new Map<string, number>();
  for (const { bone, partner } of flesh.surface) {
    if (partner !== null) counts.set(keyOf(bone, partner), (counts.get(keyOf(bone, partner)) ?? 0) + 1);
  }
  return (a, b) => counts.get(keyOf(a, b)) ?? 0;
}

function distanceToFlesh(point: Vec3, { points }: FigureNode): number {
  let nearest = Infinity;
  for (let i = 0; i < points.length; i += Math.ceil(points.length / NEARNESS_PROBES)) {
    nearest = Math.min(nearest, points[i].distanceTo(point));
  }
  return nearest;
}

/** A rigid part's pivot may be deep inside the part that it hangs from, far from any of that one's surface. */
function distanceToBox(point: Vec3, spans: readonly [number, number][]): number {
  return Math.hypot(...spans.map(([low, high], i) => Math.max(0, low - point.dot(AXES[i]), point.dot(AXES[i]) - high)));
}

/** How far a piece is from hanging on a node, in the file's units. */
type GapMeasure = (top: FigureNode, node: FigureNode) => number;

function gapMeasure(figure: Figure): GapMeasure {
  if (!figure.flesh.isRigid) return (top, node) => distanceToFlesh(top.position, node);
  const boxes = new Map(figure.nodes.map((node) => [node, AXES.map((axis) => spanAlong(node.points, axis))]));
  const anchors = new Map<FigureNode, Vec3>();
  return (top, node) => {
    const anchor = getOrAdd(anchors, top, () => (canPivot(figure, top) ? top.position : top.center));
    // Two legs side by side touch each other as they do the trunk, but a shin starts at the far end of its thigh.
    const along = node.center.sub(node.position);
    const isAlike = Math.abs(node.points.length - top.points.length) < 0.2 * top.points.length + 3;
    const isBeside = isAlike && anchor.sub(node.position).dot(along) < 0.5 * along.dot(along);
    return distanceToBox(anchor, boxes.get(node) ?? []) + (isBeside ? 2 * TOUCHING * figure.size : 0);
  };
}

/** The piece that holds most of the figure or, where none holds much, the one that starts nearest its middle. */
function findTrunk(pieces: readonly Piece[], figure: Figure, gapBetween: GapMeasure): Piece | null {
  const middle = meanOf(figure.outline);
  // A head of boxes may well outweigh its torso, but fewer parts touch it.
  const touching = ({ top }: Piece): number =>
    pieces.filter((other) => other.top !== top && gapBetween(other.top, top) < TOUCHING * figure.size).length;
  if (figure.flesh.isRigid)
    return best(
      pieces,
      (piece) => touching(piece) + 4 * piece.top.bulk - piece.top.center.distanceTo(middle) / figure.size,
    );
  const isFlat = pieces.every(({ top }) => top.bulk < 0.3);
  const named = isFlat
    ? pieces.find(({ top }) => top.hint.parts.includes('pelvis') && top.hint.side === null)
    : undefined;
  return named ?? best(pieces, ({ top }) => (isFlat ? -top.position.distanceTo(middle) : top.bulk));
}

/** Gives each loose piece a parent, growing out from the trunk by the strongest tie first (Prim's algorithm). */
export function relinkLoosePieces(figure: Figure): Map<Bone, Bone> {
  const pieces = findPieces(figure);
  const parents = new Map<Bone, Bone>();
  if (pieces.length < 2 || pieces.length > MOST_PIECES) return parents;

  const shared = countSharedPoints(figure);
  const gapBetween = gapMeasure(figure);
  const ties = new Map(pieces.map((piece) => [piece, { strength: -Infinity, parent: piece.top.bone }]));
  for (let joined = findTrunk(pieces, figure, gapBetween); joined !== null; ) {
    ties.delete(joined);
    for (const [{ top }, tie] of ties) {
      for (const node of joined.nodes) {
        const strength = shared(top.bone, node.bone) - (100 * gapBetween(top, node)) / figure.size;
        if (strength > tie.strength) Object.assign(tie, { strength, parent: node.bone });
      }
    }
    const next = best(ties, ([, { strength }]) => (strength > -100 * WIDEST_GAP ? strength : -Infinity));
    if (next !== null) parents.set(next[0].top.bone, next[1].parent);
    joined = next?.[0] ?? null;
  }
  return parents;
}

/** How unlike a hand or a foot `loose` would be at the end of the limb that stops at `last`; Infinity if it cannot be. */
function costAsEnd(loose: FigureNode, last: FigureNode): number {
  const { parent } = last;
  if (parent === null || loose.parent === null || lineageOf(last).includes(loose)) return Infinity;
  if (!lineageOf(parent).slice(2).includes(loose.parent)) return Infinity;
  const [upper, lower] = [last.position.sub(parent.position), loose.position.sub(last.position)];
  const cost =
    ratioUnlikeliness(lower.length() / upper.length(), 1, 0.3) + unlikeliness(upper.angleTo(lower), 25 * DEGREE);
  return cost < 3 ? cost : Infinity;
}

/** With no skin to go by, a loose hand or foot is known by lying where a limb that stops short would end. */
export function relinkBareEnds({ nodes }: Figure): Map<Bone, Bone> {
  const isHelper = (node: FigureNode): boolean => node.hint.parts.includes('helper');
  const parents = new Map<Bone, Bone>();
  if (nodes.length > MOST_PIECES) return parents;
  const candidates = nodes.filter((node) => !isHelper(node));
  for (const last of candidates.filter((node) => node.children.every(isHelper))) {
    const end = best(candidates, (node) => (parents.has(node.bone) ? -Infinity : -costAsEnd(node, last)));
    const wouldLoop = end !== null && lineageOf(last).some(({ bone }) => parents.has(bone));
    if (end !== null && !wouldLoop) parents.set(end.bone, last.bone);
  }
  return parents;
}
