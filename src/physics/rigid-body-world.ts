import type { InspectOptions } from 'node:util';
import { chooseEngine } from '../../binding/choose-engine';
import { NativeBox3D } from '../../binding/native-box3d';
import { checkInstance, checkInteger, checkList, checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { Vec3 } from '../base/math/vec3';
import { INSPECT, summarize } from '../base/summary';
import { checkTag } from './bodies/body-definition';
import { StaticCollider } from './bodies/static-collider';
import { Layer } from './collision-filter';
import { QueryableWorld } from './facade/queryable-world';
import { GenericRigidBody } from './generic-rigid-body';
import { BallJoint } from './joints/ball-joint';
import { isDrag } from './joints/definition';
import { type Drag, type Grip, listDrags, startDrag } from './joints/drags';
import { PhysicsJoint } from './joints/physics-joint';
import { Origin } from './origin';
import {
  originOfSnapshot,
  type RestoreOptions,
  type RestoreResult,
  type SnapshotOptions,
  Snapshots,
} from './snapshot/snapshots';
import { checkDriver, KinematicDriver } from './world/kinematic-driver';
import { NativeWorld } from './world/native-world';
import type { WorldOptions } from './world/options';
import { checkOptionKeys, isOptions, readWorldSettings } from './world/options';
import { PublicBodies, TRANSFORM_SIZE } from './world/public-bodies';
import { DEFAULT_SETTINGS } from './world/settings';
import { Stepper } from './world/stepper';
import { WorldCore } from './world/world-core';

const MAX_TICKS_AT_ONCE = 1e6;

/** Rigid bodies and joints, simulated in fixed steps. Vectors are in world space, in metres, kilograms and seconds. */
export class RigidBodyWorld extends QueryableWorld {
  static readonly DEFAULT_SUBSTEP_COUNT = DEFAULT_SETTINGS.substepCount;
  static readonly TERRAIN_GROUP = Layer.STATIC;
  static readonly KinematicDriver = KinematicDriver;

  /** @internal */
  readonly core: WorldCore;
  readonly #publicBodies: PublicBodies;
  readonly #stepper: Stepper;
  readonly #batchOfOne: readonly Stepper[];
  #snapshots: Snapshots | undefined;

  /** Throws when physics is unavailable; `create` returns null instead. */
  constructor(options: WorldOptions);
  constructor(
    bodies?: readonly GenericRigidBody[],
    joints?: readonly PhysicsJoint[],
    substepCount?: number,
    options?: Omit<WorldOptions, 'substepCount'>,
  );
  constructor(
    first: WorldOptions | readonly GenericRigidBody[] = [],
    joints: readonly PhysicsJoint[] = [],
    givenSubsteps: number = RigidBodyWorld.DEFAULT_SUBSTEP_COUNT,
    lastOptions: Omit<WorldOptions, 'substepCount'> = {},
  ) {
    super();
    const bodies = isOptions(first) ? [] : first;
    const options = checkOptionKeys(isOptions(first) ? first : lastOptions);
    const { substepCount = givenSubsteps } = isOptions(first) ? first : {};
    const items = [...checkList(bodies, 'bodies'), ...checkList(joints, 'joints')];
    const settings = readWorldSettings(substepCount, options);
    const { origin = Vec3.ZERO } = options;
    this.core = new WorldCore(this, new NativeWorld(chooseEngine(options), settings, Origin.at(origin)));
    this.#publicBodies = new PublicBodies(this.core);
    this.#stepper = new Stepper(this.core);
    this.#batchOfOne = [this.#stepper];
    try {
      for (const item of items) this.add(item);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  static create(options: WorldOptions = {}): RigidBodyWorld | null {
    if (!NativeBox3D.available()) return null;
    return new RigidBodyWorld([], [], checkOptionKeys(options).substepCount, options);
  }

  /** Frees the native world. Closing twice is harmless, and a world that is dropped is freed by the collector. */
  close(): void {
    this.core.native.checkNotBusy();
    this.core.contents.clear();
    this.core.native.close();
    this.#snapshots = undefined;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.core.native.isClosed;
  }

  /** 'embedded' or 'box3d'. */
  engine(): string {
    return this.core.native.engine.name;
  }

  /** It is fixed for the world's life. */
  origin(out = new Vec3()): Vec3 {
    return out.set(...this.core.native.origin.point.toArray());
  }

  /** @internal */
  [INSPECT](_depth: number, options: InspectOptions): string {
    const readFields = (): object =>
      this.closed() ? { closed: true } : { engine: this.engine(), tick: this.tick(), bodyCount: this.bodyCount() };
    return summarize(this, readFields, options);
  }

  // Stepping

  /** Runs the whole fixed steps that are due. A delta that is not positive and finite does nothing. */
  step(deltaSeconds: number, driver = KinematicDriver.none()): void {
    Stepper.stepAll(this.#batchOfOne, checkDelta(deltaSeconds), checkDriver(driver));
  }

  /** Runs just that many fixed steps, as a replay needs. The frame clock and its cap play no part. */
  stepTicks(count = 1, driver = KinematicDriver.none()): void {
    Stepper.stepAll(this.#batchOfOne, 0, checkDriver(driver), checkInteger(count, 'count', 0, MAX_TICKS_AT_ONCE));
  }

  /** The same as `step`, off the main thread. Until it settles, only the driver may use the world and what is in it. */
  stepAsync(deltaSeconds: number, driver = KinematicDriver.none()): Promise<void> {
    return RigidBodyWorld.stepAllAsync([this], deltaSeconds, driver);
  }

  /**
   * Steps many worlds together, to the same bits as stepping each alone. On the embedded engine, neighbours in the
   * list that have the same settings share SIMD lanes, which makes small worlds several times faster.
   */
  static stepAll(worlds: readonly RigidBodyWorld[], deltaSeconds: number, driver = KinematicDriver.none()): void {
    Stepper.stepAll(RigidBodyWorld.#steppersOf(worlds), checkDelta(deltaSeconds), checkDriver(driver));
  }

  static async stepAllAsync(
    worlds: readonly RigidBodyWorld[],
    deltaSeconds: number,
    driver = KinematicDriver.none(),
  ): Promise<void> {
    await Stepper.stepAllAsync(RigidBodyWorld.#steppersOf(worlds), checkDelta(deltaSeconds), checkDriver(driver));
  }

  static #steppersOf(worlds: readonly RigidBodyWorld[]): Stepper[] {
    return Array.from(
      checkList(worlds, 'worlds'),
      (world) => checkInstance(world, 'each of worlds', RigidBodyWorld).#stepper,
    );
  }

  /** The number of fixed steps taken. */
  tick(): number {
    return this.core.idle().native.tick;
  }

  // Contents

  /** Returns false if it is already here. A joint's bodies must be added first. */
  add(item: GenericRigidBody | PhysicsJoint | StaticCollider): boolean {
    if (item instanceof PhysicsJoint) return this.core.contents.addJoint(item);
    return this.core.contents.addBody(bodyOf(item));
  }

  /** Returns false if it is not here. A body takes its joints with it. */
  remove(item: GenericRigidBody | PhysicsJoint | StaticCollider): boolean {
    if (item instanceof PhysicsJoint) return this.core.contents.removeJoint(item);
    return this.core.contents.removeBody(bodyOf(item));
  }

  /** In the order of adding, as are the other lists. */
  bodies(): GenericRigidBody[] {
    return [...this.#publicBodies.list()];
  }

  bodyCount(): number {
    return this.#publicBodies.count();
  }

  colliders(): StaticCollider[] {
    const { bodies } = this.core.idle().contents;
    return bodies.list().flatMap((body) => body.collider ?? []);
  }

  /** The ball joints. */
  joints(): BallJoint[] {
    const { joints } = this.core.idle().contents;
    return joints.list().filter((joint) => joint instanceof BallJoint);
  }

  /** The joints of every other kind. */
  physicsJoints(): PhysicsJoint[] {
    return this.core.idle().contents.joints.list().filter(isOtherJoint);
  }

  bodyById(id: number): GenericRigidBody | null {
    const body = this.core.idle().contents.bodies.byId(checkNumber(id, 'id'));
    return body?.definition.role === 'body' ? body : null;
  }

  colliderById(id: number): StaticCollider | null {
    return this.core.idle().contents.bodies.byId(checkNumber(id, 'id'))?.collider ?? null;
  }

  /** Joints are numbered apart from bodies. */
  jointById(id: number): PhysicsJoint | null {
    const joint = this.core.idle().contents.joints.byId(checkNumber(id, 'id'));
    return joint !== undefined && (joint instanceof BallJoint || isOtherJoint(joint)) ? joint : null;
  }

  /** Looks through every body. */
  bodiesByTag(tag: number): GenericRigidBody[] {
    checkTag(tag);
    return this.#publicBodies.list().filter((body) => body.tag() === tag);
  }

  // Transforms in bulk. Each is seven floats: a position that is measured from `origin()`, then a rotation as x, y, z, w.

  /** Writes that of each of `bodies()`, from `offset` on. */
  readTransforms(out: Float32Array = new Float32Array(this.bodyCount() * TRANSFORM_SIZE), offset = 0): Float32Array {
    return this.#publicBodies.readTransforms(out, offset);
  }

  /** Writes the id of each of `bodies()`. */
  readIds(out: Float64Array = new Float64Array(this.bodyCount())): Float64Array {
    return this.#publicBodies.readIds(out);
  }

  /**
   * Writes those of the bodies that were added, stepped, teleported or restored since the last call, with their ids,
   * and returns how many. Both arrays need room for every body.
   */
  readMovedTransforms(transforms: Float32Array, ids: Float64Array): number {
    return this.#publicBodies.readMoved(transforms, ids);
  }

  // Sleep and drags

  wake(): void {
    this.core.native.open();
    for (const body of this.#publicBodies.list()) this.setAwake(body, true);
  }

  /** Whether every dynamic body is asleep, and none is being dragged. */
  sleeping(): boolean {
    return this.core.native.open().awakeDynamicCount() === 0 && this.core.contents.drags.size === 0;
  }

  /** Begins one of any number of drags. Null if the body is not a dynamic body of this world. */
  createDrag(...grip: Grip): Drag | null {
    return startDrag(this.core, 'drag', grip);
  }

  drags(): Drag[] {
    return listDrags(this.core);
  }

  // Snapshots

  /** Everything in the world, in a checked format that later releases will read. */
  snapshot(options: SnapshotOptions = {}): Uint8Array {
    return this.#openSnapshots().take(options);
  }

  /**
   * Makes this world what the snapshot's was. Bodies and joints keep their ids, and their objects where those are
   * still alive. Bytes that are not a valid snapshot are refused, and change nothing.
   */
  restore(bytes: Uint8Array, options: RestoreOptions = {}): RestoreResult {
    if (this.#stepper.isStepping) {
      throw new TumbleboneError('INVALID_STATE', 'A world cannot be restored while it is stepping');
    }
    return this.#openSnapshots().restore(bytes, options);
  }

  /** The origin that a world needs if it is to restore the snapshot. */
  static snapshotOrigin(bytes: Uint8Array): Vec3 {
    return originOfSnapshot(bytes).point.clone();
  }

  /** Sixteen hexadecimal digits that cover the settings, the definitions and the state, but not the frame clock. */
  stateHash(): string {
    return this.#openSnapshots().hash();
  }

  #openSnapshots(): Snapshots {
    this.#snapshots ??= new Snapshots(this.core.opened(), dryRunRestore);
    return this.#snapshots;
  }
}

/** Drags and excluded pairs are joints too, but not to callers. */
function isOtherJoint({ definition }: PhysicsJoint): boolean {
  return definition.type !== 'ball' && definition.type !== 'exclusion' && !isDrag(definition);
}

function dryRunRestore(bytes: Uint8Array, options: RestoreOptions): void {
  const scratch = new RigidBodyWorld({ engine: 'embedded', origin: originOfSnapshot(bytes).point });
  try {
    scratch.restore(bytes, options);
  } finally {
    scratch.close();
  }
}

function bodyOf(item: GenericRigidBody | StaticCollider): GenericRigidBody {
  if (item instanceof GenericRigidBody) return item;
  if (item instanceof StaticCollider) return item.body;
  throw invalidArgument('item', 'a body, a joint or a static collider', item);
}

function checkDelta(seconds: number): number {
  if (typeof seconds === 'number') return seconds;
  throw invalidArgument('deltaSeconds', 'a number', seconds);
}
