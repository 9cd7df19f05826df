import { invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import type { Model } from '../../model/model';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import { TriangleMesh } from '../../physics/shapes/meshes';
import { isPrimitive } from '../../physics/shapes/primitives';
import { placeShape } from '../../ragdoll/profile/shape-geometry';
import { rotationOf, type Scenery } from './scenery';

/** As shares of the figure's height: how far it may be raised off uneven ground, and by how much at a time. */
const MAX_LIFT = 0.5;
const LIFT_STEP = 0.005;

const DOWN = Vec3.Y.scale(-1);

/** A model as scenery, in metres, with a ground under its lowest point for whatever falls off it. */
export class Terrain {
  readonly mesh: TriangleMesh;
  readonly lowest: number;
  /** Only for queries, which are the same on both engines. It is freed with this object. */
  #probe: RigidBodyWorld | undefined;

  constructor(
    private readonly file: string,
    model: Model | undefined,
    private readonly scale: number,
  ) {
    if (model === undefined) throw invalidArgument('meshes', `a map that has the scenery ${quote(file)}`, model);
    this.mesh = TriangleMesh.fromModel(model, { scale });
    this.lowest = this.mesh.vertices.reduce(
      (least, value, i) => (i % 3 === 1 ? Math.min(least, value) : least),
      Infinity,
    );
  }

  /** Where the terrain must be for the bodies to stand clear on it at that point. */
  place(
    start: readonly number[],
    heading: number,
    { bodies, height }: { bodies: readonly GenericRigidBody[]; height: number },
  ): Pick<Scenery, 'position' | 'yaw'> {
    const probe = this.#openProbe();
    const above = Vec3.fromArray(start)
      .scale(this.scale)
      .addScaled(Vec3.Y, MAX_LIFT * height);
    const floor = probe.raycast(above, DOWN, Math.max(0, above.y - this.lowest) + height);
    if (floor === null) throw this.#badStart(start, 'nothing to stand on');

    const turn = rotationOf({ yaw: heading });
    const shapes = bodies.flatMap((body) =>
      body
        .collisionShapes()
        .filter(isPrimitive)
        .map((shape) => placeShape(body.frame(), shape)),
    );
    for (let lift = 0; lift <= MAX_LIFT; lift += LIFT_STEP) {
      const position = floor.point.addScaled(Vec3.Y, lift * height);
      const place = { position, rotation: turn };
      if (shapes.some((shape) => probe.overlapShape(shape, place).length > 0)) continue;
      return { position: Vec3.ZERO.sub(turn.unrotate(position)).toArray(), yaw: 0 - heading };
    }
    throw this.#badStart(start, 'no room for the figure');
  }

  /** Not before it is needed, since a preview has no addon. */
  #openProbe(): RigidBodyWorld {
    if (this.#probe !== undefined) return this.#probe;
    this.#probe = new RigidBodyWorld({ engine: 'embedded' });
    this.#probe.addStaticCollider(this.mesh);
    return this.#probe;
  }

  #badStart(start: readonly number[], lack: string): TumbleboneError {
    const problem = `The scenery ${quote(this.file)} has ${lack} at [${start.join(', ')}]`;
    return new TumbleboneError('INVALID_ARGUMENT', `${problem}. Give it another start, or the scale of its units`);
  }
}
