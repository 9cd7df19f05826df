/** Lays bodies and joints on a humanoid, with a person's masses and ranges of movement. */

import { best } from '../../base/lists';
import { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Bone } from '../../model/skeleton';
import type { BodyRole, Side } from '../profile/profile';
import { BODY_MASS_INDEX } from '../profile/stature';
import type { BodyPlan, PlannedBody, PlannedJoint } from './body-plan';
import { agreement } from './bone-names';
import type { Bearings } from './facing';
import { commonAncestor, type FigureNode, lineageOf, subtreeOf } from './figure';
import type { Humanoid } from './humanoid';
import { planBall, planHinge } from './joint-plans';
import { type Limb, lengthOf } from './limbs';
import { carrierAtOrAbove } from './mmd-bones';
import { spanAlong } from './spread';

type HumanRole = Exclude<BodyRole, 'shoulder' | 'toe' | 'tail' | 'wing' | 'segment'>;

/** Shares of the body's mass (Dempster's, with the neck split from the head), and radii as shares of the height. */
const ANATOMY: Readonly<Record<HumanRole, { mass: number; radius: number; form: PlannedBody['form'] }>> = {
  pelvis: { mass: 0.142, radius: 0.06, form: 'lump' },
  spine: { mass: 0.139, radius: 0.056, form: 'lump' },
  chest: { mass: 0.216, radius: 0.062, form: 'lump' },
  neck: { mass: 0.019, radius: 0.03, form: 'limb' },
  head: { mass: 0.062, radius: 0.055, form: 'lump' },
  upper_arm: { mass: 0.028, radius: 0.026, form: 'limb' },
  lower_arm: { mass: 0.016, radius: 0.022, form: 'limb' },
  hand: { mass: 0.006, radius: 0.018, form: 'limb' },
  upper_leg: { mass: 0.1, radius: 0.042, form: 'limb' },
  lower_leg: { mass: 0.0465, radius: 0.03, form: 'limb' },
  foot: { mass: 0.0145, radius: 0.022, form: 'sole' },
};

/** Where a rig lacks a part, the first of these that it has takes the part's mass. */
const STAND_INS: Readonly<Partial<Record<HumanRole, HumanRole[]>>> = {
  spine: ['pelvis'],
  chest: ['pelvis'],
  neck: ['head', 'chest', 'pelvis'],
  head: ['chest', 'pelvis'],
  hand: ['lower_arm'],
  foot: ['lower_leg'],
};

const REASONS: Readonly<Record<HumanRole, string>> = {
  pelvis: 'carries the legs and the spine',
  spine: 'about a quarter of the way up the spine',
  chest: 'about three fifths of the way up the spine',
  neck: 'between the shoulders and the head',
  head: 'tops the spine',
  upper_arm: 'starts one of the pair of chains most like arms',
  lower_arm: 'the middle of the arm',
  hand: 'ends the arm',
  upper_leg: 'starts one of the pair of chains most like legs',
  lower_leg: 'the middle of the leg',
  foot: 'ends the leg',
};

interface Draft extends Pick<PlannedBody, 'node' | 'start' | 'end' | 'joint'> {
  readonly role: HumanRole;
  readonly side?: Side;
  readonly bone?: Bone;
}

function lean(from: Vec3, toward: Vec3, degrees: number): Vec3 {
  return from.addScaled(toward, Math.tan(degrees * DEGREE)).normalize();
}

function directionOf({ upper, lower, endPosition }: Limb): [upper: Vec3, lower: Vec3] {
  return [lower.position.sub(upper.position).normalize(), endPosition.sub(lower.position).normalize()];
}

function limbDrafts(limb: Limb, side: Side, roles: HumanRole[], joints: PlannedJoint[], tip: Vec3): Draft[] {
  const points = [limb.upper.position, limb.lower.position, limb.endPosition, tip];
  return [limb.upper, limb.lower, limb.end].flatMap((node, i) =>
    node === null ? [] : [{ node, role: roles[i], side, start: points[i], end: points[i + 1], joint: joints[i] }],
  );
}

/** False where fingers hang straight from the forearm, and `end` is just one of them. */
function hasOneHandBone({ end, lowerLength }: Limb): boolean {
  const rivals = end?.parent?.children.filter(
    (node) => node !== end && node.position.distanceTo(end.position) < 0.5 * lowerLength,
  );
  return end !== null && !rivals?.some((node) => node.bulk > 0.5 * end.bulk && node.children.length > 0);
}

function armDrafts(limb: Limb, side: Side, { left, up, forward }: Bearings): Draft[] {
  const outward = left.scale(side === 'left' ? 1 : -1);
  const [upper, lower] = directionOf(limb);
  // An arm held out to the side bends forward, and keeps that hinge as it swings to wherever it was modelled.
  const elbowAxis = Quat.between(outward, upper).rotate(outward.cross(forward));
  const middle = outward.scale(0.8).addScaled(forward, 0.42).addScaled(up, -0.42).normalize();
  const joints = [
    planBall(middle, upper, 80, 55),
    planHinge(upper, lower, elbowAxis, 135),
    planBall(lower, lower, 40, 30),
  ];
  const tip = limb.endPosition.addScaled(lower, 0.3 * lengthOf(limb));
  return limbDrafts(
    hasOneHandBone(limb) ? limb : { ...limb, end: null },
    side,
    ['upper_arm', 'lower_arm', 'hand'],
    joints,
    tip,
  );
}

function legDrafts(limb: Limb, side: Side, { left, up, forward }: Bearings): Draft[] {
  const outward = left.scale(side === 'left' ? 1 : -1);
  const [upper, lower] = directionOf(limb);
  const middle = lean(lean(up.scale(-1), forward, 27), outward, 8);
  const joints = [
    planBall(middle, upper, 47, 25),
    planHinge(upper, lower, left, 130),
    planBall(lean(lower, forward, -8), lower, 28, 15),
  ];
  const tip = limb.endPosition.addScaled(forward, 0.18 * lengthOf(limb)).addScaled(up, -0.05 * lengthOf(limb));
  return limbDrafts(limb, side, ['upper_leg', 'lower_leg', 'foot'], joints, tip);
}

/** A bone that carries the whole figure, so that no bone below it has to change its length. */
function pelvisBone({ trunk: [base], legs, hips, shoulders, figure }: Humanoid): Bone {
  const carrier = commonAncestor([base.bone, ...legs.limbs.map((limb) => limb.upper.bone)]) ?? base.bone;
  // Some rigs, such as Biped, hang the legs from the first spine bone, above the true pelvis.
  const higher = figure.nodes.find(
    ({ bone, position, points, hint }) =>
      lineageOf(carrier).includes(bone) &&
      position.distanceTo(hips) < 0.5 * hips.distanceTo(shoulders) &&
      (points.length > 0 || hint.parts.includes('pelvis')),
  );
  return carrierAtOrAbove(higher?.bone ?? carrier);
}

/** However many bones a spine has, two joints at about a quarter and three fifths of its height bend it well. */
function trunkDrafts(humanoid: Humanoid, { up, forward }: Bearings): Draft[] {
  const { trunk, hips, shoulders } = humanoid;
  const levelOf = (node: FigureNode): number => node.position.sub(hips).dot(up) / shoulders.sub(hips).dot(up);
  const nearest = (nodes: readonly FigureNode[], level: number): FigureNode | null =>
    best(nodes, (node) => -Math.abs(levelOf(node) - level));
  const candidates = trunk.slice(1).filter((node) => levelOf(node) > 0.05 && levelOf(node) < 0.9);
  // Figures of boxes often turn their whole upper body at the hips.
  const chest =
    nearest(candidates, 0.6) ??
    trunk.slice(1).find((node) => Math.abs(levelOf(node)) < 0.15 && node.points.length > 0) ??
    null;
  const below =
    chest === null
      ? []
      : candidates.slice(0, candidates.indexOf(chest)).filter((node) => levelOf(node) < levelOf(chest) - 0.12);
  const spine = nearest(below, 0.25);

  const joint =
    spine === null ? planBall(lean(up, forward, 10), up, 30, 25) : planBall(lean(up, forward, 7), up, 20, 15);
  const drafts: Draft[] = [
    {
      node: trunk[0],
      bone: pelvisBone(humanoid),
      role: 'pelvis',
      start: hips,
      end: (spine ?? chest)?.position ?? shoulders,
      joint: null,
    },
  ];
  if (spine !== null)
    drafts.push({ node: spine, role: 'spine', start: spine.position, end: chest?.position ?? shoulders, joint });
  if (chest !== null) drafts.push({ node: chest, role: 'chest', start: chest.position, end: shoulders, joint });
  return drafts;
}

function headDrafts({ neck, head }: Humanoid, { up, forward }: Bearings, height: number): Draft[] {
  if (head === null) return [];
  const joint = neck === null ? planBall(lean(up, forward, 5), up, 35, 45) : planBall(lean(up, forward, 3), up, 22, 25);
  const skull: Draft = {
    node: head,
    role: 'head',
    start: head.position,
    end: head.position.addScaled(up, 0.11 * height),
    joint,
  };
  return neck === null
    ? [skull]
    : [{ node: neck, role: 'neck', start: neck.position, end: head.position, joint }, skull];
}

/** From the soles to the top of the head, leaving out whatever the hands hold. */
function heightOf({ figure, legs, head, hips, shoulders }: Humanoid, up: Vec3): number {
  const stature = hips.distanceTo(shoulders) + lengthOf(legs.limbs[0]);
  const crown = head === null ? [] : subtreeOf(head).flatMap((node) => node.points);
  if (!figure.hasFlesh || crown.length === 0) return stature / 0.78;
  const [{ end, lower, endPosition }] = legs.limbs;
  const [sole] = spanAlong([endPosition, ...subtreeOf(end ?? lower).flatMap((node) => node.points)], up);
  return stature + (spanAlong(crown, up)[1] - shoulders.dot(up)) + (endPosition.dot(up) - sole);
}

function massShareOf({ role, side }: Draft, drafts: readonly Draft[]): number {
  const has = (wanted: HumanRole): boolean => drafts.some((draft) => draft.role === wanted && draft.side === side);
  let share = ANATOMY[role].mass;
  for (const [missing, standIns] of Object.entries(STAND_INS) as [HumanRole, HumanRole[]][]) {
    if (!has(missing) && standIns.find(has) === role) share += ANATOMY[missing].mass;
  }
  return share;
}

function reasonFor({ role, node: { hint } }: Draft): string {
  const fit = agreement(hint, role === 'chest' ? 'spine' : role);
  if (fit > 0) return `${REASONS[role]}; ${hint.weight > 1 ? "the file's humanoid map" : 'its name'} agrees`;
  return REASONS[role];
}

export function planHumanoid(humanoid: Humanoid, bearings: Bearings): BodyPlan {
  const { left, up, forward, isSure } = bearings;
  const height = heightOf(humanoid, up);
  const bySide = (limbs: readonly Limb[]): [Limb, Side][] =>
    limbs
      .toSorted((a, b) => b.upper.position.sub(a.upper.position).dot(left))
      .map((limb, i) => [limb, i === 0 ? 'left' : 'right']);
  const drafts = [
    ...trunkDrafts(humanoid, bearings),
    ...headDrafts(humanoid, bearings, height),
    ...bySide(humanoid.arms.limbs).flatMap(([limb, side]) => armDrafts(limb, side, bearings)),
    ...bySide(humanoid.legs.limbs).flatMap(([limb, side]) => legDrafts(limb, side, bearings)),
  ];
  const axes = Quat.fromAxes(left, up, forward);
  const bodies = drafts.map((draft) => ({
    ...draft,
    bone: draft.bone ?? draft.node.bone,
    side: draft.side ?? null,
    massIndex: massShareOf(draft, drafts) * BODY_MASS_INDEX,
    reason: reasonFor(draft),
    form: ANATOMY[draft.role].form,
    usualRadius: ANATOMY[draft.role].radius,
    axes,
  }));
  const warnings = [
    ...(isSure ? [] : ['Little shows which way the figure faces; check that its knees bend the right way.']),
    ...(humanoid.head === null ? ['No head bone was found.'] : []),
  ];
  return { figure: humanoid.figure, height, isHumanoid: true, bodies, warnings };
}
