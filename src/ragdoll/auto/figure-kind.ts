import { sum } from '../../base/lists';
import type { BodyRole, ProfileBody, RagdollProfile } from '../profile/profile';

export type FigureKind =
  | 'humanoid'
  | 'biped'
  | 'bird or bat'
  | 'quadruped'
  | 'winged quadruped'
  | 'many-legged creature'
  | 'upper body'
  | 'lower body'
  | 'legless creature';

/** A tail with this share of the mass holds up a level back, as a dinosaur's does. */
const HEAVY_TAIL = 0.1;

function massOf(bodies: readonly ProfileBody[]): number {
  return sum(bodies.map(({ mass }) => mass));
}

/** Read from the bodies alone, so that a profile means the same whoever wrote it. */
export function figureKindOf({ bodies }: RagdollProfile): FigureKind {
  const count = (wanted: BodyRole): number => bodies.filter(({ role }) => role === wanted).length;
  const [legs, hasArms, hasWings] = [count('upper_leg'), count('upper_arm') > 0, count('wing') > 0];
  if (legs > 4) return 'many-legged creature';
  if (legs > 2) return hasWings ? 'winged quadruped' : 'quadruped';
  if (legs === 0) return hasArms ? 'upper body' : 'legless creature';
  if (hasArms)
    return massOf(bodies.filter(({ role }) => role === 'tail')) > HEAVY_TAIL * massOf(bodies) ? 'biped' : 'humanoid';
  if (hasWings) return 'bird or bat';
  return count('head') + count('tail') > 0 ? 'biped' : 'lower body';
}
