import { Frame } from '../../base/math/frame';
import { unrotate } from '../../base/math/in-place-rotations';
import { subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_PUSH } from '../../physics/limits';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { StrengthCurve } from './curve';
import type { JointMuscle, JointOrder } from './joint-muscle';
import type { Pin } from './pin';
import { type Armature, LEAST_STRENGTH, type Timing } from './pull';

/** From this strength up, the animation overrules the profile's joints altogether. Below half of it, not at all. */
const FULL_GIVE_STRENGTH = 0.7;

/** A socket is rigid, so it must never jump. */
const GIVE_SECONDS = 0.1;

/** Above this, the animation wins over some collisions. */
const PASSING_STRENGTH = 0.8;

const position = new Vec3();

/** One body of a ragdoll with muscles: what is asked of it, and the joint and the pin that see to it. */
export class Segment implements JointOrder {
  readonly strength = new StrengthCurve();
  readonly pinStrength = new StrengthCurve();
  breakForce = Infinity;
  breakDistance = Infinity;
  /** Where its pin holds it, in the world. */
  readonly place = new Frame();
  readonly goal = new Frame();
  readonly give = { weight: 0 };
  /** The bones that move its socket are carried by its parent. */
  readonly slide: { readonly weight: number };
  readonly armature: Armature = { inertia: 0 };
  /** Whether a strong pin or a living body holds it to the animation, itself or through strong joints. */
  isCarried = false;
  /** Both are null unless the body is limp. */
  muscle: JointMuscle | null = null;
  pin: Pin | null = null;

  constructor(
    readonly body: GenericRigidBody,
    readonly parent: Segment | null,
    private readonly isLimb: boolean,
  ) {
    this.slide = parent?.give ?? this.give;
  }

  isSpent(): boolean {
    return this.strength.isSpent() && this.pinStrength.isSpent() && this.give.weight === 0;
  }

  isPinned(): boolean {
    return this.pin !== null && this.pinStrength.value >= LEAST_STRENGTH;
  }

  /** Animators let limbs pass through each other, so two bodies that are both this strong do too. */
  isPassing(): boolean {
    return this.strength.value > PASSING_STRENGTH;
  }

  distanceFromPlace(): number {
    return this.body.position(position).distanceTo(this.place.position);
  }

  /** For a figure that is in the animation's pose already, so that its sockets have no way to go. */
  giveAtOnce(): void {
    this.give.weight = this.#wantedGive();
  }

  forgetMotion(): void {
    this.muscle?.forgetMotion();
    this.pin?.forgetMotion();
  }

  /** Makes the goal agree with its place and its parent's. */
  aimAtPlace(): void {
    if (this.parent === null) return;
    const { position, rotation } = this.parent.place;
    unrotate(rotation, subtract(this.place.position, position, this.goal.position));
    rotation.invert(this.goal.rotation).multiply(this.place.rotation, this.goal.rotation);
  }

  /** The first half of a step, for parents before their children. */
  advance(timing: Timing, isAnimated: boolean): void {
    const { strength, pinStrength, give } = this;
    strength.advance(timing);
    pinStrength.advance(timing);
    if (this.isPinned() && this.#isPinOverloaded()) pinStrength.fadeTo(0);
    const wanted = isAnimated ? this.#wantedGive() : 0;
    const most = timing.stepSeconds / GIVE_SECONDS;
    give.weight = Math.max(give.weight - most, Math.min(give.weight + most, wanted));

    const isPinnedFast = isAnimated && this.pin !== null && pinStrength.value > PASSING_STRENGTH;
    this.isCarried = this.pin === null || isPinnedFast || (this.isPassing() && this.parent?.isCarried === true);

    this.armature.inertia = 0;
    this.muscle?.pull.prepare(strength, timing);
    this.pin?.linear.prepare(pinStrength, timing);
    this.pin?.angular.prepare(pinStrength, timing);
  }

  /** The second half, once all have advanced. */
  drive(world: RigidBodyWorld, timing: Timing): void {
    if (this.body.type() === 'dynamic') {
      this.body.setArmature(Math.min(this.armature.inertia, MAX_PUSH));
      // A clip's feet slide along the floor and dip into it. Limbs that bear no weight would only trip there.
      this.body.setPassesTerrain(this.isLimb && this.isCarried);
    }
    this.muscle?.drive(this, timing);
    if (this.isPinned()) this.pin?.drive(world, this.place, this.pinStrength, timing);
    else this.pin?.release(world);
  }

  #wantedGive(): number {
    return Math.min(1, Math.max(0, (2 * this.strength.value) / FULL_GIVE_STRENGTH - 1));
  }

  #isPinOverloaded(): boolean {
    if (this.distanceFromPlace() > this.breakDistance) return true;
    return this.breakForce < Infinity && (this.pin?.joint.load().force.length() ?? 0) > this.breakForce;
  }
}
