/** Sizes muscles and pins to the masses that they move, as those lie at the time. */
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import { JointMuscle } from './joint-muscle';
import { type MassData, totalMass, totalMomentAbout } from './mass-data';
import { Pin } from './pin';
import { type Armature, FIXED_END, Pull, type SpringEnd, type Timing } from './pull';

export interface Link {
  readonly data: MassData;
  readonly armature: Armature;
}

/** It turns the branch that starts at the child. */
export function fitMuscle(
  joint: PhysicsJoint,
  [parent, child]: readonly Link[],
  branch: readonly MassData[],
  { hasTrueSprings }: Timing,
): JointMuscle {
  const pivot = child.data.body.position();
  const isHung = parent.data.mass === 0;
  // A true spring counts the two centres' swing about the pivot, and Box3D's only their turning.
  const swung = hasTrueSprings ? 1 / (1 / child.data.mass + (isHung ? 0 : 1 / parent.data.mass)) : 0;
  const endAt = ({ data, armature }: Link): SpringEnd => ({ own: data.momentAbout(pivot, swung), armature });
  return new JointMuscle(
    joint,
    new Pull(totalMomentAbout(branch, pivot), isHung ? FIXED_END : endAt(parent), endAt(child)),
  );
}

/** It may have to carry the whole figure, and turns the branch that starts at its own body. */
export function fitPin({ data, armature }: Link, branch: readonly MassData[], whole: readonly MassData[]): Pin {
  // The rest hangs from the body's origin, and so levers it about its centre, where the pin holds.
  const lever = (totalMass(whole) - totalMass(branch)) * data.center.dot(data.center);
  return new Pin(
    data,
    new Pull(totalMass(whole), FIXED_END, { own: data.mass, armature: null }),
    new Pull(totalMomentAbout(branch, data.body.position()) + lever, FIXED_END, { own: data.meanMoment(), armature }),
  );
}
