import { between } from '../../base/math/in-place-rotations';
import { add, copy, holdAtLength, subtract } from '../../base/math/in-place-vectors';
import { determinant, MATRIX_SIZE } from '../../base/math/matrix';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { SpringCollider } from '../../model/dynamics/spring-chain';
import type { BoneChain } from '../chain/bone-chain';
import type { ModelSpace } from '../model-space';
import { BoundColliders } from './bound-colliders';
import { MovingPoints, type PointMover } from './moving-points';
import { SpringClock } from './spring-clock';

/** How one kind of spring moves a segment's tail. All vectors are in the world. */
export interface SpringLaw {
  /** Whether a segment's rest direction turns with the segment before it. */
  readonly inheritsSwing: boolean;
  /** Whether whole segments collide, or only their tails. */
  readonly isSolid: boolean;
  /** Whether it stays above the entity's feet. */
  readonly staysAboveGround: boolean;
  /** For each segment, in its bone's units. */
  readonly radii: readonly number[];
  /** Turns the last step's `movement` into the next one's. The segment is `rest` at rest, and `lag` from there now. */
  accelerate(segment: number, movement: Vec3, rest: Vec3, lag: Vec3): void;
}

export interface SpringSetup {
  readonly tip: Readonly<Vec3> | null;
  readonly colliders: readonly SpringCollider[];
  readonly space: ModelSpace;
}

/** Restoring a segment's length can push it back into a collider, so the two take turns. */
const COLLISION_ROUNDS = 8;

const [posedHead, posedTail, rest, lag, movement, point, arm] = Array.from({ length: 7 }, () => new Vec3());
const swing = new Quat();
const turn = new Quat();
const strand = { head: new Vec3(), tail: new Vec3(), radius: 0, isSolid: false };

/** A chain of particles on one instance, the first pinned to its bone, and the bones that aim at them. */
export class SpringSimulation {
  readonly #clock = new SpringClock();
  readonly #segments: number;
  /** Where the pose puts the joints and the tip, in this frame and the last. */
  readonly #posed: MovingPoints;
  /** Each segment's tail, after this step and the last. */
  readonly #tails: MovingPoints;
  readonly #colliders: BoundColliders;
  readonly #radii: Float64Array;

  constructor(
    readonly chain: BoneChain,
    private readonly law: SpringLaw,
    private readonly setup: SpringSetup,
  ) {
    this.#segments = chain.links.length - (setup.tip === null ? 1 : 0);
    this.#posed = new MovingPoints(this.#segments + 1);
    this.#tails = new MovingPoints(this.#segments);
    this.#colliders = new BoundColliders(setup.colliders, chain.pose, setup.space);
    this.#radii = new Float64Array(this.#segments);
  }

  /** Moves all that it remembers, so that a movement of the whole does not swing it. Call it before `run`. */
  carry(move: PointMover): void {
    this.#posed.carry(move);
    this.#tails.carry(move);
    this.#colliders.points.carry(move);
  }

  run(): void {
    const { chain } = this;
    const clock = this.#clock;
    chain.reset();
    this.#followPose();
    if (chain.pose.isContinuous) clock.beginFrame(chain.pose.context);
    else this.#snapToPose();
    while (clock.nextStep()) this.#step(true);
    this.#step(false);
    chain.apply();
  }

  #followPose(): void {
    const { chain } = this;
    const { space, tip } = this.setup;
    const { placement, edits, pose } = chain.pose.context;
    const volume = space.width * space.width * space.height;
    for (let i = 0; i < chain.links.length; i++) {
      const at = edits.ensureWorld(chain.links[i].bone);
      point.set(pose.world[at + MATRIX_SIZE - 4], pose.world[at + MATRIX_SIZE - 3], pose.world[at + MATRIX_SIZE - 2]);
      this.#posed.moveTo(i, space.leave(placement, point));
      if (i === this.#segments) break;
      this.#radii[i] = this.law.radii[i] * placement.scale * Math.cbrt(Math.abs(determinant(pose.world, at)) * volume);
    }
    if (tip !== null) {
      this.#posed.moveTo(this.#segments, space.leave(placement, chain.toModel(chain.end, copy(tip, point))));
    }
    this.#colliders.follow();
  }

  #snapToPose(): void {
    this.#clock.restart();
    for (let i = 0; i < this.#segments; i++) {
      this.#tails.moveTo(i, this.#posed.present(i + 1, point));
      this.#tails.moveTo(i, point);
    }
  }

  /** A whole step is kept. The part of one that ends the frame only aims the bones. */
  #step(isWhole: boolean): void {
    const { head, tail } = strand;
    const clock = this.#clock;
    swing.set(0, 0, 0, 1);
    copy(this.#posed.between(0, clock, posedHead), head);
    for (let i = 0; i < this.#segments; i++) {
      subtract(this.#posed.between(i + 1, clock, posedTail), posedHead, rest);
      if (this.law.inheritsSwing) swing.rotate(rest, rest);
      this.#moveTail(i);
      this.#collide(i);
      if (isWhole) this.#tails.moveTo(i, tail);
      else this.#aim(i);
      if (this.law.inheritsSwing) between(rest, subtract(tail, head, arm), turn).multiply(swing, swing);
      copy(tail, head);
      copy(posedTail, posedHead);
    }
  }

  #moveTail(segment: number): void {
    const { head, tail } = strand;
    const { fraction } = this.#clock;
    subtract(this.#tails.present(segment, tail), this.#tails.previous(segment, point), movement);
    this.law.accelerate(segment, movement, rest, subtract(add(head, rest, lag), tail, lag));
    tail.set(tail.x + movement.x * fraction, tail.y + movement.y * fraction, tail.z + movement.z * fraction);
    holdAtLength(tail, head, rest);
  }

  #collide(segment: number): void {
    strand.radius = this.#radii[segment];
    strand.isSolid = this.law.isSolid;
    for (let round = 0; round < COLLISION_ROUNDS && this.#colliders.push(strand, this.#clock); round++) {
      holdAtLength(strand.tail, strand.head, rest);
    }
    if (this.law.staysAboveGround) this.#liftOffGround();
  }

  /** Swings the tail up to the ground's level, or as near as its length allows. */
  #liftOffGround(): void {
    const { head, tail, radius } = strand;
    const floor = this.chain.pose.context.placement.position.y + radius;
    if (tail.y >= floor) return;
    const { x, y, z } = subtract(tail, head, arm);
    const rise = floor - head.y;
    const spread = Math.sqrt(Math.max(x * x + y * y + z * z - rise * rise, 0));
    const level = Math.sqrt(x * x + z * z);
    if (level > 0) tail.set(head.x + (x * spread) / level, floor, head.z + (z * spread) / level);
    else tail.set(head.x, floor, head.z - spread * this.chain.pose.context.facing);
    holdAtLength(tail, head, rest);
  }

  #aim(segment: number): void {
    const { chain } = this;
    const { links } = chain;
    const link = links[segment];
    if (segment + 1 < links.length) chain.descendantToArm(link, links[segment + 1], arm.set(0, 0, 0));
    else link.vectorToParent(copy(this.setup.tip as Vec3, arm));
    this.setup.space.enter(chain.pose.context.placement, copy(strand.tail, point));
    link.align(arm, chain.toArm(link, point));
  }
}
