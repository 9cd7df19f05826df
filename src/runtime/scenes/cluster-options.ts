import { checkFunction, checkNumber } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import type { GroupingRules } from './grouping';
import { ModelPhysicsScene, SCENE_KEYS, type SceneOptions } from './model-physics-scene';

/**
 * Sets up each new scene, which has no models yet. It can add terrain and change settings, and if it returns a
 * `CollisionEnvironment` that becomes the scene's.
 */
export type EnvironmentFactory = (scene: ModelPhysicsScene) => unknown;

export interface ClusterOptions extends Partial<GroupingRules>, SceneOptions {
  /** A cluster whose middle is this many metres from its scene's origin gets a new scene; by default 256. */
  readonly reanchorDistance?: number;
  /** By default 8. */
  readonly substepCount?: number;
  readonly environment?: EnvironmentFactory;
}

export interface ClusterSettings extends GroupingRules {
  readonly reanchorDistance: number;
  readonly substepCount: number;
  readonly environment: EnvironmentFactory | null;
  readonly scene: SceneOptions;
}

const CLUSTER_KEYS = [
  'clusterRadius',
  'splitRadius',
  'lookAheadSeconds',
  'splitGraceSeconds',
  'reanchorDistance',
  'substepCount',
  'environment',
  ...SCENE_KEYS,
] as const;
const SPLIT_RATIO = 1.35;
const MAX_RADIUS = 1e4;
const MAX_LOOK_AHEAD_SECONDS = 60;

export function readClusterOptions(options: ClusterOptions): ClusterSettings {
  const {
    clusterRadius = 24,
    splitRadius,
    lookAheadSeconds = 0.25,
    splitGraceSeconds = 0.5,
    reanchorDistance = 256,
    substepCount = ModelPhysicsScene.DEFAULT_SUBSTEP_COUNT,
    environment,
    ...scene
  } = checkKeys(options, 'options', CLUSTER_KEYS);
  // So that what a scene would refuse is refused now.
  new ModelPhysicsScene(undefined, substepCount, scene).close();
  checkNumber(clusterRadius, 'clusterRadius', 0, MAX_RADIUS);
  return {
    clusterRadius,
    splitRadius:
      splitRadius === undefined
        ? SPLIT_RATIO * clusterRadius
        : Math.max(clusterRadius, checkNumber(splitRadius, 'splitRadius', 0, SPLIT_RATIO * MAX_RADIUS)),
    lookAheadSeconds: checkNumber(lookAheadSeconds, 'lookAheadSeconds', 0, MAX_LOOK_AHEAD_SECONDS),
    splitGraceSeconds: checkNumber(splitGraceSeconds, 'splitGraceSeconds', 0),
    reanchorDistance: checkNumber(reanchorDistance, 'reanchorDistance', 1, MAX_RADIUS),
    substepCount,
    environment: environment === undefined ? null : checkFunction(environment, 'environment'),
    scene,
  };
}
