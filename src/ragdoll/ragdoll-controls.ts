import type { Vec3Like } from '../base/vec3';
import type { DragSettings } from '../physics/drag-settings';
import type { CollisionEnvironment } from '../physics/environment/environment';
import type { StaticEnvironmentMesh } from '../physics/environment/static-environment-mesh';
import type { GenericRigidBody } from '../physics/generic-rigid-body';
import type { RayHit } from '../physics/queries/casts';
import type { BodyContact } from '../physics/queries/contacts';
import type { QueryOptions } from '../physics/queries/options';
import type { RigidBodyWorld } from '../physics/rigid-body-world';
import type { StaticCollider } from '../physics/static-collider';
import { TunableWorld } from '../physics/tunable-world';
import type { WorldCore } from '../physics/world-core';

/** The half of a ragdoll that passes calls on to its world. In a scene, that world and its settings are shared. */
export abstract class RagdollControls extends TunableWorld {
  abstract world(): RigidBodyWorld;

  /** @internal */
  get core(): WorldCore {
    return this.world().core;
  }

  applyImpulse(body: GenericRigidBody, impulse: Vec3Like, worldPoint?: Vec3Like): boolean {
    return this.world().applyImpulse(body, impulse, worldPoint);
  }

  applyAngularImpulse(body: GenericRigidBody, angularImpulse: Vec3Like): boolean {
    return this.world().applyAngularImpulse(body, angularImpulse);
  }

  applyForce(body: GenericRigidBody, force: Vec3Like, worldPoint?: Vec3Like): boolean {
    return this.world().applyForce(body, force, worldPoint);
  }

  applyTorque(body: GenericRigidBody, torque: Vec3Like): boolean {
    return this.world().applyTorque(body, torque);
  }

  setGravityScale(body: GenericRigidBody, scale: number): boolean {
    return this.world().setGravityScale(body, scale);
  }

  gravityScale(body: GenericRigidBody): number {
    return this.world().gravityScale(body);
  }

  setAwake(body: GenericRigidBody, awake: boolean): boolean {
    return this.world().setAwake(body, awake);
  }

  awake(body: GenericRigidBody): boolean {
    return this.world().awake(body);
  }

  lastFixedStepCount(): number {
    return this.world().lastFixedStepCount();
  }

  droppedSimulationTime(): number {
    return this.world().droppedSimulationTime();
  }

  interpolationAlpha(): number {
    return this.world().interpolationAlpha();
  }

  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number, options?: QueryOptions): RayHit | null {
    return this.world().raycast(origin, direction, maximumDistance, options);
  }

  contacts(body: GenericRigidBody): BodyContact[] {
    return this.world().contacts(body);
  }

  selfContactCount(): number {
    return this.world().selfContactCount();
  }

  staticContactBodyCount(): number {
    return this.world().staticContactBodyCount();
  }

  excludePair(bodyA: GenericRigidBody, bodyB: GenericRigidBody): void {
    this.world().excludePair(bodyA, bodyB);
  }

  addPlaneCollider(normal: Vec3Like, offset: number, friction?: number, restitution?: number): StaticCollider {
    return this.world().addPlaneCollider(normal, offset, friction, restitution);
  }

  addGroundPlane(y?: number, friction?: number, restitution?: number): StaticCollider {
    return this.world().addGroundPlane(y, friction, restitution);
  }

  addStaticBoxCollider(minimum: Vec3Like, maximum: Vec3Like, friction?: number, restitution?: number): StaticCollider {
    return this.world().addStaticBoxCollider(minimum, maximum, friction, restitution);
  }

  addEnvironmentMesh(friction?: number, restitution?: number): StaticEnvironmentMesh {
    return this.world().addEnvironmentMesh(friction, restitution);
  }

  setCollisionEnvironment(environment: CollisionEnvironment | null): void {
    this.world().setCollisionEnvironment(environment);
  }

  collisionEnvironment(): CollisionEnvironment | null {
    return this.world().collisionEnvironment();
  }

  dragSettings(): DragSettings {
    return this.world().dragSettings();
  }

  setDragSettings(settings: Partial<DragSettings>): void {
    this.world().setDragSettings(settings);
  }

  updateDragTarget(target: Vec3Like, frameSeconds: number): boolean {
    return this.world().updateDragTarget(target, frameSeconds);
  }

  endDrag(): boolean {
    return this.world().endDrag();
  }

  dragging(): boolean {
    return this.world().dragging();
  }
}
