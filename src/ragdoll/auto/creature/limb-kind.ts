/** Tells legs from arms and wings. */
import { best, sum } from '../../../base/lists';
import { DEGREE } from '../../../base/units';
import { Vec3 } from '../../../base/vec3';
import type { Part } from '../bone-names';
import { cloudOf, type Figure, type FigureNode, snapToAxis, subtreeOf } from '../figure';
import { meanOf, spanAlong, spreadOf } from '../spread';
import type { Anatomy, LimbSet } from './anatomy';

export interface KnownLimbs extends LimbSet {
  readonly kind: 'leg' | 'arm' | 'wing' | 'feeler';
  readonly reason: string;
  readonly doubt?: string;
}

const FEWEST_POINTS = 8;

/** A sheet is this much thinner than it is wide. */
const SHEET = 0.35;

/** How far above the ground a leg may end, as a share of its length. */
const HIGHEST_FOOT = 0.3;

const NAMED_PARTS: Readonly<Record<KnownLimbs['kind'], readonly Part[]>> = {
  leg: ['upper_leg', 'lower_leg', 'foot'],
  arm: ['clavicle', 'upper_arm', 'lower_arm', 'hand'],
  wing: ['wing'],
  feeler: ['feeler'],
};

/** What most of the limb's bones are called, if anything. */
export function kindByName(start: FigureNode): KnownLimbs['kind'] | null {
  const kinds = Object.keys(NAMED_PARTS) as KnownLimbs['kind'][];
  const nodes = subtreeOf(start);
  return best(
    kinds,
    (kind) => nodes.filter(({ hint }) => NAMED_PARTS[kind].includes(hint.parts[0])).length || -Infinity,
  );
}

/** Whether most of the skin on a branch is sheets. */
export function isFlat(start: FigureNode): boolean {
  const patches = subtreeOf(start).map(({ points }) => points);
  const sheets = patches.filter((points) => {
    if (points.length < FEWEST_POINTS) return false;
    const { width, thickness } = spreadOf(points);
    return thickness < SHEET * width;
  });
  return sum(sheets.map(({ length }) => length)) > 0.45 * sum(patches.map(({ length }) => length));
}

/** Up is y, unless four or more limbs all point some other way, as in a file that was exported with z up. */
export function findUp({ limbs }: Anatomy): Vec3 {
  const starts = limbs.flatMap((set) => set.starts).filter((start) => !isFlat(start));
  if (starts.length < 4) return Vec3.Y;
  const up = meanOf(starts.map(({ position, center }) => position.sub(center).normalize()));
  return up.length() > 0.85 && up.angleTo(Vec3.Y) > 60 * DEGREE ? snapToAxis(up.normalize()) : Vec3.Y;
}

function lowestOf(figure: Figure, { starts }: LimbSet, up: Vec3): number {
  return Math.min(...starts.map((start) => spanAlong(cloudOf(figure, start), up)[0]));
}

/** The skin of everything but these branches or, without a mesh, its bones. */
function cloudWithout(figure: Figure, starts: readonly FigureNode[]): Vec3[] {
  const leftOut = new Set(starts.flatMap(subtreeOf));
  return figure.nodes.flatMap((node) => (leftOut.has(node) ? [] : figure.hasFlesh ? node.points : [node.position]));
}

export function findLimbKinds({ figure, limbs }: Anatomy, up: Vec3): KnownLimbs[] {
  const names = new Map(limbs.map((set) => [set, kindByName(set.starts[0])]));
  // A duck's foot is flat too.
  const wings = limbs.filter((set) => names.get(set) === 'wing' || (names.get(set) !== 'leg' && isFlat(set.starts[0])));
  const others = limbs.filter((set) => !wings.includes(set));
  // Wings and tails may droop through the floor, so it is the longest limbs that show where it is.
  const ground = Math.min(...others.map((set) => lowestOf(figure, set, up)));
  const trunk = cloudWithout(
    figure,
    limbs.flatMap(({ starts }) => starts),
  );
  const [belly] = spanAlong(trunk, up);
  const highestHip = Math.max(...others.map(({ starts }) => starts[0].position.dot(up)));
  const lowestHip = Math.min(...others.map(({ starts }) => starts[0].position.dot(up)));

  return limbs.map((set): KnownLimbs => {
    const [start] = set.starts;
    const named = names.get(set);
    if (wings.includes(set))
      return {
        ...set,
        kind: 'wing',
        reason: named === 'wing' ? 'named as a wing or a fin' : 'flat, like a wing or a fin',
      };
    const [lowest, hip] = [lowestOf(figure, set, up), start.position.dot(up)];
    const isGrounded =
      lowest - Math.min(ground, belly + start.reach) < HIGHEST_FOOT * start.reach &&
      lowest < belly + HIGHEST_FOOT * start.reach;
    const isAboveOthers = hip - lowestHip > 0.5 * start.reach && hip === highestHip;
    const hasFingers = subtreeOf(start).some(
      (node) => node.children.filter((child) => child.children.length > 0).length >= 4,
    );
    // With one pair there is no ground to go by: a bust's arms hang lowest too.
    const hangsFromTop =
      others.length === 1 &&
      named !== 'leg' &&
      (named === 'arm' || hasFingers || (hip - belly > 0.6 * start.reach && lowest > belly - 0.5 * start.reach));
    if (isGrounded && !isAboveOthers && !hangsFromTop && (others.length > 1 || lowest < hip - 0.3 * start.reach))
      return {
        ...set,
        kind: 'leg',
        reason: `reaches the ground${named === 'arm' ? ', although named as an arm' : ''}`,
      };
    if (named === 'feeler') return { ...set, kind: 'feeler', reason: 'named as an antenna or a tentacle' };
    if (named === 'leg')
      return {
        ...set,
        kind: 'leg',
        reason: 'named as a leg',
        doubt: 'is taken for a leg by its name alone: it does not reach the ground',
      };
    return { ...set, kind: 'arm', reason: 'bears no weight' };
  });
}
