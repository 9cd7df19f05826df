/** Lays bodies and joints along a backbone, from the head to the tail. */
import type { Vec3 } from '../../../base/math/vec3';
import type { BodyRole } from '../../profile/profile';
import type { PlannedBody } from '../body-plan';
import { canPivot, cloudOf, type FigureNode } from '../figure';
import { spreadOf } from '../spread';
import type { Anatomy } from './anatomy';
import { chainFrom } from './branches';
import type { KnownLimbs } from './limb-kind';
import { ballAbout, planBody, type Setting } from './plan-body';
import { cutChain, farEndOf, type Stretch } from './stretches';
import { isLimbless, type Zone, type Zones } from './zones';

const MOST_TAIL_BODIES = 5;
const MOST_OFFSHOOTS = 6;

/** As shares of the figure's size, and of the tail's length. */
const SHORTEST_TAIL_STRETCH = 0.06;
const FINEST_TAIL_CUT = 0.12;

const HEAD_DOUBT = 'is taken for the head, but little shows which end is the front';

interface ZoneRule {
  readonly most: number;
  /** As a share of the figure's size. */
  readonly shortest: number;
  /** In degrees. */
  readonly swing: number;
  readonly twist: number;
  readonly reason: string;
}

const ZONES: Readonly<Record<Exclude<Zone, 'tail' | 'feeler'> | 'legless', ZoneRule>> = {
  head: { most: 1, shortest: 0, swing: 35, twist: 25, reason: 'the front end of the backbone' },
  neck: { most: 3, shortest: 0.06, swing: 35, twist: 20, reason: 'between the trunk and the head' },
  trunk: { most: 3, shortest: 0.09, swing: 18, twist: 12, reason: 'the backbone' },
  legless: { most: 10, shortest: 0.04, swing: 40, twist: 12, reason: 'the backbone' },
};

/** Runs of nodes in one zone, down from the root. */
function sectionsOf(nodes: readonly FigureNode[], zones: Zones): { zone: Zone; chain: FigureNode[] }[] {
  const sections: { zone: Zone; chain: FigureNode[] }[] = [];
  for (const node of nodes) {
    const [zone, last] = [zones.get(node), sections.at(-1)];
    if (zone === last?.zone) last?.chain.push(node);
    else if (zone !== undefined) sections.push({ zone, chain: [node] });
  }
  return sections;
}

/** For a tail, or for any other chain that just hangs. */
export function planTail(
  setting: Setting,
  chain: readonly FigureNode[],
  role: BodyRole,
  reason: string,
): PlannedBody[] {
  const { figure } = setting;
  const length = chain[0].position.distanceTo(farEndOf(figure, chain[chain.length - 1]));
  const shortest = Math.max(SHORTEST_TAIL_STRETCH * figure.size, FINEST_TAIL_CUT * length);
  return cutChain(figure, chain, { most: MOST_TAIL_BODIES, shortest }).map((stretch, i) =>
    planBody(setting, stretch, {
      role,
      joint: ballAbout(stretch, 40, 15),
      reason: i === 0 ? reason : 'farther along; bends any way',
    }),
  );
}

/** A stretch of the backbone has none of the limbs' skin. */
function withoutLimbs(stretch: Stretch, limbSkin: ReadonlySet<Vec3>): Stretch {
  return { ...stretch, points: stretch.points.filter((point) => !limbSkin.has(point)) };
}

function planZones(setting: Setting, anatomy: Anatomy, zones: Zones, limbs: readonly KnownLimbs[]): PlannedBody[] {
  const { figure, root, halves } = anatomy;
  const limbSkin = new Set(
    [...limbs.flatMap(({ starts }) => starts), ...halves[1].slice(0, 1)].flatMap((start) => cloudOf(figure, start)),
  );
  return [[root, ...halves[0]], halves[1]].flatMap((half) =>
    sectionsOf(half, zones).flatMap(({ zone, chain: all }, i, sections) => {
      const first = all.findIndex((node) => node === root || canPivot(figure, node));
      if (first < 0) return [];
      const chain = all.slice(first);
      if (zone === 'tail') return planTail(setting, chain, 'tail', 'the backbone, behind the trunk');
      if (zone === 'feeler') return planTail(setting, chain, 'segment', 'named as an antenna or a tentacle');
      const { most, shortest, swing, twist, reason } = ZONES[zone === 'trunk' && isLimbless(limbs) ? 'legless' : zone];
      const stretches = cutChain(figure, chain, { most, shortest: shortest * figure.size }, sections[i + 1]?.chain[0]);
      const isSlight = ({ node, start, end }: Stretch): boolean =>
        node !== root && start.distanceTo(end) < 0.6 * shortest * figure.size;
      return stretches
        .filter((stretch) => !isSlight(stretch))
        .map((stretch) =>
          planBody(setting, half === halves[1] ? stretch : withoutLimbs(stretch, limbSkin), {
            role: zone === 'trunk' ? 'spine' : zone,
            joint: stretch.node === root ? null : ballAbout(stretch, swing, twist),
            reason,
            doubt: zone === 'head' && !setting.bearings.isSure ? HEAD_DOUBT : undefined,
          }),
        );
    }),
  );
}

/** The trunk's hindmost body is a pelvis if there are legs, and its foremost a chest if there are other limbs. */
function nameGirdles(bodies: readonly PlannedBody[], zones: Zones, limbs: readonly KnownLimbs[]): PlannedBody[] {
  const trunk = [...zones.keys()].filter((node) => bodies.some((body) => body.node === node && body.role === 'spine'));
  const girdles = new Map<FigureNode | undefined, { role: BodyRole; reason: string }>();
  if (limbs.length > 0) girdles.set(trunk[0], { role: 'chest', reason: 'the front of the trunk' });
  if (limbs.some(({ kind }) => kind === 'leg'))
    girdles.set(trunk.at(-1), {
      role: 'pelvis',
      reason: trunk.length > 1 ? 'the rear of the trunk' : 'the trunk, in one piece',
    });
  return bodies.map((body) => ({ ...body, ...girdles.get(body.node) }));
}

/** Only what is slender gets bodies: a belly or a hump that has a bone of its own stays part of the trunk. */
function planOffshoots(setting: Setting, { figure, offshoots, branches }: Anatomy, zones: Zones): PlannedBody[] {
  const isOnHead = (start: FigureNode): boolean =>
    start.parent === null || (zones.get(start.parent) ?? 'head') === 'head';
  const isSlender = (start: FigureNode): boolean => {
    const { length, width } = spreadOf(cloudOf(figure, start));
    return length > 2.2 * width && start.reach > 0.15 * figure.size && canPivot(figure, start);
  };
  return offshoots
    .filter((start) => !isOnHead(start) && isSlender(start))
    .slice(0, MOST_OFFSHOOTS)
    .flatMap((start) =>
      planTail(
        setting,
        chainFrom(start, branches),
        start.hint.parts[0] === 'tail' ? 'tail' : 'segment',
        'a slender branch with no twin',
      ),
    );
}

export function planBackbone(
  setting: Setting,
  anatomy: Anatomy,
  zones: Zones,
  limbs: readonly KnownLimbs[],
): PlannedBody[] {
  return [
    ...nameGirdles(planZones(setting, anatomy, zones, limbs), zones, limbs),
    ...planOffshoots(setting, anatomy, zones),
  ];
}
