import { getOrAdd } from '../../base/lists';
import type { Random } from '../../base/random';
import type { Model } from '../../model/model';
import { makeCollider, type StaticCollider } from '../../physics/bodies/static-collider';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { BodyShape } from '../../physics/shapes/body-shape';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import { draw } from '../ranges';
import { placeFeature, type Stance } from './features';
import { boxesOf, dropOf, type MeshScenery, rotationOf, type Scenery } from './scenery';
import type { ScenerySpec } from './specs';
import { Terrain } from './terrain';

const USUAL_FRICTION = 0.8;

/** At 0.8 a body stops on the first two steps, or sticks to a wall. Most surfaces are nearer this against cloth. */
const SLIDING_FRICTION = [0.15, 0.35] as const;

/** What a scenery is made of. */
export interface Solids {
  /** In the scenery's own space. */
  readonly shapes: readonly BodyShape[];
  /** Of the endless ground, in the model's space. */
  readonly groundLevel: number;
}

/** Makes the sceneries of one figure's takes. */
export class SceneryBuilder {
  readonly #terrains = new Map<string, Terrain>();
  readonly #usualFriction: number;

  constructor(
    private readonly profile: Pick<RagdollProfile, 'height' | 'settings'>,
    private readonly meshes: ReadonlyMap<string, Model>,
  ) {
    this.#usualFriction = profile.settings?.environment?.friction ?? USUAL_FRICTION;
  }

  choose(spec: ScenerySpec, stance: Stance, random: Random): Scenery {
    const slides = spec.type === 'slope' || spec.type === 'stairs' || spec.type === 'wall';
    const friction = draw(spec.friction ?? (slides ? SLIDING_FRICTION : this.#usualFriction), random);
    if (spec.type === 'ground') return { type: 'ground', friction, position: [0, 0, 0], yaw: 0 };
    if (spec.type !== 'mesh') return { ...placeFeature(spec, stance, random), friction };
    const { file, scale = 1, start = [0, 0, 0], heading = 0 } = spec;
    const mesh = { type: 'mesh', file, scale } as const;
    return { ...mesh, friction, ...this.#terrainOf(mesh).place(start, draw(heading, random), stance) };
  }

  solidsOf(scenery: Scenery): Solids {
    if (scenery.type === 'ground') return { shapes: [], groundLevel: 0 };
    if (scenery.type !== 'mesh') {
      return { shapes: boxesOf(scenery, this.profile.height), groundLevel: -dropOf(scenery) };
    }
    const { mesh, lowest } = this.#terrainOf(scenery);
    return { shapes: [mesh], groundLevel: lowest + scenery.position[1] };
  }

  /** Returns what stands on the ground, if anything does. */
  build(scenery: Scenery, world: RigidBodyWorld): StaticCollider | null {
    const { shapes, groundLevel } = this.solidsOf(scenery);
    const restitution = this.profile.settings?.environment?.restitution ?? 0;
    world.addGroundPlane(groundLevel, shapes.length === 0 ? scenery.friction : this.#usualFriction, restitution);
    if (shapes.length === 0) return null;
    const collider = makeCollider(shapes, scenery.position, scenery.friction, restitution);
    collider.body.teleport(scenery.position, rotationOf(scenery));
    world.add(collider);
    return collider;
  }

  #terrainOf({ file, scale }: MeshScenery): Terrain {
    return getOrAdd(this.#terrains, `${scale} ${file}`, () => new Terrain(file, this.meshes.get(file), scale));
  }
}
