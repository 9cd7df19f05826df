import { UsageError } from '../errors.js';
import type { Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import type { Rig } from './rig.js';

export interface Placement {
  /** Added to every body's rest position; rotations stay as in the rig. */
  offset: Vec3;
  /** Impulse in N·s, applied at the shoved body's centre before the first step. */
  shove: Vec3;
}

/** Ragdolls collide with the ground only and never sleep. The ground has the rig's friction and restitution. */
export interface RagdollScene {
  rig: Rig;
  placements: Placement[];
  /** Index into `rig.bodies`. */
  shovedBody: number;
  /** A static box. */
  ground: { center: Vec3; halfExtents: Vec3 };
  gravity: Vec3;
  steps: number;
  stepSeconds: number;
}

export const DEFAULT_RAGDOLLS = 256;
/** The largest grid that leaves every ragdoll room to fall on the ground. */
export const MAX_RAGDOLLS = 24 * 24;

const GRID_METRES = 4;
const SHOVE_NEWTON_SECONDS = 60;
const SEED = 123456789;

export function createRagdollScene(rig: Rig, count: number = DEFAULT_RAGDOLLS): RagdollScene {
  const shovedBody = rig.bodies.findIndex((body) => body.name === 'chest');
  if (shovedBody < 0) throw new UsageError('The rig needs a body named "chest" to shove.');

  const random = seededRandom(SEED);
  const side = Math.ceil(Math.sqrt(count));
  const centred = (cell: number): number => (cell - (side - 1) / 2) * GRID_METRES;
  const placements = Array.from({ length: count }, (_, index): Placement => {
    const heading = 2 * Math.PI * random();
    return {
      offset: [centred(index % side), 0, centred(Math.floor(index / side))],
      shove: [SHOVE_NEWTON_SECONDS * Math.cos(heading), 0, SHOVE_NEWTON_SECONDS * Math.sin(heading)],
    };
  });
  return {
    rig,
    placements,
    shovedBody,
    ground: { center: [0, -1, 0], halfExtents: [50, 1, 50] },
    gravity: [0, -9.81, 0],
    steps: 240,
    stepSeconds: 1 / 60,
  };
}
