import { isWithin, Vec3 } from '../../base/vec3';
import { EntityState } from '../../ik/entity';
import { snapPlace } from '../../ragdoll/placement';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import type { Traveller } from './grouping';
import type { ModelPhysicsScene } from './model-physics-scene';

const entity = new EntityState();
const vector = new Vec3();

/** A model in a scene. */
export class Member implements Traveller {
  /** The middle of its bodies. */
  readonly position = new Vec3();
  /** Of its fastest body, or of its place if it follows that and that is faster. */
  readonly velocity = new Vec3();
  /** Where the instance was placed when it was last located, if it followed its animation then. */
  readonly place: Vec3;
  slot = -1;

  constructor(
    readonly instance: ModelInstance,
    readonly ragdoll: SkeletonRagdoll,
    public scene: ModelPhysicsScene,
  ) {
    this.place = instance.placement().position;
    snapPlace(this.place, this.position);
    this.locate(0);
  }

  /** Whether its bodies go where the instance is placed. */
  followsPlace(): boolean {
    return this.ragdoll.state() === 'alive';
  }

  /** That long after it was last located. */
  locate(seconds: number): void {
    this.velocity.set(0, 0, 0);
    if (this.followsPlace()) this.#readPlace(seconds);
    const bodies = this.ragdoll.bodies();
    const origin = this.scene.core.native.origin.point;
    const isMoving = this.ragdoll.residence.isInWorld;
    let [x, y, z] = [0, 0, 0];
    let fastest = this.velocity.dot(this.velocity);
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].positionFrom(origin, vector);
      x += vector.x;
      y += vector.y;
      z += vector.z;
      const speedSquared = isMoving ? bodies[i].linearVelocity(vector).dot(vector) : 0;
      if (!(speedSquared > fastest && speedSquared < Infinity)) continue;
      fastest = speedSquared;
      this.velocity.set(vector.x, vector.y, vector.z);
    }
    // Snapped before the origin is added, so that it rounds alike wherever that is.
    snapPlace(vector.set(x / bodies.length, y / bodies.length, z / bodies.length), vector);
    if (isWithin(vector, Number.MAX_VALUE))
      this.position.set(origin.x + vector.x, origin.y + vector.y, origin.z + vector.z);
  }

  #readPlace(seconds: number): void {
    const { place } = this;
    const now = entity.read(this.instance.entity()).position;
    // What is faster than any body can go has been put there, and is not heading anywhere.
    if (now.distanceTo(place) < this.scene.core.native.settings.maxLinearSpeed * seconds) {
      this.velocity.set((now.x - place.x) / seconds, (now.y - place.y) / seconds, (now.z - place.z) / seconds);
    }
    place.set(now.x, now.y, now.z);
  }
}
