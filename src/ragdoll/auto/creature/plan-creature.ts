/** Lays bodies and joints on anything that is not a humanoid. */
import { best, clamp, sum } from '../../../base/lists';
import type { Model } from '../../../model/model';
import type { SkeletonPose } from '../../../model/skeleton-pose';
import type { BodyRole } from '../../profile';
import type { BodyPlan, PlannedBody } from '../body-plan';
import { sampleClipPoses } from '../clip-poses';
import { canPivot, cloudOf, commonAncestor, type Figure, type FigureNode, lineageOf, subtreeOf } from '../figure';
import { meanOf, spreadOf } from '../spread';
import { type Anatomy, findAnatomy } from './anatomy';
import { chainFrom } from './branches';
import { findHeading } from './heading';
import { findLimbKinds, findUp, type KnownLimbs } from './limb-kind';
import { ballAbout, planBody, planLimb, planTail, type Setting } from './plan-limbs';
import { cutChain, type Stretch } from './stretches';
import { findZones, isLimbless, type Zone, type Zones } from './zones';

const MOST_LIMB_BODIES = 30;
const MOST_OFFSHOOTS = 6;

interface ZoneRule {
  readonly most: number;
  /** As a share of the figure's size. */
  readonly shortest: number;
  /** In degrees. */
  readonly swing: number;
  readonly twist: number;
}

const ZONES: Readonly<Record<Exclude<Zone, 'tail' | 'feeler'> | 'legless', ZoneRule>> = {
  head: { most: 1, shortest: 0, swing: 35, twist: 25 },
  neck: { most: 3, shortest: 0.06, swing: 35, twist: 20 },
  trunk: { most: 3, shortest: 0.09, swing: 18, twist: 12 },
  legless: { most: 10, shortest: 0.04, swing: 40, twist: 12 },
};

/** Runs of nodes in one zone, down from the root, each with the node that follows it. */
function sectionsOf(nodes: readonly FigureNode[], zones: Zones): { zone: Zone; chain: FigureNode[] }[] {
  const sections: { zone: Zone; chain: FigureNode[] }[] = [];
  for (const node of nodes) {
    const [zone, last] = [zones.get(node), sections.at(-1)];
    if (zone === last?.zone) last?.chain.push(node);
    else if (zone !== undefined) sections.push({ zone, chain: [node] });
  }
  return sections;
}

/** A stretch of the backbone has none of the limbs' skin. */
function withoutLimbs(stretch: Stretch, limbSkin: ReadonlySet<unknown>): Stretch {
  return { ...stretch, points: stretch.points.filter((point) => !limbSkin.has(point)) };
}

function planBackbone(setting: Setting, anatomy: Anatomy, zones: Zones, limbs: readonly KnownLimbs[]): PlannedBody[] {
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
      const { most, shortest, swing, twist } = ZONES[zone === 'trunk' && isLimbless(limbs) ? 'legless' : zone];
      const stretches = cutChain(figure, chain, { most, shortest: shortest * figure.size }, sections[i + 1]?.chain[0]);
      const isSlight = ({ node, start, end }: Stretch): boolean =>
        node !== root && start.distanceTo(end) < 0.6 * shortest * figure.size;
      return stretches
        .filter((stretch) => !isSlight(stretch))
        .map((stretch) =>
          planBody(setting, half === halves[1] ? stretch : withoutLimbs(stretch, limbSkin), {
            role: zone === 'trunk' ? 'spine' : zone,
            joint: stretch.node === root ? null : ballAbout(stretch, swing, twist),
            reason: {
              head: 'the front end of the backbone',
              neck: 'between the trunk and the head',
              trunk: 'the backbone',
            }[zone],
            doubt:
              zone === 'head' && !setting.bearings.isSure
                ? 'is taken for the head, but little shows which end is the front'
                : undefined,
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

/** The first body drives a bone that carries the whole figure, so that no bone below it has to change its length. */
function seatRoot(bodies: readonly PlannedBody[], { figure, limbs }: Anatomy): PlannedBody[] {
  const [root, ...rest] = bodies;
  const bone = commonAncestor(bodies.map((body) => body.bone)) ?? root.bone;
  const others = new Set(rest.flatMap(({ node }) => subtreeOf(node)));
  const hasSkin = subtreeOf(root.node).some((node) => node.points.length > 0 && !others.has(node));
  if (hasSkin || !figure.hasFlesh || limbs.length === 0) return [{ ...root, bone }, ...rest];
  // Between a bare pair of arms there is nothing to fit, and the bone may be far away.
  const start = meanOf(
    rest
      .filter(
        ({ node }) =>
          !lineageOf(node)
            .slice(1)
            .some((above) => others.has(above)),
      )
      .map((body) => body.start),
  );
  return [
    { ...root, bone, start, end: start, form: 'lump', reason: 'holds the limbs together; it has no skin' },
    ...rest,
  ];
}

function planAnatomy(model: Model, anatomy: Anatomy): PlannedBody[] {
  const { figure, branches, mirror } = anatomy;
  const up = findUp(anatomy);
  const found = findLimbKinds(anatomy, up);
  const heading = findHeading(anatomy, found, up, model.getData()?.facing ?? 1);
  const { forward, isSure } = heading;
  const zones = findZones(anatomy, found, heading, up);
  // Ears, tusks and the like move with the head.
  const limbs = found
    .filter(
      ({ kind, host }) =>
        kind === 'leg' || kind === 'feeler' || host === anatomy.root || (zones.get(host) ?? 'head') !== 'head',
    )
    .slice(0, MOST_LIMB_BODIES);
  let poses: SkeletonPose[] | undefined;
  const setting: Setting = {
    figure,
    branches,
    middle: mirror.middle,
    curlsUp: limbs.filter(({ kind }) => kind === 'leg').length > 2,
    bearings: { left: up.cross(forward), up, forward, isSure },
    clipPoses: () => {
      poses ??= sampleClipPoses(model);
      return poses;
    },
  };
  const bodiesPerLimb = clamp(Math.floor(MOST_LIMB_BODIES / sum(limbs.map(({ starts }) => starts.length))), 1, 3);
  const bodies = [
    ...nameGirdles(planBackbone(setting, anatomy, zones, limbs), zones, limbs),
    ...planOffshoots(setting, anatomy, zones),
    ...limbs.flatMap((set) => set.starts.flatMap((start) => planLimb(setting, start, set, bodiesPerLimb))),
  ];
  return seatRoot(bodies, anatomy);
}

/** Takes the view of the model in which most of it pairs up; of equals, the last. Null if it is too slight for a ragdoll. */
export function planCreature(model: Model, views: readonly Figure[]): BodyPlan | null {
  const pairedBulk = ({ limbs }: Anatomy): number =>
    sum(limbs.flatMap(({ starts }) => (starts.length > 1 ? starts.map(({ bulk }) => bulk) : [])));
  const anatomies = views.flatMap((figure) => findAnatomy(figure) ?? []);
  const anatomy = best(anatomies, (each) => pairedBulk(each) + 0.5 * each.root.bulk + 0.03 * anatomies.indexOf(each));
  const bodies = anatomy === null ? [] : planAnatomy(model, anatomy);
  if (anatomy === null || bodies.length < 2) return null;
  return { figure: anatomy.figure, height: anatomy.figure.size, isHumanoid: false, bodies, warnings: [] };
}
