import { TumbleboneError } from '../../base/errors';
import { best } from '../../base/lists';
import { isWithin, type Vec3 } from '../../base/math/vec3';
import { MAX_COORDINATE } from '../../physics/limits';
import type { ClusterSettings } from './cluster-options';
import { type Cluster, planClusters } from './clusters';
import { Grouping } from './grouping';
import type { Member } from './member';
import type { Membership } from './membership';
import { migrate, teleportToScene } from './migration';
import type { ModelPhysicsScene } from './model-physics-scene';
import type { ScenePool } from './scene-pool';

/** It leaves room for the model's own size. */
const MAX_DISTANCE_FROM_ORIGIN = 0.9 * MAX_COORDINATE;

/** Keeps each cluster of a manager's models in a scene of its own. */
export class Regrouper {
  /** An environment factory may look at the manager while it runs. */
  isBusy = false;
  readonly #grouping: Grouping;

  constructor(
    private readonly settings: ClusterSettings,
    private readonly membership: Membership,
    private readonly pool: ScenePool,
  ) {
    this.#grouping = new Grouping(settings);
  }

  /** That of the nearest model within the cluster radius, or else a new one. */
  sceneAt(place: Vec3): ModelPhysicsScene {
    const nearest = best(this.membership.members.values(), ({ position }) => -position.distanceTo(place));
    const isNear = nearest !== null && nearest.position.distanceTo(place) <= this.settings.clusterRadius;
    return isNear && !nearest.scene.closed() ? nearest.scene : this.pool.open(place);
  }

  /** Runs work that may call the environment factory. */
  change<Result>(work: () => Result): Result {
    if (this.isBusy) throw new TumbleboneError('INVALID_STATE', 'An environment factory cannot change its own manager');
    this.isBusy = true;
    try {
      return work();
    } finally {
      this.isBusy = false;
    }
  }

  /** That long after the last time. */
  regroup(seconds: number): void {
    const { membership, pool } = this;
    this.change(() => {
      pool.sweep();
      membership.hasChanged = false;
      membership.joints.restore();
      const { reanchorDistance } = this.settings;
      const outlying = new Set<ModelPhysicsScene>();
      for (const member of membership.members.values()) {
        this.#locate(member, seconds);
        if (member.metresFromOrigin > reanchorDistance) outlying.add(member.scene);
      }
      const scenes = pool.list();
      this.#grouping.update(
        scenes.map(({ members }) => members),
        membership.joints.pairs(),
        seconds,
      );
      this.#assignScenes(planClusters(scenes, outlying, this.#grouping, reanchorDistance));
      membership.joints.restore();
    });
  }

  #locate(member: Member, seconds: number): void {
    member.locate(seconds);
    if (!member.followsPlace || isWithin(member.place.sub(member.scene.origin()), MAX_DISTANCE_FROM_ORIGIN)) return;
    const from = member.scene;
    const to = this.sceneAt(member.place);
    this.pool.passOnSettings(from, to);
    teleportToScene(member, to, member.place.sub(member.position));
    this.pool.closeIfUnused(from);
    this.#grouping.forget(member);
    member.locate(0);
  }

  #assignScenes(clusters: readonly Cluster[]): void {
    const isAtHome = ({ scene, center }: Cluster): boolean =>
      scene !== null && center.distanceTo(scene.origin()) <= this.settings.reanchorDistance;
    // Mergers come first, so that the worlds which they free can be used again.
    for (const cluster of clusters.filter(isAtHome)) this.#gather(cluster, cluster.scene as ModelPhysicsScene);
    let hasRoom = true;
    for (const cluster of clusters.filter((each) => !isAtHome(each))) {
      const opened: ModelPhysicsScene | null = hasRoom ? this.pool.openIfThereIsRoom(cluster.center) : null;
      hasRoom = opened !== null;
      this.#gather(cluster, opened ?? cluster.scene ?? cluster.members[0].scene);
    }
  }

  #gather({ members }: Cluster, scene: ModelPhysicsScene): void {
    const sources = new Set(members.map((member) => member.scene));
    for (const source of sources) this.pool.passOnSettings(source, scene);
    migrate(members, scene);
    for (const each of [...sources, scene]) this.pool.closeIfUnused(each);
  }
}
