/** Weighs bodies by their volume. Everything here is in metres and kilograms. */
import { sum } from '../../base/lists';
import { type PrimitiveShape, primitiveVolume } from '../../physics/shapes/primitives';
import { type PlannedBody, parentOf } from './body-plan';

const FLESH_DENSITY = 1000;

/** A wing is mostly air, and is fitted thicker than it is. */
const WING_SOLIDITY = 0.2;

/** Capsules that lie side by side share about this much of each one after the first. */
const OVERLAP = 0.6;

/** The solver stretches a link that is much lighter than the whole, or than a body that hangs on it. */
const LEAST_SHARE = 0.004;
const LEAST_OF_CARRIED = 0.5;

function volumeOf([first, ...rest]: readonly PrimitiveShape[]): number {
  return primitiveVolume(first) + (1 - OVERLAP) * sum(rest.map(primitiveVolume));
}

export function massesOf(
  bodies: readonly PlannedBody[],
  shapes: readonly (readonly PrimitiveShape[])[],
  height: number,
): number[] {
  const volumes = shapes.map(volumeOf);
  const stated = bodies.map(({ massIndex }) => (massIndex ?? 0) * height ** 2);
  // A humanoid's tail is as dense as the rest of it, however stout that is drawn.
  const statedVolume = sum(volumes.filter((_, i) => stated[i] > 0));
  const density = statedVolume > 0 ? Math.min(sum(stated) / statedVolume, FLESH_DENSITY) : FLESH_DENSITY;
  const masses = bodies.map(({ role }, i) => stated[i] || volumes[i] * density * (role === 'wing' ? WING_SOLIDITY : 1));
  const least = LEAST_SHARE * sum(masses);
  const parents = bodies.map((body) => parentOf(body, bodies));
  for (let i = bodies.length - 1; i >= 0; i--) {
    const carried = masses.filter((_, child) => parents[child] === bodies[i]);
    masses[i] = stated[i] || Math.max(masses[i], least, LEAST_OF_CARRIED * Math.max(0, ...carried));
  }
  return masses;
}
