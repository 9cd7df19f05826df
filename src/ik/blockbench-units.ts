/** For figures that are read off Blockbench, or ported from AzureLib. */
import { checkNumber } from '../base/checks';
import { readVec3, Vec3 } from '../base/math/vec3';
import { DEGREE } from '../base/units';
import type { BoneReference } from '../model/bone-reference';
import type { BoneConstraint } from '../model/dynamics/bone-constraint';
import { BoneConstraints } from './modifiers/bone-constraints';

/** A Blockbench pixel in model units. */
export const PIXEL = 1 / 16;

/** A point in Blockbench's pixels, as a point in model units. X is negated. */
export function pixels(x: number, y: number, z: number): Vec3 {
  const point = readVec3([x, y, z], 'x, y and z');
  return new Vec3(0 - point.x * PIXEL, point.y * PIXEL, point.z * PIXEL);
}

function limit(
  bone: BoneReference,
  minX: number,
  maxX: number,
  minY: number,
  maxY: number,
  minZ: number,
  maxZ: number,
): BoneConstraint {
  const radians = (axis: string, min: number, max: number): [number, number] => [
    checkNumber(min, `min${axis}`, -360, 360) * DEGREE,
    checkNumber(max, `max${axis}`, min, 360) * DEGREE,
  ];
  const x = radians('X', minX, maxX);
  const y = radians('Y', minY, maxY);
  const z = radians('Z', minZ, maxZ);
  return BoneConstraints.limit(bone, -x[1], -x[0], -y[1], -y[0], z[0], z[1]);
}

/** `BoneConstraints` in degrees, with the signs of an exported animation file, where X and Y are negated. */
export const BlockbenchConstraints = {
  limit,
  hingeX: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, min, max, 0, 0, 0, 0),
  hingeY: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, 0, 0, min, max, 0, 0),
  hingeZ: (bone: BoneReference, min: number, max: number): BoneConstraint => limit(bone, 0, 0, 0, 0, min, max),
};
