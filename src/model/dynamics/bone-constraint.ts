import { checkList, checkMethod, checkName, invalidArgument } from '../../base/checks';
import { checkChoice } from '../../base/choices';
import type { Vec3 } from '../../base/math/vec3';

/** Keeps one bone's whole local rotation in range. `BoneConstraints` has the usual ones. */
export interface BoneConstraint {
  readonly bone: string;
  /** Set if the bone may turn about this one Euler axis only, so that solvers can bend it that way from the start. */
  readonly hingeAxis?: 'x' | 'y' | 'z' | null;
  /** Adjusts `rotation` in place. It and `rest`, the default pose, are Euler angles (Rz·Ry·Rx) in radians. */
  constrain(rotation: Vec3, rest: Readonly<Vec3>): void;
}

/** A chain's constraints must be on its own `bones`: any other would do nothing, and is likely misspelt. */
export function readConstraints(
  constraints: readonly BoneConstraint[],
  bones?: readonly string[],
): readonly BoneConstraint[] {
  for (const constraint of checkList(constraints, 'constraints')) {
    const { bone, hingeAxis = null } = checkMethod(constraint, 'constraint', 'constrain');
    checkName(bone, 'constraint.bone');
    if (bones) checkChoice(bone, 'constraint.bone', bones);
    if (![null, 'x', 'y', 'z'].includes(hingeAxis)) {
      throw invalidArgument('constraint.hingeAxis', 'x, y or z', hingeAxis);
    }
  }
  return Object.freeze([...constraints]);
}
