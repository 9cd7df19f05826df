/** The thing that every scenario has, and the settings of its `world` section. */
import { described, flag, listOf, numberIn, optional, type Read, text, word } from '../../base/json/json-type';
import { quote } from '../../base/text';
import { ACCELERATION, ANGULAR_SPEED, FREQUENCY, LENGTH, SPEED, TIME } from '../../base/units';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { action, type Kind, type Thing } from '../feature';
import { flagOf, numberOf, type Quantity, Unavailable } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { amount, count, fields, layer, point, vector } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { EventLog } from './event-log';
import { deepestPenetration, energyMembers, greatest, isSlow, resting } from './measures';

const speeds = fields({ linear: amount(SPEED, 0), angular: amount(ANGULAR_SPEED, 0) });

const TUNING = {
  gravity: optional(vector(ACCELERATION)),
  substeps: optional(count(1, 50)),
  constraintTuning: optional(fields({ hertz: amount(FREQUENCY, 0), dampingRatio: numberIn(0) })),
  speedLimits: optional(speeds),
  restitutionThreshold: optional(amount(SPEED, 0)),
  hitSpeed: optional(described('Slower meetings do not count among "impacts".', amount(SPEED, 0))),
  sleeping: optional(flag),
  sleepingThresholds: optional(speeds),
  continuousCollision: optional(flag),
  collisions: optional(flag),
  selfCollisions: optional(flag),
  historyLength: optional(count(0, 1024)),
  layers: optional(
    described('Changes to the matrix of layers.', listOf(fields({ between: listOf(layer, 2), collide: flag }))),
  ),
};

const CHANGES = fields(TUNING);

export const WORLD_SETTINGS = fields({
  engine: optional(described('It beats --engine.', word(['embedded', 'box3d']))),
  hertz: optional(amount(FREQUENCY, 10, 1000)),
  threads: optional(count(1, 64)),
  origin: optional(point),
  ...TUNING,
});

export type WorldSettings = Read<typeof WORLD_SETTINGS>;

export function tuneWorld(world: RigidBodyWorld, given: Read<typeof CHANGES>): void {
  const { constraintTuning: joints, speedLimits: limits, sleepingThresholds: thresholds } = given;
  if (given.gravity) world.setGravity(given.gravity);
  if (given.substeps) world.setSubstepCount(given.substeps);
  if (joints) world.setConstraintTuning(joints.hertz, joints.dampingRatio);
  if (limits) world.setSpeedLimits(limits.linear, limits.angular);
  if (thresholds) world.setSleepingThresholds(thresholds.linear, thresholds.angular);
  if (given.restitutionThreshold !== undefined) world.setRestitutionThreshold(given.restitutionThreshold);
  if (given.hitSpeed !== undefined) world.setHitSpeed(given.hitSpeed);
  if (given.sleeping !== undefined) world.setSleepingEnabled(given.sleeping);
  if (given.continuousCollision !== undefined) world.setContinuousCollisionEnabled(given.continuousCollision);
  if (given.collisions !== undefined) world.setCollisionsEnabled(given.collisions);
  if (given.selfCollisions !== undefined) world.setSelfCollisionsEnabled(given.selfCollisions);
  if (given.historyLength !== undefined) world.setHistoryLength(given.historyLength);
  for (const { between, collide } of given.layers ?? []) world.setLayersCollide(between[0], between[1], collide);
}

class Saves {
  readonly #byName = new Map<string, { bytes: Uint8Array; hash: string }>();

  constructor(private readonly simulation: Simulation) {}

  save(name: string): void {
    const { world } = this.simulation;
    this.#byName.set(name, { bytes: world.snapshot(), hash: world.stateHash() });
  }

  get(name: string): { bytes: Uint8Array; hash: string } {
    const saved = this.#byName.get(name);
    if (saved === undefined) throw new Unavailable(`nothing has been saved as ${quote(name)}`);
    return saved;
  }

  restore(name: string): void {
    this.simulation.world.restore(this.get(name).bytes);
    this.simulation.shared(EventLog).recount();
  }
}

/** The gap of a joint that slides is its travel, which is no fault. */
const isPinned = ({ definition }: PhysicsJoint): boolean => ['ball', 'revolute', 'weld'].includes(definition.type);

export function widestGap(joints: readonly PhysicsJoint[]): number {
  return greatest(joints.filter(isPinned).map((joint) => joint.gap()));
}

/** With no joint it would pass any bound. One that has gone, as a settled ragdoll's have, was measured while it lasted. */
function gapOfWorld(simulation: Simulation): Quantity {
  const { world, things } = simulation;
  // A ragdoll's joints come only when it goes limp.
  const isJointed = ({ kind, subject }: Thing): boolean =>
    kind !== WORLD && 'jointGap' in kind.members(subject, simulation);
  const joints = (): PhysicsJoint[] => [...world.joints(), ...world.physicsJoints()];
  let hasHadJoint = joints().some(isPinned);
  return numberOf(LENGTH, () => {
    hasHadJoint ||= joints().some(isPinned) || [...things.values()].some(isJointed);
    if (!hasHadJoint) throw new Unavailable('the world has no ball, revolute or weld joint');
    return widestGap(joints());
  });
}

export const WORLD: Kind<RigidBodyWorld> = {
  noun: 'world',
  members: (world, simulation) => ({
    time: numberOf(TIME, () => simulation.tick / simulation.hertz()),
    bodyCount: numberOf(PLAIN, () => world.bodyCount()),
    speed: numberOf(SPEED, () => greatest(world.bodies().map((body) => body.linearVelocity().length()))),
    resting: resting(() => world.bodies().every(isSlow), simulation),
    sleeping: flagOf(() => world.sleeping()),
    ...energyMembers(() => world.bodies(), simulation),
    penetration: numberOf(LENGTH, () => deepestPenetration(world.bodies(), world)),
    jointGap: gapOfWorld(simulation),
    matches: (name) => flagOf(() => simulation.shared(Saves).get(name).hash === world.stateHash()),
  }),
  actions: {
    set: action(CHANGES, tuneWorld),
    save: action(text, (_, name, simulation) => simulation.shared(Saves).save(name)),
    restore: action(text, (_, name, simulation) => simulation.shared(Saves).restore(name)),
  },
};
