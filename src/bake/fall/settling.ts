/** Tells when a fall is over, and hurries one that lingers. */
import { STATE_ANGULAR_VELOCITY, STATE_LINEAR_VELOCITY } from '../../../binding/addon';
import { clamp } from '../../base/math/scalar';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import { RAGDOLL_TUNING } from '../../ragdoll/profile/settings';
import { paceOf } from '../../ragdoll/profile/stature';
import { KEYS_PER_SECOND } from './recorder';
import type { ReleasedRagdoll } from './release';

/** A quarter of a second, which is half of what an engine waits before a body sleeps. */
export const REST_FRAMES = Math.ceil(KEYS_PER_SECOND / 4);

/** Whatever still stirs by now is a limb rocking or creeping, and damping that grows each second stills it. */
const SETTLING_STARTS_SECONDS = 3;
const DAMPING_PER_SECOND = 6;

/** Once the figure rests, hair is damped and has this long. What is pinched under it never stops, and is no fault. */
const HAIR_FRAMES = KEYS_PER_SECOND;
const HAIR_DAMPING = 20;

const MAX_FLIGHT_FRAMES = 60 * KEYS_PER_SECOND;

/** In m/s, for a figure of usual height. */
const DESCENT_SPEED = 0.15;

function isSlower(states: Float32Array, at: number, speed: number): boolean {
  return states[at] * states[at] + states[at + 1] * states[at + 1] + states[at + 2] * states[at + 2] < speed * speed;
}

function isStill({ link }: GenericRigidBody): boolean {
  const { world, offset } = link as BodyLink;
  return (
    isSlower(world.states, offset + STATE_LINEAR_VELOCITY, RAGDOLL_TUNING.sleepLinearSpeed) &&
    isSlower(world.states, offset + STATE_ANGULAR_VELOCITY, RAGDOLL_TUNING.sleepAngularSpeed)
  );
}

function damp(bodies: readonly GenericRigidBody[], angular: number): void {
  for (const body of bodies) {
    const { linearDamping, angularDamping } = body.definition.properties;
    if (angular > angularDamping) body.damping(linearDamping, angular);
  }
}

export class Settling {
  /** From the release; null while it moves. */
  secondsToRest: number | null = null;
  #stillFrames = 0;
  #groundedFrames = 0;

  /** The longest time does not count what it takes to come down from a height. */
  constructor(
    private readonly released: ReleasedRagdoll,
    private readonly height: number,
    private readonly maxSeconds: number,
  ) {}

  /** Call it after each frame that follows the blow. A figure that is not limp may be holding itself up. */
  isOver(frame: number, isLimp: boolean): boolean {
    const { rig, ragdoll } = this.released;
    this.#stillFrames = rig.bodies.every(isStill) ? this.#stillFrames + 1 : 0;
    const rests = this.#stillFrames >= REST_FRAMES && isLimp;
    this.secondsToRest = rests ? (frame - this.#stillFrames) / KEYS_PER_SECOND : null;
    if (rests && (this.#stillFrames >= HAIR_FRAMES || ragdoll.bodies().every(isStill))) return true;
    if (this.#stillFrames === REST_FRAMES) damp(ragdoll.bodies().slice(rig.bodies.length), HAIR_DAMPING);

    if (!this.#isComingDown()) this.#groundedFrames++;
    const seconds = this.#groundedFrames / KEYS_PER_SECOND;
    if (seconds > this.maxSeconds || frame > MAX_FLIGHT_FRAMES) return true;
    const overdue = seconds / clamp(paceOf(this.height), 1, 4) - SETTLING_STARTS_SECONDS;
    if (overdue >= 0 && frame % KEYS_PER_SECOND === 0) damp(ragdoll.bodies(), DAMPING_PER_SECOND * (1 + overdue));
    return false;
  }

  /** From above its own height, or down the scenery. */
  #isComingDown(): boolean {
    const { bodies } = this.released.rig;
    if (bodies[0].positionRef().y < 0) return bodies[0].linearVelocityRef().y < -DESCENT_SPEED * paceOf(this.height);
    return bodies.every((body) => body.positionRef().y > this.height);
  }
}
