import { checkInstance, checkNumber } from '../../base/checks';
import { readDirection, Vec3, type Vec3Like } from '../../base/math/vec3';
import { isAwake, push, setAwake, setGravityScale } from '../bodies/body-control';
import { readShapes } from '../bodies/body-definition';
import { boxBetween, makeCollider, type StaticCollider } from '../bodies/static-collider';
import type { CollisionEnvironment } from '../environment/environment';
import type { StaticEnvironmentMesh } from '../environment/static-environment-mesh';
import { GenericRigidBody } from '../generic-rigid-body';
import { type DragSettings, readDragSettings } from '../joints/drag-settings';
import { type Grip, mainDrag, startDrag, tuneDrags } from '../joints/drags';
import { areExcluded, makeExclusion } from '../joints/exclusion';
import { MAX_COORDINATE, MAX_MESH_TRIANGLES } from '../limits';
import { castRay, type RayHit } from '../queries/casts';
import { type BodyContact, listContacts } from '../queries/contacts';
import type { QueryOptions } from '../queries/options';
import { type PointList, readPoints } from '../shapes/arrays';
import { type AnyShape, BodyShape } from '../shapes/body-shape';
import { Plane } from '../shapes/primitives';
import { TunableWorld } from './tunable-world';

const TERRAIN_FRICTION = 0.8;

/** The part of a world's API that ragdolls and scenes share. In a scene, they all act on the same world. */
export abstract class ControllableWorld extends TunableWorld {
  // The last update

  lastFixedStepCount(): number {
    return this.core.idle().clock.lastStepCount;
  }

  /** The seconds lost so far to the cap on fixed steps per update. */
  droppedSimulationTime(): number {
    return this.core.idle().clock.droppedSeconds;
  }

  /** How far the clock has run into the next fixed step, from 0 to 1. */
  interpolationAlpha(): number {
    return this.core.idle().clock.remainder;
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

  /** Keeps two bodies from colliding until one of them is removed. Doing so again changes nothing. */
  excludePair(bodyA: GenericRigidBody, bodyB: GenericRigidBody): void {
    const exclusion = makeExclusion(bodyA, bodyB);
    if (this.core.opened().contents.linkOf(bodyA) === null || !areExcluded(bodyA, bodyB)) {
      this.core.world.add(exclusion);
    }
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

  // Queries

  /** The nearest hit. A ray passes out of a solid that it starts in, and hits both sides of a triangle. */
  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number, options?: QueryOptions): RayHit | null {
    return castRay(this.core, origin, direction, maximumDistance, options);
  }

  // Contacts of the last fixed step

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

  // Dragging

  dragSettings(): DragSettings {
    return this.core.idle().native.settings.drag;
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

  #addPlane(normal: Vec3, offset: number, name: string, friction?: number, restitution?: number): StaticCollider {
    // Adding zero keeps the sign of an offset of zero.
    const atOrigin = normal.dot(this.core.world.origin()) + 0;
    checkNumber(offset, name, atOrigin - MAX_COORDINATE, atOrigin + MAX_COORDINATE);
    return this.#addCollider([new Plane(normal, offset - atOrigin)], friction, restitution);
  }

  #addCollider(
    shapes: readonly AnyShape[],
    friction = TERRAIN_FRICTION,
    restitution = 0,
    position: Vec3Like = this.core.world.origin(),
  ): StaticCollider {
    const collider = makeCollider(shapes, position, friction, restitution);
    this.core.world.add(collider);
    return collider;
  }
}
