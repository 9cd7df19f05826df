/** Divides a backbone into head, neck, trunk and tail, by where the limbs join it. */
import type { Vec3 } from '../../../base/math/vec3';
import type { FigureNode } from '../figure';
import { meanOf } from '../spread';
import type { Anatomy } from './anatomy';
import type { Heading } from './heading';
import type { KnownLimbs } from './limb-kind';

export type Zone = 'head' | 'neck' | 'trunk' | 'tail' | 'feeler';

/** From the front to the back. What hangs on the head, such as a jaw, is left out. */
export type Zones = ReadonlyMap<FigureNode, Zone>;

/** As shares of the backbone's length: where a tail starts if no legs mark it, and where a root is itself the head. */
const LEGLESS_TRUNK = 0.6;
const LONGEST_HEAD = 0.12;

/** A head has this much of the creature's bulk, or else half of all that is ahead of the trunk. */
const HEAD_BULK = 0.04;

/** As a share of the figure's size. */
const LONGEST_EAR = 0.25;

export function isLimbless(limbs: readonly KnownLimbs[]): boolean {
  return limbs.every(({ kind }) => kind !== 'leg' && kind !== 'arm');
}

/** Whether the limbs mark the trunk. Ears and horns do not: they are short, and stand up. */
function isGirdle({ kind, host, starts: [start] }: KnownLimbs, size: number, up: Vec3): boolean {
  if (kind === 'leg') return true;
  const standsUp =
    start.center.sub(host.points.length > 0 ? meanOf(host.points) : host.position).dot(up) > 0.4 * start.reach;
  return kind !== 'feeler' && host.hint.parts[0] !== 'head' && !(standsUp && start.reach < LONGEST_EAR * size);
}

/** Of the nodes ahead of the trunk, front first. */
function findHead(ahead: readonly FigureNode[]): FigureNode | undefined {
  const named = ahead.findLast(({ hint }) => hint.parts[0] === 'head');
  if (named !== undefined) return named;
  const least = Math.min(HEAD_BULK, 0.5 * (ahead.at(-1)?.bulk ?? 0));
  const foremost = ahead.find(({ bulk }) => bulk >= least);
  // Of two long jaws, neither is the head.
  const isJaw = foremost?.parent?.children.some((other) => other !== foremost && other.bulk > 0.4 * foremost.bulk);
  return (isJaw && ahead.find((node) => node === foremost?.parent)) || foremost;
}

/** How far along the backbone each node is, from 0 at the nose to 1. */
function sharesAlong({ line, nose, rear }: Heading): number[] {
  const points = [nose, ...line.map(({ position }) => position), rear];
  const along = [0];
  for (let i = 1; i < points.length; i++) along.push(along[i - 1] + points[i].distanceTo(points[i - 1]));
  return along.slice(1, -1).map((distance) => distance / (along[along.length - 1] || 1));
}

export function findZones({ root, figure }: Anatomy, limbs: readonly KnownLimbs[], heading: Heading, up: Vec3): Zones {
  const { line } = heading;
  const shares = sharesAlong(heading);
  const rootAt = line.indexOf(root);
  const bearers = limbs.filter((set) => line.includes(set.host) && isGirdle(set, figure.size, up));
  const girdles = bearers.map(({ host }) => line.indexOf(host));
  const hasLegs = bearers.some(({ kind }) => kind === 'leg');

  const startsAtHead = line.length > 1 && girdles.every((at) => at > rootAt) && shares[rootAt] < LONGEST_HEAD;
  const foremost = Math.min(...girdles, startsAtHead ? Infinity : rootAt);
  const hindmost = Math.max(...girdles, isLimbless(bearers) ? -1 : rootAt);
  const head = startsAtHead ? root : findHead(line.slice(0, foremost));
  const headAt = head === undefined ? -1 : line.indexOf(head);
  // With nothing but hind legs to go by, the trunk reaches some way ahead of them.
  const neckShare = hasLegs && new Set(girdles).size === 1 ? 0.6 : 1;
  const neckEnd = isLimbless(bearers) ? 0 : neckShare * shares[foremost] + (1 - neckShare) * (shares[headAt] ?? 0);

  const zoneAt = (at: number): Zone => {
    if (at !== rootAt && line[at].hint.parts[0] === 'feeler') return 'feeler';
    if (at === headAt) return 'head';
    if (at < foremost && shares[at] < neckEnd) return 'neck';
    return at > hindmost && (hasLegs || shares[at] > LEGLESS_TRUNK) ? 'tail' : 'trunk';
  };
  return new Map(line.flatMap((node, at) => (at < headAt ? [] : [[node, zoneAt(at)]])));
}
