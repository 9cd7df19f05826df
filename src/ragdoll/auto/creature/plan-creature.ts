/** Lays bodies and joints on anything that is not a humanoid. */
import { best, sum } from '../../../base/lists';
import { clamp } from '../../../base/math/scalar';
import type { Model } from '../../../model/model';
import type { SkeletonPose } from '../../../model/skeleton-pose';
import type { BodyPlan, PlannedBody } from '../body-plan';
import { sampleClipPoses } from '../clip-poses';
import { commonAncestor, type Figure, subtreeOf } from '../figure';
import { meanOf } from '../spread';
import { type Anatomy, findAnatomy } from './anatomy';
import { findHeading } from './heading';
import { findLimbKinds, findUp } from './limb-kind';
import { planBackbone } from './plan-backbone';
import type { Setting } from './plan-body';
import { planLimb } from './plan-limbs';
import { findZones } from './zones';

/** Past this, limbs get fewer bodies each, and pairs of limbs beyond it get none. */
const MOST_LIMB_BODIES = 30;

/** The first body drives a bone that carries the whole figure, so that no bone below it has to change its length. */
function seatRoot(bodies: readonly PlannedBody[], { figure, limbs }: Anatomy): PlannedBody[] {
  const [root, ...rest] = bodies;
  const bone = commonAncestor(bodies.map((body) => body.bone)) ?? root.bone;
  const others = new Set(rest.flatMap(({ node }) => subtreeOf(node)));
  const hasSkin = subtreeOf(root.node).some((node) => node.points.length > 0 && !others.has(node));
  if (hasSkin || !figure.hasFlesh || limbs.length === 0) return [{ ...root, bone }, ...rest];
  // Between a bare pair of arms there is nothing to fit, and the bone may be far away.
  const start = meanOf(
    rest.filter(({ node }) => node.parent === null || !others.has(node.parent)).map((body) => body.start),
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
    ...planBackbone(setting, anatomy, zones, limbs),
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
