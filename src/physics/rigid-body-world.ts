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
import type { FrameLike } from '../base/frame';
import { readDirection, Vec3, type Vec3Like } from '../base/vec3';
import { isAwake, push, setAwake, setGravityScale } from './body-control';
import { checkTag, readShapes } from './body-definition';
import { type AnyShape, BodyShape, type ConvexShape } from './body-shape';
import { Layer } from './collision-filter';
import { type DragSettings, readDragSettings } from './drag-settings';
import { type Drag, type Grip, listDrags, mainDrag, startDrag, tuneDrags } from './drags';
import type { CollisionEnvironment } from './environment/environment';
import type { StaticEnvironmentMesh } from './environment/static-environment-mesh';
import type { ContactEvent, JointBreakEvent, SensorEvent } from './events';
import { GenericRigidBody } from './generic-rigid-body';
import { BallJoint } from './joints/ball-joint';
import { isDrag } from './joints/definition';
import { areExcluded, makeExclusion } from './joints/exclusion';
import { PhysicsJoint } from './joints/physics-joint';
import { checkDriver, KinematicDriver } from './kinematic-driver';
import { MAX_COORDINATE, MAX_MESH_TRIANGLES } from './limits';
import { NativeWorld } from './native-world';
import { Origin } from './origin';
import { castRay, castRays, castShape, overlapShape, type RayHit } from './queries/casts';
import { type BodyContact, listContacts } from './queries/contacts';
import { type DebugOptions, drawLines } from './queries/debug-lines';
import type { QueryOptions } from './queries/options';
import { checkSetting, DEFAULT_SETTINGS, type WorldSettings } from './settings';
import { type PointList, readPoints } from './shapes/arrays';
import { Plane } from './shapes/primitives';
import { ShownBodies, TRANSFORM_SIZE } from './shown-bodies';
import {
  originOfSnapshot,
  type RestoreOptions,
  type RestoreResult,
  type SnapshotOptions,
  Snapshots,
} from './snapshot/snapshots';
import { type BodyOrCollider, boxBetween, makeCollider, StaticCollider } from './static-collider';
import { Stepper } from './stepper';
import { TunableWorld } from './tunable-world';
import { WorldCore } from './world-core';

export interface WorldOptions extends EngineOptions {
  /** Fixed steps in a second; by default 120. */
  readonly hertz?: number;
  readonly substepCount?: number;
  /** How many threads share a step; by default 1. Results do not depend on it. */
  readonly threads?: number;
  /** Whether to report begin, end and hit events; by default not. */
  readonly contactEvents?: boolean;
  /** How many past ticks to keep for queries; by default none. */
  readonly historyLength?: number;
  /**
   * The world reaches 100 km from this point, and is most precise near it; by default zero. Vectors are in world space
   * whatever it is, but the points in a Float32Array are measured from it.
   */
  readonly origin?: Vec3Like;
}

const TERRAIN_FRICTION = 0.8;
const MAX_TICKS_AT_ONCE = 1e6;

/** Rigid bodies and joints, simulated in fixed steps. Vectors are in world space, in metres, kilograms and seconds. */
export class RigidBodyWorld extends TunableWorld {
  static readonly DEFAULT_SUBSTEP_COUNT = DEFAULT_SETTINGS.substepCount;
  static readonly TERRAIN_GROUP = Layer.STATIC;
  static readonly KinematicDriver = KinematicDriver;

  /** @internal */
  readonly core: WorldCore;
  readonly #shown: ShownBodies;
  readonly #stepper: Stepper;
  readonly #alone: readonly Stepper[];
  #snapshots: Snapshots | undefined;

  /** Throws when physics is unavailable; `create` returns null instead. */
  constructor(
    bodies: readonly GenericRigidBody[] = [],
    joints: readonly PhysicsJoint[] = [],
    substepCount: number = RigidBodyWorld.DEFAULT_SUBSTEP_COUNT,
    options: Omit<WorldOptions, 'substepCount'> = {},
  ) {
    super();
    const items = [...checkList(bodies, 'bodies'), ...checkList(joints, 'joints')];
    const settings = readOptions(substepCount, checkObject(options, 'options'));
    const { origin = Vec3.ZERO } = options;
    this.core = new WorldCore(this, new NativeWorld(chooseEngine(options), settings, Origin.at(origin)));
    this.#shown = new ShownBodies(this.core);
    this.#stepper = new Stepper(this.core);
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

  // Stepping

  /** Runs the whole fixed steps that are due. A delta that is not positive and finite does nothing. */
  step(deltaSeconds: number, driver = KinematicDriver.none()): void {
    Stepper.stepAll(this.#alone, checkDelta(deltaSeconds), checkDriver(driver));
  }

  /** Runs just that many fixed steps, as a replay needs. The frame clock and its cap play no part. */
  stepTicks(count = 1, driver = KinematicDriver.none()): void {
    Stepper.stepAll(this.#alone, 0, checkDriver(driver), checkInteger(count, 'count', 0, MAX_TICKS_AT_ONCE));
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
    return this.#idle().native.tick;
  }

  lastFixedStepCount(): number {
    this.#idle();
    return this.#stepper.lastStepCount;
  }

  /** The seconds lost so far to the cap on fixed steps per update. */
  droppedSimulationTime(): number {
    return this.#idle().clock.droppedSeconds;
  }

  /** How far the clock has run into the next fixed step, from 0 to 1. */
  interpolationAlpha(): number {
    return this.#idle().clock.remainder;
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
    return [...this.#shown.list()];
  }

  bodyCount(): number {
    return this.#shown.count();
  }

  colliders(): StaticCollider[] {
    return this.#idle()
      .contents.bodies.list()
      .flatMap((body) => body.collider ?? []);
  }

  /** The ball joints. */
  joints(): BallJoint[] {
    return this.#idle()
      .contents.joints.list()
      .filter((joint) => joint instanceof BallJoint);
  }

  /** The joints of every other kind. */
  physicsJoints(): PhysicsJoint[] {
    return this.#idle().contents.joints.list().filter(isOtherJoint);
  }

  bodyById(id: number): GenericRigidBody | null {
    const body = this.#idle().contents.bodies.byId(checkNumber(id, 'id'));
    return body?.definition.role === 'body' ? body : null;
  }

  colliderById(id: number): StaticCollider | null {
    return this.#idle().contents.bodies.byId(checkNumber(id, 'id'))?.collider ?? null;
  }

  /** Joints are numbered apart from bodies. */
  jointById(id: number): PhysicsJoint | null {
    const joint = this.#idle().contents.joints.byId(checkNumber(id, 'id'));
    return joint !== undefined && (joint instanceof BallJoint || isOtherJoint(joint)) ? joint : null;
  }

  /** Looks through every body. */
  bodiesByTag(tag: number): GenericRigidBody[] {
    checkTag(tag);
    return this.#shown.list().filter((body) => body.tag() === tag);
  }

  /** Keeps two bodies from colliding until one of them is removed. Doing so again changes nothing. */
  excludePair(bodyA: GenericRigidBody, bodyB: GenericRigidBody): void {
    const exclusion = makeExclusion(bodyA, bodyB);
    if (this.#open().contents.linkOf(bodyA) === null || !areExcluded(bodyA, bodyB)) this.add(exclusion);
  }

  // Terrain

  /** Solid where normal · point <= offset, the normal taken at unit length. */
  addPlaneCollider(normal: Vec3Like, offset: number, friction?: number, restitution?: number): StaticCollider {
    return this.#addPlane(readDirection(normal, 'normal'), offset, 'offset', friction, restitution);
  }

  addGroundPlane(y = 0, friction?: number, restitution?: number): StaticCollider {
    return this.#addPlane(Vec3.Y, y, 'y', friction, restitution);
  }

  addStaticBoxCollider(minimum: Vec3Like, maximum: Vec3Like, friction?: number, restitution?: number): StaticCollider {
    return this.#addCollider([boxBetween(minimum, maximum, this.core.native.origin)], friction, restitution);
  }

  /** Vertices in a Float32Array are measured from `origin()`, and any others are in world space. */
  addMeshCollider(
    vertices: PointList,
    indices: ArrayLike<number>,
    friction?: number,
    restitution?: number,
  ): StaticCollider {
    const local = readPoints(vertices, 'vertices', 3 * MAX_MESH_TRIANGLES, this.core.native.origin);
    return this.#addCollider([new BodyShape.Mesh(local, indices)], friction, restitution);
  }

  /** Any shapes, height fields among them, measured from a position in world space. */
  addStaticCollider(
    shapes: BodyShape | readonly BodyShape[],
    friction?: number,
    restitution?: number,
    position: Vec3Like = Vec3.ZERO,
  ): StaticCollider {
    this.core.native.origin.readLocal(position, 'position');
    return this.#addCollider(
      readShapes(Array.isArray(shapes) ? shapes : [shapes], 'static'),
      friction,
      restitution,
      position,
    );
  }

  /** Terrain that changes a cell at a time. */
  addEnvironmentMesh(friction = TERRAIN_FRICTION, restitution = 0): StaticEnvironmentMesh {
    return this.core.environment().addMesh(friction, restitution);
  }

  /** Those that are open, in the order of adding. */
  environmentMeshes(): StaticEnvironmentMesh[] {
    return this.core.environment().meshes();
  }

  /** Null takes it away, and leaves the terrain that it has made. */
  setCollisionEnvironment(environment: CollisionEnvironment | null): void {
    this.core.environment().setSource(environment);
  }

  collisionEnvironment(): CollisionEnvironment | null {
    return this.core.environment().source;
  }

  // Transforms in bulk. Each is seven floats: a position that is measured from `origin()`, then a rotation as x, y, z, w.

  /** Writes that of each of `bodies()`, from `offset` on. */
  readTransforms(out: Float32Array = new Float32Array(this.bodyCount() * TRANSFORM_SIZE), offset = 0): Float32Array {
    return this.#shown.readTransforms(out, offset);
  }

  /** Writes the id of each of `bodies()`. */
  readIds(out: Float64Array = new Float64Array(this.bodyCount())): Float64Array {
    return this.#shown.readIds(out);
  }

  /**
   * Writes those of the bodies that were added, stepped, teleported or restored since the last call, with their ids,
   * and returns how many. Both arrays need room for every body.
   */
  readMovedTransforms(transforms: Float32Array, ids: Float64Array): number {
    return this.#shown.readMoved(transforms, ids);
  }

  // Body control. Each returns false if the body is not a dynamic body of this world, or a number is not finite.

  /** Acts at the centre of mass unless a point is given. */
  applyImpulse(body: GenericRigidBody, impulse: Vec3Like, worldPoint?: Vec3Like): boolean {
    return push(this.core, 'applyImpulse', body, impulse, worldPoint);
  }

  applyAngularImpulse(body: GenericRigidBody, angularImpulse: Vec3Like): boolean {
    return push(this.core, 'applyAngularImpulse', body, angularImpulse);
  }

  /** Lasts for the next fixed step. */
  applyForce(body: GenericRigidBody, force: Vec3Like, worldPoint?: Vec3Like): boolean {
    return push(this.core, 'applyForce', body, force, worldPoint);
  }

  /** Lasts for the next fixed step. */
  applyTorque(body: GenericRigidBody, torque: Vec3Like): boolean {
    return push(this.core, 'applyTorque', body, torque);
  }

  setGravityScale(body: GenericRigidBody, scale: number): boolean {
    return setGravityScale(this.core, body, scale);
  }

  gravityScale(body: GenericRigidBody): number {
    return checkInstance(body, 'body', GenericRigidBody).gravityScale();
  }

  /** Bodies that touch or are jointed sleep and wake together. */
  setAwake(body: GenericRigidBody, awake: boolean): boolean {
    return setAwake(this.core, body, awake);
  }

  awake(body: GenericRigidBody): boolean {
    return isAwake(this.core, body);
  }

  wake(): void {
    this.core.native.open();
    for (const body of this.#shown.list()) this.setAwake(body, true);
  }

  /** Whether every dynamic body is asleep, and none is being dragged. */
  sleeping(): boolean {
    return this.core.native.open().awakeDynamicCount() === 0 && this.core.contents.drags.size === 0;
  }

  // Queries. They see bodies where they are at this moment.

  /** The nearest hit. A ray passes out of a solid that it starts in, and hits both sides of a triangle. */
  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number, options?: QueryOptions): RayHit | null {
    return castRay(this.core, origin, direction, maximumDistance, options);
  }

  /**
   * Casts many rays, and returns how many hit. A ray is seven floats: origin, direction and greatest distance. So is
   * a hit: distance, point and normal. A miss has a distance of -1 and an id of 0. Points are measured from `origin()`.
   */
  raycastBatch(
    rays: Float32Array,
    hits: Float32Array,
    ids: Float64Array | null = null,
    options?: QueryOptions,
  ): number {
    return castRays(this.core, rays, hits, ids, options);
  }

  /** The distance is how far the centre travels. A cast that starts in an overlap hits at distance 0. */
  sphereCast(
    origin: Vec3Like,
    radius: number,
    direction: Vec3Like,
    maximumDistance: number,
    options?: QueryOptions,
  ): RayHit | null {
    return this.shapeCast(
      new BodyShape.Sphere(Vec3.ZERO, radius),
      { position: origin },
      direction,
      maximumDistance,
      options,
    );
  }

  shapeCast(
    shape: ConvexShape,
    start: FrameLike,
    direction: Vec3Like,
    maximumDistance: number,
    options?: QueryOptions,
  ): RayHit | null {
    return castShape(this.core, shape, start, direction, maximumDistance, options);
  }

  overlapSphere(center: Vec3Like, radius: number, options?: QueryOptions): BodyOrCollider[] {
    return this.overlapShape(new BodyShape.Sphere(Vec3.ZERO, radius), { position: center }, options);
  }

  overlapShape(shape: ConvexShape, place: FrameLike, options?: QueryOptions): BodyOrCollider[] {
    return overlapShape(this.core, shape, place, options);
  }

  /** How many ticks back a query can look now. */
  historyDepth(): number {
    return this.core.native.open().historyDepth();
  }

  /**
   * Nine floats for each line: its two ends, measured from `origin()`, then red, green and blue. It is a view of `out`
   * if they fit there.
   */
  debugLines(options: DebugOptions = {}, out: Float32Array = new Float32Array(0)): Float32Array {
    return drawLines(this.core, options, out);
  }

  // Contacts of the last fixed step, and events of all the fixed steps of the last call

  /** None for a body that is not in this world. */
  contacts(body: GenericRigidBody): BodyContact[] {
    return listContacts(this.core, body);
  }

  /** The pairs of touching bodies of which neither is static. */
  selfContactCount(): number {
    return this.core.native.open().movingPairCount();
  }

  /** The bodies that touch something static. */
  staticContactBodyCount(): number {
    return this.core.native.open().bodiesOnStaticsCount();
  }

  /** Throws unless contact events are on. */
  contactEvents(): readonly ContactEvent[] {
    return this.#open().events.contacts();
  }

  sensorEvents(): readonly SensorEvent[] {
    return this.#open().events.sensors();
  }

  jointBreakEvents(): readonly JointBreakEvent[] {
    return this.#open().events.breaks();
  }

  // Dragging

  dragSettings(): DragSettings {
    return this.#idle().native.settings.drag;
  }

  /** Drags under way change too. */
  setDragSettings(settings: Partial<DragSettings>): void {
    tuneDrags(this.core, readDragSettings(settings));
  }

  /** Returns false if one that this began is under way, or if the body is not a dynamic body of this world. */
  beginDrag(...grip: Grip): boolean {
    return startDrag(this.core, 'mainDrag', grip) !== null;
  }

  /** Moves the target there over that time. Returns false if there is no drag, or a number is not finite. */
  updateDragTarget(target: Vec3Like, frameSeconds: number): boolean {
    return mainDrag(this.core)?.updateTarget(target, frameSeconds) ?? false;
  }

  /** The body keeps its velocity. Returns false if there is no drag. */
  endDrag(): boolean {
    return mainDrag(this.core)?.end() ?? false;
  }

  /** Whether the drag that `beginDrag` began is under way. */
  dragging(): boolean {
    return mainDrag(this.core) !== null;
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
    return this.#saver().take(options);
  }

  /**
   * Makes this world what the snapshot's was. Bodies and joints keep their ids, and their objects where those are
   * still alive. Bytes that are not a sound snapshot are refused, and change nothing.
   */
  restore(bytes: Uint8Array, options: RestoreOptions = {}): RestoreResult {
    if (this.#stepper.isStepping)
      throw new TumbleboneError('INVALID_STATE', 'A world cannot be restored while it is stepping');
    return this.#saver().restore(bytes, options);
  }

  /** The origin that a world needs if it is to restore the snapshot. */
  static snapshotOrigin(bytes: Uint8Array): Vec3 {
    return originOfSnapshot(bytes).point.scale(1);
  }

  /** Sixteen hexadecimal digits that cover the settings, the definitions and the state, but not the frame clock. */
  stateHash(): string {
    return this.#saver().hash();
  }

  #saver(): Snapshots {
    this.#snapshots ??= new Snapshots(this.#open(), rehearseRestore);
    return this.#snapshots;
  }

  #idle(): WorldCore {
    this.core.native.checkNotBusy();
    return this.core;
  }

  #open(): WorldCore {
    this.core.native.open();
    return this.core;
  }

  #addPlane(normal: Vec3, offset: number, name: string, friction?: number, restitution?: number): StaticCollider {
    // Adding zero keeps the sign of an offset of zero.
    const atOrigin = normal.dot(this.origin()) + 0;
    checkNumber(offset, name, atOrigin - MAX_COORDINATE, atOrigin + MAX_COORDINATE);
    return this.#addCollider([new Plane(normal, offset - atOrigin)], friction, restitution);
  }

  #addCollider(
    shapes: readonly AnyShape[],
    friction = TERRAIN_FRICTION,
    restitution = 0,
    position: Vec3Like = this.origin(),
  ): StaticCollider {
    const collider = makeCollider(shapes, position, friction, restitution);
    this.add(collider);
    return collider;
  }
}

function readOptions(
  substepCount: number,
  { hertz = DEFAULT_SETTINGS.hertz, threads = 1, contactEvents = false, historyLength = 0 }: WorldOptions,
): WorldSettings {
  return {
    ...DEFAULT_SETTINGS,
    hertz: checkSetting('hertz', hertz),
    substepCount: checkSetting('substepCount', substepCount),
    threadCount: checkSetting('threadCount', threads, 'threads'),
    historyLength: checkSetting('historyLength', historyLength),
    enableContactEvents: checkBoolean(contactEvents, 'contactEvents'),
  };
}

/** Drags and excluded pairs are joints too, but not to callers. */
function isOtherJoint({ definition }: PhysicsJoint): boolean {
  return definition.type !== 'ball' && definition.type !== 'exclusion' && !isDrag(definition);
}

function rehearseRestore(bytes: Uint8Array, shapes: readonly BodyShape[]): void {
  const scratch = new RigidBodyWorld([], [], undefined, { engine: 'embedded', origin: originOfSnapshot(bytes).point });
  try {
    scratch.restore(bytes, { shapes });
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
