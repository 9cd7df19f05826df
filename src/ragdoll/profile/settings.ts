import type { Vec3Like } from '../../base/math/vec3';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';

/** Whether `RagdollRuntime` steps a ragdoll with each frame, or leaves that to its owner. */
export type UpdateMode = 'render_frame' | 'manual';

/** What a profile says of the world that its ragdoll falls in. A shared scene keeps its own tuning. */
export interface WorldTuning {
  readonly hertz?: number;
  readonly substeps?: number;
  readonly solverIterations?: number;
  readonly constraintHertz?: number;
  readonly constraintDampingRatio?: number;
  readonly maxLinearSpeed?: number;
  readonly maxAngularSpeed?: number;
  readonly maxFixedStepsPerUpdate?: number;
  readonly gravity?: Vec3Like;
  readonly sleeping?: boolean;
  readonly sleepLinearSpeed?: number;
  readonly sleepAngularSpeed?: number;
  readonly collisions?: boolean;
  readonly continuous?: boolean;
}

/** Of the terrain that a host builds around the ragdoll, and of the ground in a bake. */
export interface EnvironmentSettings {
  readonly enabled: boolean;
  readonly refreshIntervalTicks: number;
  readonly padding: number;
  readonly friction: number;
  readonly restitution: number;
  readonly maxScannedBlocks: number;
}

/** In the model's axes. The velocities are given to the first body. */
export interface InitialState {
  readonly offset?: Vec3Like;
  readonly rootLinearVelocity?: Vec3Like;
  readonly rootAngularVelocity?: Vec3Like;
}

export interface DraggingSettings {
  readonly enabled: boolean;
  readonly mouseButton: number;
  readonly maxDistance: number;
  readonly biasRate: number;
}

export interface RagdollSettings {
  readonly updateMode?: UpdateMode;
  readonly world?: WorldTuning;
  readonly environment?: EnvironmentSettings;
  readonly initialState?: InitialState;
  readonly dragging?: DraggingSettings;
}

/** Finer and stiffer than a bare world's, so that knees hold their limits under the whole body's weight. */
const FIRM_JOINTS = { substeps: 6, constraintHertz: 180, constraintDampingRatio: 2 } as const;

/** Of a world that is made for a ragdoll. Its thresholds of sleep are those of Kasuga's configs. */
export const RAGDOLL_TUNING = { ...FIRM_JOINTS, sleepLinearSpeed: 0.04, sleepAngularSpeed: 0.25 } as const;

/** What hair and skirts add to that, as in Kasuga. */
export const SECONDARY_TUNING: WorldTuning = { substeps: 8 };

/** What the tuning leaves out stays as it is. */
export function tuneWorld(world: RigidBodyWorld, tuning: WorldTuning): void {
  const now = world.core.native.settings;
  world.setSimulationHertz(tuning.hertz ?? now.hertz);
  world.setSubstepCount(tuning.substeps ?? now.substepCount);
  world.setSolverIterations(tuning.solverIterations ?? now.solverIterations);
  world.setConstraintTuning(
    tuning.constraintHertz ?? now.jointHertz,
    tuning.constraintDampingRatio ?? now.jointDampingRatio,
  );
  world.setSpeedLimits(tuning.maxLinearSpeed ?? now.maxLinearSpeed, tuning.maxAngularSpeed ?? now.maxAngularSpeed);
  world.setMaxFixedStepsPerUpdate(tuning.maxFixedStepsPerUpdate ?? now.maxStepsPerUpdate);
  world.setGravity(tuning.gravity ?? now.gravity);
  world.setSleepingEnabled(tuning.sleeping ?? now.enableSleep);
  world.setSleepingThresholds(
    tuning.sleepLinearSpeed ?? now.sleepLinearSpeed,
    tuning.sleepAngularSpeed ?? now.sleepAngularSpeed,
  );
  world.setCollisionsEnabled(tuning.collisions ?? now.enableCollisions);
  world.setContinuousCollisionEnabled(tuning.continuous ?? now.enableContinuous);
}
