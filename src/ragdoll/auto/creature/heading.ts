/** Which end of a creature is its front, and which way it faces. Every kind of evidence gets a vote. */
import { sum } from '../../../base/lists';
import { Vec3 } from '../../../base/math/vec3';
import type { Part } from '../bone-names';
import { vote } from '../facing';
import { cloudOf, type Figure, type FigureNode } from '../figure';
import { meanOf, spanAlong } from '../spread';
import type { Anatomy } from './anatomy';
import { isFlat, type KnownLimbs } from './limb-kind';
import { farEndOf } from './stretches';

export interface Heading {
  /** The backbone, from the front to the back. */
  readonly line: readonly FigureNode[];
  readonly nose: Vec3;
  readonly rear: Vec3;
  readonly forward: Vec3;
  /** False when the votes on the front were close. */
  readonly isSure: boolean;
}

type Line = Pick<Heading, 'line' | 'nose' | 'rear'>;

/** The far end of a half of the backbone or, where there is none, the root's far side. */
function endOf({ root, figure }: Anatomy, half: readonly FigureNode[], other: readonly FigureNode[]): Vec3 {
  if (half.length > 0) return farEndOf(figure, half[half.length - 1]);
  const inward = other[0]?.center.sub(root.position).normalize() ?? Vec3.ZERO;
  const [depth] = spanAlong([root.position, ...root.points], inward);
  return root.position.addScaled(inward, depth - root.position.dot(inward));
}

/** Positive if the line, which starts with the heavy half, starts at the head. */
function voteOnFront(
  { figure, limbs, halves, root }: Anatomy,
  { line, nose, rear }: Line,
  up: Vec3,
  facing: number,
): number {
  const length = nose.distanceTo(rear);
  const axis = nose.sub(rear).normalize();
  const placeOf = (point: Vec3): number => (point.distanceTo(rear) - point.distanceTo(nose)) / (length || 1);
  const named = (...parts: Part[]): number =>
    Math.sign(sum(line.filter(({ hint }) => parts.includes(hint.parts[0])).map((node) => placeOf(node.position))));
  const girthAt = (end: Vec3): number =>
    figure.outline.filter((point) => point.distanceTo(end) < 0.15 * length).length + 5;
  const forksAt = ({ children }: FigureNode): number =>
    children.filter((child) => !line.includes(child) && child.reach < 0.2 * length).length;
  const [nearFin, farFin] = halves.map((half) => Number(half.length > 0 && isFlat(half[half.length - 1])));
  const endsInLimbs = halves[1].length === 0 && limbs.some(({ host }) => host === root);
  const byLimbs = (): number =>
    // More creatures lack a tail than a head, and a tail is longer than a neck.
    endsInLimbs ? 2 : vote(placeOf(meanOf(limbs.map(({ starts }) => starts[0].position))), 0.2);
  return sum([
    4 * named('head', 'neck'),
    -2 * named('tail'),
    1.2 * facing * axis.z,
    2 * vote(axis.dot(up), 0.35),
    // A head is blunt and has a jaw, eyes and ears; a tail tapers, or ends in a fin or a fan.
    vote(Math.log(girthAt(nose) / girthAt(rear)), 0.5),
    vote(sum(line.map((node) => forksAt(node) * placeOf(node.position) ** 3)), 0.7),
    2 * (farFin - nearFin),
    limbs.length === 0 ? 0 : byLimbs(),
    // Riggers start at the hips, and the chest outweighs the tail.
    halves[1].length > 0 && limbs.length > 0 ? 1 : 0,
  ]);
}

/** From the shin to the foot beneath it, as a share of the leg's length. */
function toesPointing(figure: Figure, start: FigureNode, up: Vec3): Vec3 {
  const cloud = cloudOf(figure, start);
  const [sole] = spanAlong(cloud, up);
  const [foot, shin] = [0, 0.15].map((low) =>
    cloud.filter((point) => Math.abs((point.dot(up) - sole) / start.reach - low - 0.05) <= 0.06),
  );
  return shin.length === 0
    ? Vec3.ZERO
    : meanOf(foot)
        .sub(meanOf(shin))
        .scale(1 / start.reach);
}

/** An upright figure faces across its backbone, where only its toes, its names and its format say which way. */
function findForward(
  { figure, mirror }: Anatomy,
  limbs: readonly KnownLimbs[],
  { nose, rear }: Line,
  up: Vec3,
  facing: number,
): Vec3 {
  const level = mirror.across.cross(up).normalize(up.perpendicular());
  const sides = limbs
    .flatMap(({ starts }) => starts.filter(({ hint }) => hint.side !== null))
    .map(({ hint, center }) => (hint.side === 'left' ? 1 : -1) * center.sub(mirror.middle).dot(mirror.across));
  const toes = limbs.filter(({ kind }) => kind === 'leg').map(({ starts }) => toesPointing(figure, starts[0], up));
  const total = sum([
    5 * vote(nose.sub(rear).normalize().dot(level), 0.7),
    toes.length === 0 ? 0 : 2 * vote(meanOf(toes).dot(level), 0.08) ** 3,
    facing * level.z,
    1.2 * Math.sign(sum(sides)),
  ]);
  return level.scale(total < 0 ? -1 : 1);
}

/** `facing` is the sign of z that the model's format faces by convention. */
export function findHeading(anatomy: Anatomy, limbs: readonly KnownLimbs[], up: Vec3, facing: number): Heading {
  const [heavy, light] = anatomy.halves;
  const line = [...heavy.toReversed(), anatomy.root, ...light];
  const [nose, rear] = [endOf(anatomy, heavy, light), endOf(anatomy, light, heavy)];
  const total = voteOnFront(anatomy, { line, nose, rear }, up, facing);
  const chosen = total < 0 ? { line: line.toReversed(), nose: rear, rear: nose } : { line, nose, rear };
  const forward = findForward(anatomy, limbs, chosen, up, facing);
  return { ...chosen, forward, isSure: line.length === 1 || Math.abs(total) > 1 };
}
