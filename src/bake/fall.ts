import { clamp } from '../base/lists';
import { DEGREE } from '../base/units';
import type { StaticCollider } from '../physics/static-collider';
import { BODY_DEFAULTS } from '../ragdoll/profile';
import { paceOf } from '../ragdoll/stature';
import type { Figure } from './figure';
import { DataLog } from './measure/data-log';
import { JointStrain } from './measure/joint-strain';
import { addImpacts, deepestPenetration } from './measure/scenery-contacts';
import type { RecordWish } from './recipe';
import { KEYS_PER_SECOND, Recorder } from './recorder';
import type { Released } from './release';
import type { Impact, Quality } from './take';

/** Whatever still stirs by now is a limb rocking or creeping, and damping that grows each second stills it. */
const SETTLING_STARTS_SECONDS = 3;
const DAMPING_PER_SECOND = 6;

/** How long a body must be still to sleep. */
const STILL_SECONDS = 0.5;
const REST_FRAMES = Math.ceil(KEYS_PER_SECOND / 4);
const LONGEST_FLIGHT_SECONDS = 60;

/** In m/s, for a figure of usual height. */
const DESCENT_SPEED = 0.15;

export interface FallPlan {
  readonly figure: Figure;
  /** What stands on the ground, if anything does. */
  readonly feature: StaticCollider | null;
  readonly record: RecordWish;
  /** After the blow, and not counting the time that it takes to come down from a height. */
  readonly longestSeconds: number;
  /** It is called after that many frames. */
  readonly blowFrame: number;
  strike(): void;
}

/** One ragdoll, from its release until it sleeps. */
export class Fall {
  readonly recorder: Recorder;
  readonly log: DataLog;
  readonly impacts: Impact[] = [];
  /** Null until it has. */
  secondsToRest: number | null = null;
  hasTouchedFeature = false;
  readonly #strain: JointStrain;
  #penetration = 0;
  #frame = 0;
  #groundedFrames = 0;

  constructor(
    readonly released: Released,
    private readonly plan: FallPlan,
  ) {
    const { pose, ragdoll, rig } = released;
    this.recorder = new Recorder(pose, ragdoll.drivenBones());
    this.log = new DataLog(released, plan.figure, plan.record);
    this.#strain = new JointStrain(rig.joints());
    this.#record(1);
    if (plan.blowFrame === 0) plan.strike();
  }

  /** Call it after each frame's steps. Returns whether the fall goes on. */
  afterFrame(): boolean {
    const { released, plan } = this;
    this.#frame++;
    this.#strain.measure();
    this.#penetration = Math.max(this.#penetration, deepestPenetration(released.world, released.rig.bodies));
    addImpacts(this.impacts, released);
    this.hasTouchedFeature ||= released.world
      .contactEvents()
      .some(({ collider }) => collider !== null && collider === plan.feature);
    const isOver = this.#frame > plan.blowFrame && this.#settle();
    if (isOver || !plan.record.poses || plan.record.joints || plan.record.contacts || plan.record.sensors)
      this.#record(isOver ? 1 + REST_FRAMES : 1);
    if (this.#frame === plan.blowFrame) plan.strike();
    return !isOver;
  }

  quality(): Quality {
    const { gap, violation } = this.#strain;
    return { penetration: this.#penetration, jointGap: gap, limitViolation: violation / DEGREE };
  }

  #record(frames: number): void {
    this.released.ragdoll.writeBack(1);
    for (let i = 0; i < frames; i++) {
      this.recorder.recordFrame();
      this.log.recordFrame();
    }
  }

  /** Returns whether it rests, or is out of time. */
  #settle(): boolean {
    const { ragdoll, world } = this.released;
    if (world.sleeping()) {
      this.secondsToRest = Math.max(0, this.#frame / KEYS_PER_SECOND - STILL_SECONDS);
      return true;
    }
    if (!this.#isComingDown()) this.#groundedFrames++;
    const seconds = this.#groundedFrames / KEYS_PER_SECOND;
    if (seconds > this.plan.longestSeconds || this.#frame > LONGEST_FLIGHT_SECONDS * KEYS_PER_SECOND) return true;

    const overdue = seconds / clamp(paceOf(this.plan.figure.profile.height), 1, 4) - SETTLING_STARTS_SECONDS;
    // Changing a body wakes it, so this leaves room for the stillness that sleep needs.
    if (overdue >= 0 && this.#frame % KEYS_PER_SECOND === 0) {
      const damping = DAMPING_PER_SECOND * (1 + overdue);
      for (const body of ragdoll.bodies()) body.damping(BODY_DEFAULTS.linearDamping, damping);
    }
    return false;
  }

  /** From above its own height, or down the scenery. */
  #isComingDown(): boolean {
    const { bodies } = this.released.rig;
    const { height } = this.plan.figure.profile;
    if (bodies[0].positionRef().y < 0) return bodies[0].linearVelocityRef().y < -DESCENT_SPEED * paceOf(height);
    return bodies.every((body) => body.positionRef().y > height);
  }
}
