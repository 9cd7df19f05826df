import { checkList, checkMethod } from '../base/checks';
import type { Vec3 } from '../base/vec3';
import { boneName } from './bone-reference';

/** Keeps one bone's whole local rotation in range. `BoneConstraints` has the usual ones. */
export interface BoneConstraint {
  readonly bone: string;
  /** Set if the bone may turn about this one Euler axis only, so that solvers can bend it that way from the start. */
  readonly hingeAxis?: 'x' | 'y' | 'z' | null;
  /** Adjusts `rotation` in place. It and `rest`, the default pose, are Euler angles (Rz·Ry·Rx) in radians. */
  constrain(rotation: Vec3, rest: Readonly<Vec3>): void;
}

export function readConstraints(constraints: readonly BoneConstraint[]): readonly BoneConstraint[] {
  for (const constraint of checkList(constraints, 'constraints')) {
    boneName(checkMethod(constraint, 'constraint', 'constrain').bone, 'constraint.bone');
  }
  return Object.freeze([...constraints]);
}
