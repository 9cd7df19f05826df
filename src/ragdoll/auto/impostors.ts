/** Four-legged creatures in which the search finds a person. */

import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import { findBranches } from './creature/branches';
import { cloudOf, type FigureNode, lineageOf, subtreeOf } from './figure';
import { type Humanoid, isWellNamed } from './humanoid';
import { type Limb, lengthOf } from './limbs';
import { meanOf, spanAlong } from './spread';

/** A centaur's front half passes for a person, but for the other legs that it stands on. */
function hasMoreLegs({ figure, legs, hips }: Humanoid): boolean {
  const [leg] = legs.limbs;
  const length = lengthOf(leg);
  const rise = hips.sub(meanOf(legs.limbs.map(({ endPosition }) => endPosition))).normalize();
  const up = rise.y > 0.5 ? Vec3.Y : rise;
  const soleOf = (node: FigureNode): number => spanAlong(cloudOf(figure, node), up)[0];
  const isLeg = (node: FigureNode): boolean =>
    node.bulk > 0.5 * leg.upper.bulk &&
    node.reach > 0.7 * length &&
    node.center.sub(hips).reject(up).length() > 0.6 * length &&
    node.position.sub(node.center).normalize().dot(up) > 0.8 &&
    Math.abs(soleOf(node) - soleOf(leg.start)) < 0.1 * length;
  const branches = findBranches(figure);
  const own = new Set(legs.limbs.flatMap(({ start }) => subtreeOf(start)));
  return subtreeOf(lineageOf(legs.fork).at(-1) ?? legs.fork).some(
    (node) => branches(node).filter((child) => !own.has(child) && isLeg(child)).length > 1,
  );
}

/** An animal that was exported on its nose or its tail has an upright back, and all its limbs square to that. */
function isOnEnd(humanoid: Humanoid): boolean {
  const { arms, legs, up, stoop } = humanoid;
  const [arm, leg] = [arms, legs].map(({ limbs: [a, b] }) => {
    const reachOf = ({ upper, endPosition }: Limb): Vec3 => endPosition.sub(upper.position);
    return reachOf(a).add(reachOf(b));
  });
  const isSquare = stoop > 55 * DEGREE && Math.abs(arm.normalize().dot(up)) < 0.6;
  return isSquare && arm.angleTo(leg) < 50 * DEGREE && !isWellNamed(humanoid);
}

export function isImpostor(humanoid: Humanoid): boolean {
  return isOnEnd(humanoid) || hasMoreLegs(humanoid);
}
