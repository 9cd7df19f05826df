import { getOrAdd } from '../../base/lists';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { isConvex } from '../../physics/shapes/body-shape';
import type { Solid } from '../feature';
import type { Simulation } from '../simulation';
import { bodyOf } from './measures';

/** What the world's events have told since the run began. Ask for it with `simulation.shared`, before any step. */
export class EventLog {
  readonly #world: RigidBodyWorld;
  readonly #visitors = new Map<GenericRigidBody, Set<GenericRigidBody>>();
  readonly #broken = new Set<PhysicsJoint>();

  constructor(simulation: Simulation) {
    this.#world = simulation.world;
    this.recount();
    simulation.afterStep(() => this.#listen());
  }

  visitorsOf(sensor: GenericRigidBody): Set<GenericRigidBody> {
    return getOrAdd(this.#visitors, sensor, () => new Set());
  }

  hasBroken(joint: PhysicsJoint): boolean {
    return joint.id() === null && this.#broken.has(joint);
  }

  /** No event tells who was already inside a sensor when a world was handed over, or restored. */
  recount(): void {
    const world = this.#world;
    this.#visitors.clear();
    if (world.tick() === 0) return;
    for (const sensor of world.bodies().filter((body) => body.sensor())) {
      const shapes = sensor.collisionShapes().filter(isConvex);
      const found = shapes.flatMap((shape) => world.overlapShape(shape, sensor.frame()));
      for (const visitor of found.map(({ body, collider }) => bodyOf((body ?? collider) as Solid)))
        if (world.layersCollide(sensor.layer(), visitor.layer())) this.visitorsOf(sensor).add(visitor);
    }
  }

  #listen(): void {
    for (const { joint } of this.#world.jointBreakEvents()) this.#broken.add(joint);
    for (const { type, sensor, body, collider } of this.#world.sensorEvents())
      this.visitorsOf(sensor)[type === 'enter' ? 'add' : 'delete'](bodyOf((body ?? collider) as Solid));
  }
}
