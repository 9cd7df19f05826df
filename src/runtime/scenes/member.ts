import { Vec3 } from '../../base/math/vec3';
import { EntityState } from '../../ik/entity';
import { BodyStateReader } from '../../physics/bodies/body-state-reader';
import { snapPlace } from '../../ragdoll/placement';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import type { GroupItem } from './grouping';
import type { ModelPhysicsScene } from './model-physics-scene';

const entity = new EntityState();
const middle = new Vec3();

/** A model in a scene. */
export class Member implements GroupItem {
  /** The middle of its bodies. */
  readonly position = new Vec3();
  /** Of its fastest body, or of its place if it follows that and that is faster. */
  readonly velocity = new Vec3();
  /** Whether it is alive, so that its bodies go where the instance is placed. */
  followsPlace = false;
  /** The instance's, while it follows that. */
  readonly place: Vec3;
  slot = -1;
  /** From its scene's origin, rounded up to whole metres, which V8 keeps without a box. */
  metresFromOrigin = 0;
  readonly #reader: BodyStateReader;

  constructor(
    readonly instance: ModelInstance,
    readonly ragdoll: SkeletonRagdoll,
    public scene: ModelPhysicsScene,
  ) {
    this.#reader = new BodyStateReader(ragdoll.bodies());
    this.place = instance.placement().position;
    snapPlace(this.place, this.position);
    this.locate(0);
  }

  /** That long after it was last located. */
  locate(seconds: number): void {
    this.velocity.set(0, 0, 0);
    const { native } = this.scene.core;
    // A ragdoll cannot change its state without its bodies leaving the world.
    if (!this.#reader.isCurrent(native)) this.followsPlace = this.ragdoll.state() === 'alive';
    if (this.followsPlace) this.#readPlace(seconds);
    this.#reader.read(native, middle, this.velocity);
    this.metresFromOrigin = Math.ceil(middle.length());
    // Snapped before the origin is added, so that it rounds alike wherever that is.
    const { x, y, z } = native.origin.shiftToWorld(snapPlace(middle, middle));
    if (Number.isFinite(x + y + z)) this.position.set(x, y, z);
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
