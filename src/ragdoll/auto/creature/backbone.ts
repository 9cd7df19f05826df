/** Finds which end of a backbone is the head, and where the neck and the tail begin. */
import { sum } from '../../../base/lists';
import type { Vec3 } from '../../../base/vec3';
import type { Part } from '../bone-names';
import { vote } from '../facing';
import type { FigureNode } from '../figure';
import { meanOf } from '../spread';
import type { Anatomy } from './anatomy';
import type { KnownLimbs } from './limb-kind';
import { farEndOf } from './stretches';

export type Zone = 'head' | 'neck' | 'trunk' | 'tail' | 'feeler';

export interface Backbone {
  /** From the front to the back. What hangs on the head, such as a jaw, is left out. */
  readonly zones: ReadonlyMap<FigureNode, Zone>;
  readonly forward: Vec3;
  /** False when the votes on which end is the front were close. */
  readonly isSure: boolean;
}

/** The share of its length behind which a creature with no hind legs is all tail. */
const LEGLESS_TRUNK = 0.6;

/** A head has this much of the creature's bulk, or else half of all that is ahead of the trunk. */
const HEAD_BULK = 0.04;

function isNamed({ hint }: FigureNode, ...parts: Part[]): boolean {
  return parts.includes(hint.parts[0]);
}

/** The far end of a half of the backbone or, where there is none, the root's far side. */
function endOf({ root, figure }: Anatomy, half: readonly FigureNode[], other: readonly FigureNode[]): Vec3 {
  const last = half.at(-1);
  if (last !== undefined) return farEndOf(figure, last);
  if (other.length === 0) return root.position;
  const inward = other[0].center.sub(root.position).normalize();
  return root.position.addScaled(
    inward,
    Math.min(0, ...root.points.map((point) => point.sub(root.position).dot(inward))),
  );
}

/** Positive if the heavy half leads to the head. `line` runs from that end to the other. */
function voteOnFront(anatomy: Anatomy, line: FigureNode[], [near, far]: Vec3[], up: Vec3, facing: number): number {
  const { figure, limbs, halves } = anatomy;
  const length = near.distanceTo(far);
  const axis = near.sub(far).normalize();
  const placeOf = (point: Vec3): number => (point.distanceTo(far) - point.distanceTo(near)) / (length || 1);
  const named = (...parts: Part[]): number =>
    Math.sign(sum(line.filter((node) => isNamed(node, ...parts)).map((node) => placeOf(node.position))));
  const girthAt = (end: Vec3): number =>
    figure.outline.filter((point) => point.distanceTo(end) < 0.15 * length).length + 5;
  const forksAt = (node: FigureNode): number =>
    node.children.filter((child) => !line.includes(child) && child.reach < 0.2 * length).length;
  const hosts = limbs.map(({ starts }) => starts[0].position);
  const endsInLegs = halves[1].length === 0 && limbs.some(({ host }) => host === anatomy.root);
  return sum([
    4 * named('head', 'neck'),
    -2 * named('tail'),
    1.5 * facing * axis.z,
    2 * vote(axis.dot(up), 0.35),
    // A head is blunt and has a jaw, eyes and ears; a tail tapers, and is longer than a neck.
    vote(Math.log(girthAt(near) / girthAt(far)), 0.5),
    vote(sum(line.map((node) => forksAt(node) * placeOf(node.position) ** 3)), 0.7),
    hosts.length === 0 || endsInLegs ? 0 : vote(placeOf(meanOf(hosts)), 0.2),
    // More creatures lack a tail than a head.
    endsInLegs ? 2 : 0,
    // Riggers start at the hips, and the chest outweighs the tail.
    halves[1].length > 0 && hosts.length > 0 ? 1 : 0,
  ]);
}

/** Of the nodes ahead of the trunk, front first. */
function findHead(ahead: readonly FigureNode[]): FigureNode | undefined {
  const named = ahead.findLast((node) => isNamed(node, 'head'));
  if (named !== undefined) return named;
  const least = Math.min(HEAD_BULK, 0.5 * (ahead.at(-1)?.bulk ?? 0));
  const foremost = ahead.find(({ bulk }) => bulk >= least);
  // Of two long jaws, neither is the head.
  const isJaw = foremost?.parent?.children.some((other) => other !== foremost && other.bulk > 0.4 * foremost.bulk);
  return (isJaw && ahead.find((node) => node === foremost?.parent)) || foremost;
}

export function findBackbone(anatomy: Anatomy, limbs: readonly KnownLimbs[], up: Vec3, facing: number): Backbone {
  const { root, halves, mirror } = anatomy;
  const [heavy, light] = halves;
  const line = [...heavy.toReversed(), root, ...light];
  const ends = [endOf(anatomy, heavy, light), endOf(anatomy, light, heavy)];
  const total = voteOnFront(anatomy, line, ends, up, facing);
  if (total < 0) for (const list of [line, ends]) list.reverse();
  const [nose, rear] = ends;

  const along = [0];
  for (const [i, node] of line.entries())
    along.push(along[i] + node.position.distanceTo(line[i - 1]?.position ?? nose));
  const length = along[line.length] + rear.distanceTo(line[line.length - 1].position);
  const shareAt = (index: number): number => along[index + 1] / length;

  const rootAt = line.indexOf(root);
  const placesOf = (sets: readonly KnownLimbs[]): number[] =>
    sets.map(({ host }) => line.indexOf(host)).filter((place) => place >= 0);
  // What grows from the head is no girdle, unless the creature stands on it.
  const girdles = placesOf(limbs.filter(({ kind, host }) => kind === 'leg' || !isNamed(host, 'head')));
  const leadsWithRoot = girdles.every((place) => place > rootAt) && shareAt(rootAt) < 0.12;
  const isBiped = new Set(girdles).size === 1 && limbs.some(({ kind }) => kind === 'leg');
  const foremost = Math.min(...girdles, leadsWithRoot ? Infinity : rootAt);
  const head = leadsWithRoot ? root : findHead(line.slice(0, foremost));
  const headAt = head === undefined ? -1 : line.indexOf(head);

  const isNeck = (index: number): boolean =>
    girdles.length > 0 &&
    index < foremost &&
    !(isBiped && shareAt(index) > 0.6 * shareAt(foremost) + 0.4 * shareAt(Math.max(headAt, 0)));
  const hindmost = Math.max(...girdles, rootAt);
  const hasLegs = limbs.some(({ kind }) => kind === 'leg');
  const isTail = (index: number): boolean => index > hindmost && (hasLegs || shareAt(index) > LEGLESS_TRUNK);
  const zoneAt = (index: number): Zone => {
    if (isNamed(line[index], 'feeler') && index !== rootAt) return 'feeler';
    if (index === headAt) return 'head';
    if (isNeck(index)) return 'neck';
    return isTail(index) ? 'tail' : 'trunk';
  };

  // An upright figure faces across its backbone, where only its sides' names and its format say which way.
  const level = mirror.across.cross(up).normalize(up.perpendicular());
  const sided = limbs.flatMap(({ starts }) => starts).filter(({ hint }) => hint.side !== null);
  const sides = sum(
    sided.map(
      ({ hint, center }) => (hint.side === 'left' ? 1 : -1) * Math.sign(center.sub(mirror.middle).dot(mirror.across)),
    ),
  );
  const lead = 3 * vote(nose.sub(rear).normalize().dot(level), 0.7) + facing * level.z + 0.8 * Math.sign(sides);
  return {
    zones: new Map(line.flatMap((node, index) => (index < headAt ? [] : [[node, zoneAt(index)]]))),
    forward: level.scale(lead < 0 ? -1 : 1),
    isSure: line.length === 1 || Math.abs(total) > 1,
  };
}
