/** Turns groups of models into clusters, each with the scene that it is to keep. */
import { getOrAdd } from '../../base/lists';
import { isWithin, Vec3 } from '../../base/math/vec3';
import { MAX_COORDINATE } from '../../physics/limits';
import { snapPlace } from '../../ragdoll/placement';
import type { Grouping } from './grouping';
import type { Member } from './member';
import type { ModelPhysicsScene } from './model-physics-scene';

/** Models this near to one of them, along each axis, all fit in a world whose origin is near their middle. */
export const CLUSTER_REACH = 0.4 * MAX_COORDINATE;

export interface Cluster {
  readonly members: readonly Member[];
  readonly center: Vec3;
  /** Null if larger clusters have taken all the scenes that its members are in. */
  scene: ModelPhysicsScene | null;
}

export function isInReach(a: Vec3, b: Vec3): boolean {
  return isWithin(a.sub(b), CLUSTER_REACH);
}

/** Summed from a point nearby, so that it rounds alike however far from zero they are. */
function centerOf(members: readonly Member[], nearby: Vec3): Vec3 {
  const total = members.reduce((sum, { position }) => sum.add(position.sub(nearby)), Vec3.ZERO);
  return nearby.add(snapPlace(total.scale(1 / members.length)));
}

/** One, unless the group is too wide for one world. */
function clustersOf(group: readonly Member[]): Cluster[] {
  if (group.length === 0) return [];
  const from = group[0].position;
  const members = group.filter(({ position }) => isInReach(position, from));
  const center = centerOf(members, from);
  return [{ members, center, scene: null }, ...clustersOf(group.filter(({ position }) => !isInReach(position, from)))];
}

/** Each scene goes to the cluster that has the most members in it, so that the fewest move. */
function shareOutScenes(clusters: readonly Cluster[]): void {
  const claims = clusters.flatMap((cluster) => {
    const counts = new Map<ModelPhysicsScene, number>();
    for (const { scene } of cluster.members) counts.set(scene, (counts.get(scene) ?? 0) + 1);
    return Array.from(counts, ([scene, count]) => ({
      cluster,
      scene,
      count,
      distance: cluster.center.distanceTo(scene.origin()),
    }));
  });
  const taken = new Set<ModelPhysicsScene>();
  for (const { cluster, scene } of claims.sort((a, b) => b.count - a.count || a.distance - b.distance)) {
    if (cluster.scene !== null || taken.has(scene)) continue;
    cluster.scene = scene;
    taken.add(scene);
  }
}

/**
 * Takes the scenes that were last grouped, and leaves out those that hold just one whole group, near their origin.
 * Only the `outlying` ones, which have a member beyond that distance, are visited to find out.
 */
export function planClusters(
  scenes: readonly ModelPhysicsScene[],
  outlying: ReadonlySet<ModelPhysicsScene>,
  grouping: Grouping,
  reanchorDistance: number,
): Cluster[] {
  const groups = new Map<number, Member[]>();
  for (let i = 0; i < scenes.length; i++) {
    const scene = scenes[i];
    const hasStrayed = outlying.has(scene) && grouping.distanceOfCenter(i, scene.origin()) > reanchorDistance;
    if (!hasStrayed && grouping.isUnchanged(i)) continue;
    for (const member of scene.members) getOrAdd(groups, grouping.groupOf(member), () => []).push(member);
  }
  const clusters = [...groups.values()].flatMap(clustersOf);
  shareOutScenes(clusters);
  return clusters;
}
