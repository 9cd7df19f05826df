import { TumbleboneError } from '../../base/errors';
import type { Vec3 } from '../../base/math/vec3';
import type { CollisionEnvironment } from '../../physics/environment/environment';
import type { WorldSettings } from '../../physics/world/settings';
import type { ClusterSettings } from './cluster-options';
import type { Membership } from './membership';
import { ModelPhysicsScene } from './model-physics-scene';

function isEnvironment(value: unknown): value is CollisionEnvironment {
  return typeof (value as Partial<CollisionEnvironment> | null | undefined)?.update === 'function';
}

/** A manager's scenes: how they are made, what they pass on to each other, and when they go. */
export class ScenePool {
  /** Oldest first, each with the settings that the factory left it with. */
  readonly #scenes = new Map<ModelPhysicsScene, WorldSettings>();

  constructor(
    private readonly settings: ClusterSettings,
    private readonly membership: Membership,
  ) {}

  list(): ModelPhysicsScene[] {
    return [...this.#scenes.keys()];
  }

  /** If the factory throws, nothing is left. */
  open(origin: Vec3): ModelPhysicsScene {
    return this.#setUp(this.#make(origin));
  }

  /** Null when the engine has no room for another world. */
  openIfThereIsRoom(origin: Vec3): ModelPhysicsScene | null {
    let scene: ModelPhysicsScene;
    try {
      scene = this.#make(origin);
    } catch (error) {
      if (error instanceof TumbleboneError && error.code === 'LIMIT_EXCEEDED') return null;
      throw error;
    }
    return this.#setUp(scene);
  }

  /** Whatever has been changed in one scene is changed in the other, unless that has been changed there too. */
  passOnSettings(from: ModelPhysicsScene, to: ModelPhysicsScene): void {
    const hasChanged = (scene: ModelPhysicsScene, key: keyof WorldSettings): boolean =>
      scene.core.native.settings[key] !== this.#scenes.get(scene)?.[key];
    const { settings } = from.core.native;
    const keys = (Object.keys(settings) as (keyof WorldSettings)[]).filter(
      (key) => hasChanged(from, key) && !hasChanged(to, key),
    );
    if (keys.length > 0) to.core.contents.configure(Object.fromEntries(keys.map((key) => [key, settings[key]])));
    if (keys.includes('gravity')) to.wake();
  }

  /** Closes it if it is empty, and forgets it if a caller has closed it. */
  closeIfUnused(scene: ModelPhysicsScene): void {
    if (scene.members.size > 0 && !scene.closed()) return;
    this.#scenes.delete(scene);
    scene.close();
  }

  sweep(): void {
    for (const scene of this.#scenes.keys()) this.closeIfUnused(scene);
  }

  #make(origin: Vec3): ModelPhysicsScene {
    return new ModelPhysicsScene(origin, this.settings.substepCount, this.settings.scene);
  }

  #setUp(scene: ModelPhysicsScene): ModelPhysicsScene {
    scene.membership = this.membership;
    try {
      const made = this.settings.environment?.(scene);
      if (isEnvironment(made)) scene.setCollisionEnvironment(made);
    } catch (error) {
      scene.close();
      throw error;
    }
    // With all clocks in phase, a model neither gains nor loses time as it moves between scenes.
    const [oldest] = this.#scenes.keys();
    scene.core.clock.remainder = oldest?.core.clock.remainder ?? 0;
    this.#scenes.set(scene, scene.core.native.settings);
    return scene;
  }
}
