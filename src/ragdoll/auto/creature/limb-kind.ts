/** Tells legs from arms and wings. */
import { best, sum } from '../../../base/lists';
import { Vec3 } from '../../../base/math/vec3';
import { DEGREE } from '../../../base/units';
import type { Part } from '../bone-names';
import { cloudOf, type Figure, type FigureNode, snapToAxis, subtreeOf } from '../figure';
import { spanAlong, spreadOf } from '../spread';
import type { Anatomy, LimbSet } from './anatomy';
import { farEndOf } from './stretches';

export interface KnownLimbs extends LimbSet {
  readonly kind: 'leg' | 'arm' | 'wing' | 'feeler';
  readonly reason: string;
  readonly doubt?: string;
}

const FEWEST_POINTS = 8;

/** A sheet's thickness over its width. A thin, bent leg lies in a plane too, but is narrow for its length. */
const SHEET = 0.27;
const NARROWEST_SHEET = 0.055;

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

/** Whether the outer half of a branch is a sheet. Nearer the body any limb may be, as a shoulder's skin is. */
export function isFlat(start: FigureNode): boolean {
  const distanceOf = (point: Vec3): number => point.distanceTo(start.position);
  const points = subtreeOf(start).flatMap((node) => node.points);
  const length = Math.max(...points.map(distanceOf));
  const outer = points.filter((point) => distanceOf(point) > length / 2);
  if (outer.length < FEWEST_POINTS) return false;
  const { width, thickness } = spreadOf(outer);
  return thickness < SHEET * width && width > NARROWEST_SHEET * length;
}

/** Up is y, unless four or more limbs all point some other way, as in a file that was exported with z up. */
export function findUp({ figure, limbs, mirror }: Anatomy): Vec3 {
  const starts = limbs.flatMap((set) => set.starts).filter((start) => !isFlat(start));
  const rises = starts.map((start) => start.position.sub(farEndOf(figure, start)).reject(mirror.across));
  const total = rises.reduce((all, rise) => all.add(rise), new Vec3());
  const doAgree = starts.length >= 4 && total.length() > 0.75 * sum(rises.map((rise) => rise.length()));
  return doAgree && total.angleTo(Vec3.Y) > 60 * DEGREE ? snapToAxis(total.normalize()) : Vec3.Y;
}

function lowestOf(figure: Figure, { starts }: LimbSet, up: Vec3): number {
  return Math.min(...starts.map((start) => spanAlong(cloudOf(figure, start), up)[0]));
}

/** The skin of everything but these branches or, without a mesh, its bones. */
function cloudWithout(figure: Figure, starts: readonly FigureNode[]): Vec3[] {
  const leftOut = new Set(starts.flatMap(subtreeOf));
  return figure.nodes.flatMap((node) => (leftOut.has(node) ? [] : figure.hasFlesh ? node.points : [node.position]));
}

function hasFingers(start: FigureNode): boolean {
  return subtreeOf(start).some(({ children }) => children.filter((child) => child.children.length > 0).length >= 4);
}

/** Those of the limbs, wings aside, that the creature could be standing on. */
function findLegs({ figure, limbs }: Anatomy, candidates: readonly LimbSet[], up: Vec3): LimbSet[] {
  const trunk = cloudWithout(
    figure,
    limbs.flatMap(({ starts }) => starts),
  );
  const [belly, crown] = spanAlong(trunk, up);
  const ground = Math.min(belly, ...candidates.map((set) => lowestOf(figure, set, up)));
  const lowestHip = Math.min(...candidates.map(({ starts }) => starts[0].position.dot(up)));
  return candidates.filter((set) => {
    const [start] = set.starts;
    const [foot, hip, { reach }] = [lowestOf(figure, set, up), start.position.dot(up), start];
    if (foot - ground > HIGHEST_FOOT * reach) return false;
    // An ape's knuckles reach the ground too.
    if (candidates.length > 1) return hip - lowestHip < 0.5 * reach;
    // So do a bust's hands, having nothing else beneath them.
    const named = kindByName(start);
    if (named !== null) return named === 'leg';
    const isShoulder = trunk.length > 0 && hip > (belly + crown) / 2 && belly - foot < 0.5 * (hip - foot);
    return !hasFingers(start) && !isShoulder && foot < hip - 0.3 * reach;
  });
}

export function findLimbKinds(anatomy: Anatomy, up: Vec3): KnownLimbs[] {
  const { limbs } = anatomy;
  // A duck's foot is flat too.
  const isWing = ({ starts: [start] }: LimbSet): boolean =>
    kindByName(start) === 'wing' || (kindByName(start) !== 'leg' && isFlat(start));
  const others = limbs.filter((set) => !isWing(set));
  const legs = findLegs(anatomy, others, up);
  const judge = (set: LimbSet): Omit<KnownLimbs, keyof LimbSet> => {
    const named = kindByName(set.starts[0]);
    if (!others.includes(set))
      return { kind: 'wing', reason: `${named === 'wing' ? 'named as' : 'flat, like'} a wing or a fin` };
    if (legs.includes(set))
      return { kind: 'leg', reason: `reaches the ground${named === 'arm' ? ', although named as an arm' : ''}` };
    if (named === 'feeler') return { kind: 'feeler', reason: 'named as an antenna or a tentacle' };
    if (named !== 'leg') return { kind: 'arm', reason: 'bears no weight' };
    return {
      kind: 'leg',
      reason: 'named as a leg',
      doubt: 'is a leg by its name alone, and does not reach the ground',
    };
  };
  return limbs.map((set) => ({ ...set, ...judge(set) }));
}
