import { isFloat32Array } from 'node:util/types';
import { chooseEngine, type EngineOptions } from '../../binding/choose-engine';
import { NativeBox3D } from '../../binding/native-box3d';
import {
  checkBoolean,
  checkInstance,
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  invalidArgument,
} from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { isWithin, readAnyVec3, readVec3, Vec3, type Vec3Like } from '../base/vec3';
import { TERRAIN_GROUP } from './collision-filter';
import { DEFAULT_SETTINGS, type WorldSettings } from './definitions';
import { GenericRigidBody } from './generic-rigid-body';
import { BallJoint, checkJointBodies, PairExclusion, PhysicsJoint } from './joints';
import { KinematicDriver } from './kinematic-driver';
import { MAX_COEFFICIENT, MAX_COORDINATE, MAX_PUSH, MAX_SPEED, MIN_SIZE } from './limits';
import { type BodyLink, NativeWorld } from './native-world';
import { pushRecord } from './records';
import { StaticCollider } from './static-collider';
import { type StepParticipant, Stepper } from './stepper';
import { WorldContents } from './world-contents';

export interface WorldOptions extends EngineOptions {
  readonly substepCount?: number;
}

type Push = 'applyImpulse' | 'applyAngularImpulse' | 'applyForce' | 'applyTorque';

/** Rigid bodies and joints, simulated in fixed steps. Vectors are in world space, in metres, kilograms and seconds. */
export class RigidBodyWorld {
  static readonly DEFAULT_SUBSTEP_COUNT = DEFAULT_SETTINGS.substepCount;
  static readonly TERRAIN_GROUP = TERRAIN_GROUP;
  static readonly KinematicDriver = KinematicDriver;

  readonly #engine: string;
  readonly #native: NativeWorld;
  readonly #contents: WorldContents;
  readonly #stepper: Stepper;
  readonly #alone: readonly Stepper[];
  #solverIterations = 1;

  /** Throws when physics is unavailable; `create` returns null instead. */
  constructor(
    bodies: readonly GenericRigidBody[] = [],
    joints: readonly PhysicsJoint[] = [],
    substepCount: number = RigidBodyWorld.DEFAULT_SUBSTEP_COUNT,
    options: EngineOptions = {},
  ) {
    const items = [...checkList(bodies, 'bodies'), ...checkList(joints, 'joints')];
    checkInteger(substepCount, 'substepCount', 1, 50);
    const choice = chooseEngine(checkObject(options, 'options'));
    this.#engine = choice.engine.name;
    this.#native = new NativeWorld(choice, { ...DEFAULT_SETTINGS, substepCount });
    this.#contents = new WorldContents(this.#native);
    this.#stepper = new Stepper(this, this.#native, this.#contents);
    this.#alone = [this.#stepper];
    try {
      for (const item of items) this.add(item);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  static create(options: WorldOptions = {}): RigidBodyWorld | null {
    if (!NativeBox3D.available()) return null;
    return new RigidBodyWorld([], [], checkObject(options, 'options').substepCount, options);
  }

  /**
   * Steps many worlds together, to the same bits as stepping each alone. On the embedded engine, neighbours in the
   * list that have the same settings share SIMD lanes, which makes small worlds several times faster.
   */
  static stepAll(worlds: readonly RigidBodyWorld[], deltaSeconds: number, driver = KinematicDriver.none()): void {
    const steppers = Array.from(checkList(worlds, 'worlds'), (world) => {
      checkInstance(world, 'each of worlds', RigidBodyWorld).#checkOpen();
      return world.#stepper;
    });
    Stepper.stepAll(steppers, checkDelta(deltaSeconds), checkObject(driver, 'driver'));
  }

  /** Runs the whole fixed steps that are due. A delta that is not positive and finite does nothing. */
  step(deltaSeconds: number, driver = KinematicDriver.none()): void {
    this.#checkOpen();
    Stepper.stepAll(this.#alone, checkDelta(deltaSeconds), checkObject(driver, 'driver'));
  }

  lastFixedStepCount(): number {
    return this.#stepper.lastStepCount;
  }

  /** The seconds lost so far to the cap on fixed steps per update. */
  droppedSimulationTime(): number {
    return this.#stepper.clock.droppedSeconds;
  }

  /** How far the clock has run into the next fixed step, from 0 to 1. */
  interpolationAlpha(): number {
    return this.#stepper.clock.remainder;
  }

  /** Frees the native world. Closing twice is harmless, and a world that is dropped is freed by the collector. */
  close(): void {
    this.#contents.clear();
    this.#native.addon.close();
    this.#stepper.isClosed = true;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.#stepper.isClosed;
  }

  /** 'embedded' or 'box3d'. */
  engine(): string {
    return this.#engine;
  }

  // Contents

  /** Returns false if it is already here. A joint's bodies must be added first. */
  add(item: GenericRigidBody | PhysicsJoint): boolean {
    this.#checkOpen();
    if (item instanceof GenericRigidBody) return this.#contents.addBody(item);
    if (item instanceof PhysicsJoint) return this.#contents.addJoint(item);
    throw invalidArgument('item', 'a body or a joint', item);
  }

  /** Returns false if it is not here. A body takes its joints with it. */
  remove(item: GenericRigidBody | PhysicsJoint | StaticCollider): boolean {
    this.#checkOpen();
    if (item instanceof GenericRigidBody) return this.#contents.removeBody(item);
    if (item instanceof PhysicsJoint) return this.#contents.removeJoint(item);
    if (item instanceof StaticCollider) return this.#contents.removeCollider(item);
    throw invalidArgument('item', 'a body, a joint or a static collider', item);
  }

  bodies(): GenericRigidBody[] {
    return [...this.#contents.bodies.keys()];
  }

  /** The ball joints. */
  joints(): BallJoint[] {
    return [...this.#contents.joints.keys()].filter((joint) => joint instanceof BallJoint);
  }

  /** The joints of every other kind. */
  physicsJoints(): PhysicsJoint[] {
    return [...this.#contents.joints.keys()].filter(
      (joint) => !(joint instanceof BallJoint || joint instanceof PairExclusion),
    );
  }

  /** Keeps two bodies from colliding until one of them is removed. */
  excludePair(bodyA: GenericRigidBody, bodyB: GenericRigidBody): void {
    checkJointBodies(bodyA, bodyB);
    this.add(new PairExclusion(bodyA, bodyB));
  }

  /** Solid where normal · point <= offset, the normal taken at unit length. */
  addPlaneCollider(normal: Vec3Like, offset: number, friction = 0.8, restitution = 0): StaticCollider {
    return this.#addCollider(StaticCollider.plane(normal, offset, friction, restitution));
  }

  addGroundPlane(y = 0, friction = 0.8, restitution = 0): StaticCollider {
    return this.addPlaneCollider(Vec3.Y, checkNumber(y, 'y', -MAX_COORDINATE, MAX_COORDINATE), friction, restitution);
  }

  addStaticBoxCollider(minimum: Vec3Like, maximum: Vec3Like, friction = 0.8, restitution = 0): StaticCollider {
    return this.#addCollider(StaticCollider.box(minimum, maximum, friction, restitution));
  }

  /** Writes seven floats for each of `bodies()`, from `offset` on: its position, then its rotation as x, y, z, w. */
  readTransforms(out: Float32Array = new Float32Array(this.#contents.transformsLength()), offset = 0): Float32Array {
    this.#checkOpen();
    const end = checkInteger(offset, 'offset', 0, 2 ** 32) + this.#contents.transformsLength();
    if (!isFloat32Array(out) || out.length < end)
      throw invalidArgument('out', `a Float32Array of at least ${end}`, out);
    this.#contents.copyTransforms(out, offset);
    return out;
  }

  // Body control. Each of these returns false if the body is not a dynamic body of this world, or a number is not finite.

  /** Acts at the centre of mass unless a point is given. */
  applyImpulse(body: GenericRigidBody, impulse: Vec3Like, worldPoint?: Vec3Like): boolean {
    return this.#push('applyImpulse', body, 'impulse', impulse, worldPoint);
  }

  applyAngularImpulse(body: GenericRigidBody, angularImpulse: Vec3Like): boolean {
    return this.#push('applyAngularImpulse', body, 'angularImpulse', angularImpulse);
  }

  /** Lasts for the next fixed step. */
  applyForce(body: GenericRigidBody, force: Vec3Like, worldPoint?: Vec3Like): boolean {
    return this.#push('applyForce', body, 'force', force, worldPoint);
  }

  /** Lasts for the next fixed step. */
  applyTorque(body: GenericRigidBody, torque: Vec3Like): boolean {
    return this.#push('applyTorque', body, 'torque', torque);
  }

  setGravityScale(body: GenericRigidBody, scale: number): boolean {
    if (this.#dynamicLink(body) === null || (typeof scale === 'number' && !Number.isFinite(scale))) return false;
    body.changeProperties({ gravityScale: checkNumber(scale, 'scale', -MAX_COEFFICIENT, MAX_COEFFICIENT) });
    return true;
  }

  gravityScale(body: GenericRigidBody): number {
    return checkInstance(body, 'body', GenericRigidBody).definition.properties.gravityScale;
  }

  /** Bodies that touch or are jointed sleep and wake together. */
  setAwake(body: GenericRigidBody, awake: boolean): boolean {
    const link = this.#dynamicLink(body);
    if (link !== null) this.#native.addon.setAwake(link.id, checkBoolean(awake, 'awake'));
    return link !== null;
  }

  awake(body: GenericRigidBody): boolean {
    const link = this.#dynamicLink(body);
    return link !== null && this.#native.addon.isAwake(link.id);
  }

  wake(): void {
    this.#checkOpen();
    for (const body of this.#contents.bodies.keys()) this.setAwake(body, true);
  }

  /** Whether every dynamic body is asleep. */
  sleeping(): boolean {
    this.#checkOpen();
    return this.#native.addon.awakeDynamicCount() === 0;
  }

  // Tuning

  gravity(out = new Vec3()): Vec3 {
    return out.set(...this.#native.settings.gravity.toArray());
  }

  /** Wakes every body, so that all feel the change. */
  setGravity(gravity: Vec3Like): void {
    this.#configure({ gravity: readVec3(gravity, 'gravity', MAX_SPEED) });
    this.wake();
  }

  simulationHertz(): number {
    return this.#native.settings.hertz;
  }

  /** Also forgets the part of a step that has built up. */
  setSimulationHertz(hertz: number): void {
    this.#configure({ hertz: checkNumber(hertz, 'hertz', 10, 1000) });
    this.#stepper.clock.remainder = 0;
  }

  substepCount(): number {
    return this.#native.settings.substepCount;
  }

  setSubstepCount(count: number): void {
    this.#configure({ substepCount: checkInteger(count, 'count', 1, 50) });
  }

  setMaxFixedStepsPerUpdate(count: number): void {
    this.#checkOpen();
    this.#stepper.clock.maxStepsPerUpdate = checkInteger(count, 'count', 1, 1000);
  }

  solverIterations(): number {
    return this.#solverIterations;
  }

  /** Only stored, as in Kasuga: both engines take substeps instead of iterations. */
  setSolverIterations(count: number): void {
    this.#checkOpen();
    this.#solverIterations = checkInteger(count, 'count', 1, 128);
  }

  /** The stiffness of joints. Both engines cap it at a quarter of the substep rate. */
  setConstraintTuning(hertz: number, dampingRatio: number): void {
    this.#configure({
      jointHertz: checkNumber(hertz, 'hertz', 0, MAX_COEFFICIENT),
      jointDampingRatio: checkNumber(dampingRatio, 'dampingRatio', 0, MAX_COEFFICIENT),
    });
  }

  /** The angular limit needs the angularSpeedLimit capability. On both engines no body turns past 45° in a step. */
  setSpeedLimits(linear: number, angular: number): void {
    this.#configure({
      maxLinearSpeed: checkNumber(linear, 'linear', MIN_SIZE, MAX_SPEED),
      maxAngularSpeed: checkNumber(angular, 'angular', MIN_SIZE, MAX_SPEED),
    });
  }

  /** Impacts slower than this do not bounce. */
  setRestitutionThreshold(speed: number): void {
    this.#configure({ restitutionThreshold: checkNumber(speed, 'speed', 0, MAX_SPEED) });
  }

  setSleepingEnabled(enabled: boolean): void {
    this.#configure({ enableSleep: checkBoolean(enabled, 'enabled') });
  }

  /** A body is still below linearSpeed + angularSpeed x its radius, and sleeps after half a second of that. */
  setSleepingThresholds(linearSpeed: number, angularSpeed: number): void {
    this.#configure({
      sleepLinearSpeed: checkNumber(linearSpeed, 'linearSpeed', 0, MAX_SPEED),
      sleepAngularSpeed: checkNumber(angularSpeed, 'angularSpeed', 0, MAX_SPEED),
    });
  }

  setContinuousCollisionEnabled(enabled: boolean): void {
    this.#configure({ enableContinuous: checkBoolean(enabled, 'enabled') });
  }

  setCollisionsEnabled(enabled: boolean): void {
    this.#configure({ enableCollisions: checkBoolean(enabled, 'enabled') });
    this.#contents.resendFilters();
  }

  /** When off, moving bodies pass through each other and meet only what is static. */
  setSelfCollisionsEnabled(enabled: boolean): void {
    this.#configure({ enableSelfCollisions: checkBoolean(enabled, 'enabled') });
    this.#contents.resendFilters();
  }

  /** @internal */
  join(participant: StepParticipant): void {
    this.#stepper.participants.push(participant);
  }

  #checkOpen(): void {
    if (this.closed()) throw new TumbleboneError('WORLD_CLOSED', 'The world is closed');
  }

  #configure(changes: Partial<WorldSettings>): void {
    this.#checkOpen();
    this.#native.configure(changes);
  }

  #addCollider(collider: StaticCollider): StaticCollider {
    this.#checkOpen();
    return this.#contents.addCollider(collider);
  }

  #dynamicLink(body: GenericRigidBody): BodyLink | null {
    this.#checkOpen();
    return checkInstance(body, 'body', GenericRigidBody).type() === 'dynamic' ? this.#contents.linkOf(body) : null;
  }

  #push(method: Push, body: GenericRigidBody, name: string, vector: Vec3Like, worldPoint?: Vec3Like): boolean {
    const amount = readAnyVec3(vector, name);
    const point = worldPoint === undefined ? null : readAnyVec3(worldPoint, 'worldPoint');
    const link = this.#dynamicLink(body);
    if (link === null || !isWithin(amount, Number.MAX_VALUE) || !isWithin(point ?? amount, Number.MAX_VALUE))
      return false;
    const record = pushRecord(readVec3(amount, name, MAX_PUSH), point && readVec3(point, 'worldPoint', MAX_COORDINATE));
    this.#native.addon[method](link.id, record);
    return true;
  }
}

function checkDelta(seconds: number): number {
  if (typeof seconds === 'number') return seconds;
  throw invalidArgument('deltaSeconds', 'a number', seconds);
}
