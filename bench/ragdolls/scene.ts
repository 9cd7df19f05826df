import { UsageError } from '../errors.js';
import { add, type Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import { type Body, GROUND, gridPlaces, type Joint, type Scene, type Solid } from '../scene.js';
import type { Rig, RigBody } from './rig.js';

/** `count` copies of the rig, one after another in `world`, which collide with the ground only. */
export interface RagdollScene {
  rig: Rig;
  count: number;
  world: Scene;
  /** If present, the worlds that are timed in place of that one: a list after another, each stepped together. */
  waves?: Scene[][];
  steps: number;
}

export const DEFAULT_RAGDOLLS = 256;
/** The largest grid that leaves every ragdoll room to fall on the ground. */
export const MAX_RAGDOLLS = 24 * 24;

export const STEPS = 240;

const GRID_METRES = 4;
export const SHOVE_NEWTON_SECONDS = 60;
const SEED = 123456789;

const isShoved = ({ name }: RigBody): boolean => name === 'chest';

export function createRagdollScene(rig: Rig, count: number = DEFAULT_RAGDOLLS): RagdollScene {
  if (!rig.bodies.some(isShoved)) throw new UsageError('The rig needs a body named "chest" to shove.');

  const random = seededRandom(SEED);
  const places = gridPlaces(count, GRID_METRES);
  const solids = rig.bodies.map(
    ({ radius, halfHeight, mass }): Solid => ({ kind: 'capsule', radius, halfHeight, mass }),
  );
  const bodies = places.flatMap((place): Body[] => {
    const heading = 2 * Math.PI * random();
    const shove: Vec3 = [SHOVE_NEWTON_SECONDS * Math.cos(heading), 0, SHOVE_NEWTON_SECONDS * Math.sin(heading)];
    return rig.bodies.map(({ position, rotation }, index) => ({
      solid: solids[index],
      position: add(position, place),
      rotation,
      impulse: isShoved(rig.bodies[index]) ? shove : undefined,
    }));
  });
  const joints = places.flatMap((_, ragdoll): Joint[] => {
    const first = ragdoll * rig.bodies.length;
    return rig.joints.map((definition) => ({
      definition,
      parent: first + definition.parent,
      child: first + definition.child,
    }));
  });
  return {
    rig,
    count,
    world: { statics: [GROUND], bodies, joints, material: rig, bodiesCollide: false },
    steps: STEPS,
  };
}
