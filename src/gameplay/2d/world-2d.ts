import type { EngineOptions } from '../../../binding/choose-engine';
import { NativeBox3D } from '../../../binding/native-box3d';
import { checkInstance, checkNumber, invalidArgument } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import type { Vec3 } from '../../base/math/vec3';
import { type BodyType, checkTag } from '../../physics/bodies/body-definition';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { DistanceJoint } from '../../physics/joints/distance-joint';
import type { JointEnd, PhysicsJoint } from '../../physics/joints/physics-joint';
import { PrismaticJoint } from '../../physics/joints/prismatic-joint';
import { RevoluteJoint } from '../../physics/joints/revolute-joint';
import { WeldJoint } from '../../physics/joints/weld-joint';
import { MAX_ORIGIN, MAX_SPEED } from '../../physics/limits';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { RestoreLimits } from '../../physics/snapshot/restore-limits';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { RestoreResult, SnapshotOptions } from '../../physics/snapshot/snapshots';
import type { ContactEvent, SensorEvent } from '../../physics/world/events';
import { Body2D } from './body-2d';
import { DEFAULT_FILTER } from './categories';
import { type ContactEvent2D, EventList, flatContact, flatSensorEvent, type SensorEvent2D } from './events';
import { Joint2D } from './joint-2d';
import { CLOCKWISE, checkScale, DEFAULT_PIXELS_PER_METER, Pixels } from './pixels';
import { castRay, overlap, type QueryOptions2D, type RayHit2D } from './queries';
import { addRigid } from './rigid-bodies';
import { box, capsule, chain, circle, polygon, type Shape2D } from './shapes';
import { SECTION } from './snapshot-section';
import { type PointList2D, type Vec2, type Vec2Like, vec2, ZERO } from './vec2';
import { checkMaterial, type Material2D, WorldState2D } from './world-state';

export interface WorldOptions2D extends EngineOptions {
  /** By default 32. The engines suit moving things of 0.1 to 10 m. */
  readonly pixelsPerMeter?: number;
  /** Fixed steps in a second; by default 60. */
  readonly hertz?: number;
  readonly substepCount?: number;
  readonly threads?: number;
  /** In pixels. The world reaches 100 km from this point, and is most precise near it; by default zero. */
  readonly origin?: Vec2Like;
}

const OPTIONS = ['pixelsPerMeter', 'hertz', 'substepCount', 'threads', 'origin', 'engine', 'simd'] as const;
/** In m/s² and m/s. */
const GRAVITY = 9.8;
const SPEED_LIMIT = 400;

addSnapshotSection(SECTION);

/** Flat bodies and their joints, in pixels with +y down, and radians clockwise. Shapes are made about their centres. */
export class World2D {
  /** @internal */
  readonly rigid: RigidBodyWorld;
  readonly #state: WorldState2D;
  readonly #contacts = new EventList((event: ContactEvent) => flatContact(this.#state, event));
  readonly #visits = new EventList((event: SensorEvent) => flatSensorEvent(this.#state, event));

  /** Throws when physics is unavailable; `create` returns null instead. */
  constructor(options: WorldOptions2D = {}) {
    const {
      pixelsPerMeter = DEFAULT_PIXELS_PER_METER,
      hertz = 60,
      origin = ZERO,
      ...rest
    } = checkKeys(options, 'options', OPTIONS);
    this.rigid = new RigidBodyWorld([], [], rest.substepCount, {
      ...rest,
      hertz,
      origin: new Pixels(checkScale(pixelsPerMeter)).readVector(origin, 'origin', MAX_ORIGIN),
      contactEvents: true,
    });
    this.rigid.setGravity([0, -GRAVITY, 0]);
    this.rigid.setSpeedLimits(SPEED_LIMIT, MAX_SPEED);
    // Hits are not reported, so none need be made.
    this.rigid.setHitSpeed(MAX_SPEED);
    this.#state = new WorldState2D(this.rigid.core, true, pixelsPerMeter);
    WorldState2D.ofCore.set(this.rigid.core, this.#state);
  }

  static create(options: WorldOptions2D = {}): World2D | null {
    return NativeBox3D.available() ? new World2D(options) : null;
  }

  /** Frees the native world. Closing twice is harmless. */
  close(): void {
    this.rigid.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  closed(): boolean {
    return this.rigid.closed();
  }

  engine(): string {
    return this.rigid.engine();
  }

  // Settings

  pixelsPerMeter(): number {
    return this.#open().pixels.perMeter;
  }

  /** In px/s². */
  gravity(out = vec2()): Vec2 {
    return this.#open().pixels.fromWorld(this.rigid.gravity(), out);
  }

  setGravity(gravity: Vec2Like): void {
    this.rigid.setGravity(this.#open().pixels.readVector(gravity, 'gravity', MAX_SPEED));
  }

  /** What new bodies are made of. */
  defaults(): Material2D {
    return this.#open().defaults;
  }

  setDefaults(changes: Partial<Material2D>): void {
    const before = this.defaults();
    const {
      density = before.density,
      friction = before.friction,
      restitution = before.restitution,
    } = checkKeys(changes, 'changes', ['density', 'friction', 'restitution']);
    this.#state.defaults = checkMaterial({ density, friction, restitution });
  }

  // Stepping

  /** Runs the whole fixed steps that are due. A delta that is not positive and finite does nothing. */
  step(deltaSeconds: number): void {
    this.rigid.step(deltaSeconds);
  }

  /** Runs just that many fixed steps, as a replay needs. */
  stepTicks(count = 1): void {
    this.rigid.stepTicks(count);
  }

  tick(): number {
    return this.rigid.tick();
  }

  /** How far the clock has run into the next fixed step, from 0 to 1. */
  interpolationAlpha(): number {
    return this.rigid.interpolationAlpha();
  }

  // Bodies

  /** With its whole width and height. */
  addBox(center: Vec2Like, width: number, height: number, type: BodyType = 'dynamic'): Body2D {
    return this.#addBody(center, 'center', box(this.#open().pixels, ZERO, width, height, 0), type);
  }

  addCircle(center: Vec2Like, radius: number, type: BodyType = 'dynamic'): Body2D {
    return this.#addBody(center, 'center', circle(this.#open().pixels, ZERO, radius), type);
  }

  /** Upright, with its whole height. */
  addCapsule(center: Vec2Like, height: number, radius: number, type: BodyType = 'dynamic'): Body2D {
    return this.#addBody(center, 'center', capsule(this.#open().pixels, height, radius), type);
  }

  /** Convex, with 3 to 8 corners that are measured from the position. */
  addPolygon(position: Vec2Like, points: PointList2D, type: BodyType = 'dynamic'): Body2D {
    return this.#addBody(position, 'position', polygon(this.#open().pixels, points), type);
  }

  /** A static line through at least 4 points of the world, which holds from both sides. */
  addChain(points: PointList2D, looped = false): Body2D {
    const { pixels } = this.#open();
    return this.#addBody(pixels.origin, 'origin', chain(pixels, points, looped, pixels.origin), 'static');
  }

  /** A static box that collides with nothing, and reports what enters and leaves it. */
  addSensor(center: Vec2Like, width: number, height: number): Body2D {
    const body = this.addBox(center, width, height, 'static');
    body.rigid.sensor(true);
    return body;
  }

  // Joints. Anchors are points of the world, a null body is the world itself, and jointed bodies do not collide.

  addRevoluteJoint(bodyA: Body2D | null, bodyB: Body2D | null, anchor: Vec2Like): Joint2D {
    const point = this.#point(anchor, 'anchor');
    return this.#addJoint(
      RevoluteJoint.between(...this.#ends(bodyA, bodyB))
        .anchor(point)
        .hingeAxis(CLOCKWISE)
        .build(),
    );
  }

  addPrismaticJoint(bodyA: Body2D | null, bodyB: Body2D | null, anchor: Vec2Like, axis: Vec2Like): Joint2D {
    const point = this.#point(anchor, 'anchor');
    const along = this.#state.pixels.readVector(axis, 'axis', MAX_ORIGIN);
    if (along.length() === 0) throw invalidArgument('axis', 'a direction', axis);
    const builder = PrismaticJoint.between(...this.#ends(bodyA, bodyB));
    return this.#addJoint(builder.anchor(point).slideAxis(along.normalize()).build());
  }

  /** A rod, until it is given limits or a motor. */
  addDistanceJoint(bodyA: Body2D | null, bodyB: Body2D | null, anchorA: Vec2Like, anchorB: Vec2Like): Joint2D {
    const onA = this.#point(anchorA, 'anchorA');
    const onB = this.#point(anchorB, 'anchorB');
    return this.#addJoint(
      DistanceJoint.between(...this.#ends(bodyA, bodyB))
        .anchors(onA, onB)
        .build(),
    );
  }

  addWeldJoint(bodyA: Body2D | null, bodyB: Body2D | null, anchor: Vec2Like): Joint2D {
    const point = this.#point(anchor, 'anchor');
    return this.#addJoint(
      WeldJoint.between(...this.#ends(bodyA, bodyB))
        .anchor(point)
        .build(),
    );
  }

  /** A spring from that point of a dynamic body to a target, which starts there. */
  addMouseJoint(body: Body2D, grip: Vec2Like): Joint2D {
    const point = this.#point(grip, 'grip');
    const rigid = this.#rigidOf(body, 'body');
    if (this.rigid.createDrag(rigid, point) === null) throw invalidArgument('body', 'dynamic', body.type());
    return new Joint2D(this.#state, rigid.joints[rigid.joints.length - 1]);
  }

  // Contents

  /** Returns false if it is not here. A body takes its joints with it. */
  remove(item: Body2D | Joint2D): boolean {
    if (item instanceof Body2D || item instanceof Joint2D) return this.rigid.remove(item.rigid);
    throw invalidArgument('item', 'a Body2D or a Joint2D', item);
  }

  /** In the order of adding, as are the joints. */
  bodies(): Body2D[] {
    return this.#state.bodies();
  }

  joints(): Joint2D[] {
    return this.#state.joints();
  }

  bodyById(id: number): Body2D | null {
    const rigid = this.#open().core.world.bodyById(id);
    return (rigid && this.#state.bodyOf.get(rigid)) ?? null;
  }

  jointById(id: number): Joint2D | null {
    const rigid = this.#open().core.contents.joints.byId(checkNumber(id, 'id'));
    return (rigid && this.#state.jointOf.get(rigid)) ?? null;
  }

  /** Looks through every body. */
  bodiesByTag(tag: number): Body2D[] {
    checkTag(tag);
    return this.bodies().filter((body) => body.tag() === tag);
  }

  // Queries, and the events of all the fixed steps of the last call

  /** The nearest hit. A ray passes out of a shape that it starts in. */
  raycast(from: Vec2Like, to: Vec2Like, options: QueryOptions2D = {}): RayHit2D | null {
    return castRay(this.#state, from, to, options);
  }

  overlapBox(center: Vec2Like, width: number, height: number, options: QueryOptions2D = {}): Body2D[] {
    return overlap(this.#state, center, box(this.#state.pixels, ZERO, width, height, 0), options);
  }

  overlapCircle(center: Vec2Like, radius: number, options: QueryOptions2D = {}): Body2D[] {
    return overlap(this.#state, center, circle(this.#state.pixels, ZERO, radius), options);
  }

  contactEvents(): readonly ContactEvent2D[] {
    return this.#contacts.of(this.rigid.contactEvents());
  }

  sensorEvents(): readonly SensorEvent2D[] {
    return this.#visits.of(this.rigid.sensorEvents());
  }

  // Snapshots

  snapshot(options: Pick<SnapshotOptions, 'into'> = {}): Uint8Array {
    return this.rigid.snapshot(checkKeys(options, 'options', ['into']));
  }

  /** Makes this world what the snapshot's was, scale included. Bytes of anything else are refused, and change nothing. */
  restore(bytes: Uint8Array, limits: RestoreLimits = {}): RestoreResult {
    return this.rigid.restore(bytes, checkKeys(limits, 'limits', ['maxBytes', 'maxBodies', 'maxJoints']));
  }

  stateHash(): string {
    return this.rigid.stateHash();
  }

  #open(): WorldState2D {
    this.rigid.core.native.open();
    return this.#state;
  }

  #point(point: Vec2Like, name: string): Vec3 {
    return this.#open().pixels.readPoint(point, name);
  }

  #addBody(position: Vec2Like, name: string, shape: Shape2D, type: BodyType): Body2D {
    const rigid = addRigid(this.#state, this.#point(position, name), shape, type);
    const { density } = this.#state.defaults;
    return new Body2D(this.#state, rigid, { shapes: Object.freeze([shape]), density, filter: DEFAULT_FILTER });
  }

  #rigidOf(body: Body2D, name: string): GenericRigidBody {
    if (checkInstance(body, name, Body2D).state === this.#state && body.valid()) return body.rigid;
    throw new TumbleboneError('INVALID_ARGUMENT', `${name} has been removed, or is of another world`);
  }

  #ends(bodyA: Body2D | null, bodyB: Body2D | null): [JointEnd, JointEnd] {
    return [
      bodyA === null ? null : this.#rigidOf(bodyA, 'bodyA'),
      bodyB === null ? null : this.#rigidOf(bodyB, 'bodyB'),
    ];
  }

  #addJoint(rigid: PhysicsJoint): Joint2D {
    this.rigid.add(rigid);
    return new Joint2D(this.#state, rigid);
  }
}
