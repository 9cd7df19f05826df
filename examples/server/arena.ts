import { GenericRigidBody, RigidBodyWorld } from 'tumblebone';

export const TICK_RATE = 60;
export const SEATS = 4;

export interface Arena {
  world: RigidBodyWorld;
  /** One for each seat, taken or not, so that joining and leaving never have to be replayed. */
  balls: GenericRigidBody[];
}

/** A row of balls that faces a stack of crates. */
export function createArena(historyLength: number): Arena {
  const balls = Array.from({ length: SEATS }, (_, seat) =>
    GenericRigidBody.sphere(0.5, 2)
      .at(2 * seat, 0.5, 0)
      .friction(0.6)
      .damping(0.5, 0.5),
  );
  const crates = Array.from({ length: 3 }, (_, level) =>
    GenericRigidBody.box([0.5, 0.5, 0.5], 1)
      .at(0, 0.5 + level, -3)
      .friction(0.6),
  );
  // Only the embedded engine restores bit for bit.
  const world = new RigidBodyWorld([...balls, ...crates], [], undefined, { engine: 'embedded', historyLength });
  world.setSimulationHertz(TICK_RATE);
  world.addGroundPlane();
  return { world, balls };
}
