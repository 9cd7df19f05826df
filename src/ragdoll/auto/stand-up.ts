/** A figure that was exported with z up lies on its nose or its tail, where an animal passes for a person. */

import { ROTATION, TRS_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { SkeletonPose } from '../../model/skeleton-pose';
import type { Figure } from './figure';
import { spanAlong } from './spread';

/** How far from the floor the lowest point may be, and how far above that a foot, as shares of the figure's size. */
const FLOOR_TOLERANCE = 0.03;
const HIGHEST_FOOT = 0.06;

/** Figures are modelled standing on a plane through the origin. */
function countFeetOnFloor({ outline, nodes, size }: Figure, up: Vec3): number {
  const [lowest] = spanAlong(outline, up);
  if (!(Math.abs(lowest) < FLOOR_TOLERANCE * size)) return 0;
  const ends = nodes.filter(({ children }) => children.length === 0);
  return ends.filter(({ position, points }) => spanAlong([position, ...points], up)[0] < lowest + HIGHEST_FOOT * size)
    .length;
}

/** The turn that stands a figure up, if it has its feet on the floor z = 0, and none on y = 0. */
export function findRightingTurn(figure: Figure): Quat | null {
  if (countFeetOnFloor(figure, Vec3.Y) > 0) return null;
  const up = [Vec3.Z, Vec3.Z.scale(-1)].find((axis) => countFeetOnFloor(figure, axis) > 1);
  return up === undefined ? null : Quat.between(up, Vec3.Y);
}

/** The whole pose, turned about the origin. A profile is given within its bones, so it fits the pose that was not turned. */
export function turnedPose(pose: SkeletonPose, turn: Quat): SkeletonPose {
  const turned = new SkeletonPose(pose.skeleton);
  turned.local.set(pose.local);
  for (const { index } of pose.skeleton.bones.filter(({ parent }) => parent === null)) {
    const at = index * TRS_SIZE;
    turned.local.set(turn.rotate(Vec3.fromArray(pose.local, at)).toArray(), at);
    turn.multiply(Quat.fromArray(pose.local, at + ROTATION)).writeTo(turned.local, at + ROTATION);
  }
  turned.updateWorld();
  return turned;
}
