import { clamp } from '../base/lists';
import { RigidBodyWorld } from '../physics/rigid-body-world';
import { BODY_DEFAULTS } from '../ragdoll/profile';
import { paceOf } from '../ragdoll/stature';
import { KEYS_PER_SECOND, Recorder } from './recorder';
import type { Released } from './release';

/** Not counting the time that it takes to come down from a height. */
const LONGEST_FALL_SECONDS = 12;

/** Whatever still stirs by now is a limb rocking or creeping, and damping that grows each second stills it. */
const SETTLING_STARTS_SECONDS = 3;
const DAMPING_PER_SECOND = 6;

const REST_FRAMES = Math.ceil(KEYS_PER_SECOND / 4);
const LONGEST_FLIGHT_SECONDS = 60;

/** One ragdoll, from its release until it sleeps. */
export class Fall {
  readonly recorder: Recorder;
  hasRested = false;
  #groundedFrames = 0;

  constructor(
    readonly released: Released,
    private readonly height: number,
  ) {
    const { pose, ragdoll } = released;
    this.recorder = new Recorder(pose, ragdoll.drivenBones());
    this.#record();
  }

  /** Simulates the falls side by side, where they share SIMD lanes, and closes their worlds. */
  static runAll(falls: readonly Fall[]): void {
    try {
      for (let active = falls; active.length > 0; active = active.filter((fall) => fall.#afterFrame())) {
        RigidBodyWorld.stepAll(
          active.map((fall) => fall.released.ragdoll.world()),
          1 / KEYS_PER_SECOND,
        );
      }
    } finally {
      for (const fall of falls) fall.released.ragdoll.world().close();
    }
  }

  #record(): void {
    this.released.ragdoll.writeBack(1);
    this.recorder.recordFrame();
  }

  /** Returns whether the fall goes on. */
  #afterFrame(): boolean {
    const { ragdoll } = this.released;
    this.#record();
    const isFlying = ragdoll.bodies().every((body) => body.position().y > this.height);
    if (!isFlying) this.#groundedFrames++;
    const seconds = this.#groundedFrames / KEYS_PER_SECOND / clamp(paceOf(this.height), 1, 4);

    this.hasRested = ragdoll.sleeping();
    if (
      this.hasRested ||
      seconds > LONGEST_FALL_SECONDS ||
      this.recorder.frameCount > LONGEST_FLIGHT_SECONDS * KEYS_PER_SECOND
    ) {
      for (let i = 0; i < REST_FRAMES; i++) this.recorder.recordFrame();
      return false;
    }
    // Changing a body wakes it, so this leaves room for the half second of stillness that sleep needs.
    if (seconds >= SETTLING_STARTS_SECONDS && this.recorder.frameCount % KEYS_PER_SECOND === 0) {
      const damping = DAMPING_PER_SECOND * (1 + seconds - SETTLING_STARTS_SECONDS);
      for (const body of ragdoll.bodies()) body.damping(BODY_DEFAULTS.linearDamping, damping);
    }
    return true;
  }
}
