/** The keys of a profile that tune its world, with Kasuga's defaults and ranges. */
import {
  aboveZero,
  described,
  flag,
  type JsonType,
  listOf,
  numberIn,
  objectOf,
  optional,
  quantityIn,
  type Read,
  word,
} from '../../base/json/json-type';
import { clamp } from '../../base/math/scalar';
import { readVec3, type Vec3Like } from '../../base/math/vec3';
import { ACCELERATION, ANGULAR_SPEED, type Dimension, FREQUENCY, LENGTH, SPEED, TIME } from '../../base/units';
import { DragSettings } from '../../physics/joints/drag-settings';
import { MAX_COEFFICIENT, MAX_COORDINATE, MAX_SPEED, MIN_SIZE } from '../../physics/limits';
import type { RagdollProfile } from '../../ragdoll/profile/profile';
import {
  RAGDOLL_TUNING,
  type RagdollSettings,
  SECONDARY_TUNING,
  type WorldTuning,
} from '../../ragdoll/profile/settings';

export const vectorOf = (of: Dimension, limit: number): JsonType<number[]> => listOf(quantityIn(of, -limit, limit), 3);

/** Kasuga sets these no ceiling, so what is past the engines' range is brought within it rather than refused. */
function clamped(min: number, type: JsonType<number>): JsonType<number> {
  return { ...type, read: (...given) => clamp(type.read(...given), min, MAX_COEFFICIENT) };
}

export const COEFFICIENT = clamped(0, numberIn(0));
const amountOf = (of: Dimension): JsonType<number> => clamped(0, quantityIn(of, 0));
const positiveAmountOf = (of: Dimension): JsonType<number> => clamped(MIN_SIZE, aboveZero(quantityIn(of)));
const count = (min: number, max?: number): JsonType<number> => numberIn(min, max, 'integer');
const ignored = <T>(type: JsonType<T>): JsonType<T> => described('Has no effect, as in Kasuga.', type);
const ignoredDrag = (name: keyof DragSettings): JsonType<number> =>
  ignored(optional(numberIn(0), DragSettings.DEFAULT[name]));
const section = <Fields extends Record<string, JsonType<unknown>>>(fields: Fields) => optional(objectOf(fields), {});

export const SETTINGS = {
  simulation: section({
    hertz: optional(quantityIn(FREQUENCY, 10, 1000), 120),
    substeps: optional(count(1, 50), 4),
    solver_iterations: ignored(optional(count(1, 128), 12)),
    constraint_hertz: optional(amountOf(FREQUENCY), 60),
    constraint_damping_ratio: optional(COEFFICIENT, 2),
    max_linear_speed: optional(positiveAmountOf(SPEED), 100),
    max_angular_speed: ignored(optional(positiveAmountOf(ANGULAR_SPEED), 50)),
    max_fixed_steps_per_update: optional(count(1, 1000), 12),
    gravity: optional(vectorOf(ACCELERATION, MAX_SPEED), [0, -9.80665, 0]),
    update_mode: optional(word(['render_frame', 'manual']), 'render_frame'),
  }),
  sleeping: section({
    enabled: optional(flag, true),
    linear_speed: optional(amountOf(SPEED), 0.04),
    angular_speed: optional(amountOf(ANGULAR_SPEED), 0.25),
    delay_seconds: ignored(optional(amountOf(TIME), 0.75)),
  }),
  collision: section({
    enabled: optional(flag, true),
    self_collision: optional(flag, false),
    continuous: optional(flag, true),
  }),
  environment: section({
    enabled: optional(flag, true),
    refresh_interval_ticks: optional(count(1), 1),
    padding: optional(amountOf(LENGTH), 0.25),
    friction: optional(COEFFICIENT, 0.8),
    restitution: optional(numberIn(0, 1), 0),
    max_scanned_blocks: optional(count(1), 4096),
  }),
  initial_state: section({
    offset: optional(vectorOf(LENGTH, MAX_COORDINATE)),
    root_linear_velocity: optional(vectorOf(SPEED, MAX_SPEED)),
    root_angular_velocity: optional(vectorOf(ANGULAR_SPEED, MAX_SPEED)),
  }),
  dragging: section({
    enabled: optional(flag, true),
    mouse_button: optional(count(0, 7), 0),
    max_distance: optional(positiveAmountOf(LENGTH), 16),
    bias_rate: optional(amountOf(FREQUENCY), 7),
    position_slop: ignoredDrag('positionSlop'),
    position_stiffness: ignoredDrag('positionStiffness'),
    max_position_correction: ignoredDrag('maxPositionCorrection'),
    max_bias_speed: ignoredDrag('maxBiasSpeed'),
    max_target_speed: ignoredDrag('maxTargetSpeed'),
    max_velocity_impulse: ignoredDrag('maxVelocityImpulse'),
    relative_linear_damping: ignoredDrag('relativeLinearDamping'),
    relative_angular_damping: ignoredDrag('relativeAngularDamping'),
  }),
};

type Sections = { [Name in keyof typeof SETTINGS]: Read<(typeof SETTINGS)[Name]> };
type StatedSections = { [Name in keyof Sections]: Partial<Sections[Name]> };

export function readSettings(sections: Sections): RagdollSettings {
  const { simulation, sleeping, collision, environment, initial_state: initial, dragging } = sections;
  return {
    updateMode: simulation.update_mode,
    world: {
      hertz: simulation.hertz,
      substeps: simulation.substeps,
      solverIterations: simulation.solver_iterations,
      constraintHertz: simulation.constraint_hertz,
      constraintDampingRatio: simulation.constraint_damping_ratio,
      maxLinearSpeed: simulation.max_linear_speed,
      maxFixedStepsPerUpdate: simulation.max_fixed_steps_per_update,
      gravity: simulation.gravity,
      sleeping: sleeping.enabled,
      sleepLinearSpeed: sleeping.linear_speed,
      sleepAngularSpeed: sleeping.angular_speed,
      collisions: collision.enabled,
      continuous: collision.continuous,
    },
    environment: {
      enabled: environment.enabled,
      refreshIntervalTicks: environment.refresh_interval_ticks,
      padding: environment.padding,
      friction: environment.friction,
      restitution: environment.restitution,
      maxScannedBlocks: environment.max_scanned_blocks,
    },
    initialState: {
      offset: initial.offset,
      rootLinearVelocity: initial.root_linear_velocity,
      rootAngularVelocity: initial.root_angular_velocity,
    },
    dragging: {
      enabled: dragging.enabled,
      mouseButton: dragging.mouse_button,
      maxDistance: dragging.max_distance,
      biasRate: dragging.bias_rate,
    },
  };
}

const writeVector = (vector: Vec3Like | undefined): number[] | undefined => vector && readVec3(vector, 'it').toArray();

/** What a profile in memory leaves out is a ragdoll's usual tuning, which is not a file's, so that is spelt out. */
function statedSections({ settings = {}, selfCollision, includeSecondaryBodies }: RagdollProfile): StatedSections {
  const { environment, initialState, dragging } = settings;
  const given = Object.entries(settings.world ?? {}).filter(([, value]) => value !== undefined);
  const world: WorldTuning = {
    ...RAGDOLL_TUNING,
    ...(includeSecondaryBodies && SECONDARY_TUNING),
    ...Object.fromEntries(given),
  };
  return {
    simulation: {
      hertz: world.hertz,
      substeps: world.substeps,
      solver_iterations: world.solverIterations,
      constraint_hertz: world.constraintHertz,
      constraint_damping_ratio: world.constraintDampingRatio,
      max_linear_speed: world.maxLinearSpeed,
      max_fixed_steps_per_update: world.maxFixedStepsPerUpdate,
      gravity: writeVector(world.gravity),
      update_mode: settings.updateMode,
    },
    sleeping: {
      enabled: world.sleeping,
      linear_speed: world.sleepLinearSpeed,
      angular_speed: world.sleepAngularSpeed,
    },
    collision: { enabled: world.collisions, self_collision: selfCollision, continuous: world.continuous },
    environment: {
      enabled: environment?.enabled,
      refresh_interval_ticks: environment?.refreshIntervalTicks,
      padding: environment?.padding,
      friction: environment?.friction,
      restitution: environment?.restitution,
      max_scanned_blocks: environment?.maxScannedBlocks,
    },
    initial_state: {
      offset: writeVector(initialState?.offset),
      root_linear_velocity: writeVector(initialState?.rootLinearVelocity),
      root_angular_velocity: writeVector(initialState?.rootAngularVelocity),
    },
    dragging: {
      enabled: dragging?.enabled,
      mouse_button: dragging?.mouseButton,
      max_distance: dragging?.maxDistance,
      bias_rate: dragging?.biasRate,
    },
  };
}

/** Only what differs from a file's defaults. */
export function writeSettings(profile: RagdollProfile): Record<string, object> {
  const sections = Object.entries(statedSections(profile)).map(([name, stated]) => {
    const usual: Record<string, unknown> = SETTINGS[name as keyof Sections].read(undefined, name, () => undefined);
    const differs = ([key, value]: [string, unknown]): boolean =>
      value !== undefined && String(value) !== String(usual[key]);
    return [name, Object.fromEntries(Object.entries(stated).filter(differs))] as const;
  });
  return Object.fromEntries(sections.filter(([, changed]) => Object.keys(changed).length > 0));
}
