import { Vec3 } from '../../../base/math/vec3';
import type { Random } from '../../../base/random';
import { Layer } from '../../../physics/collision-filter';
import { paceOf } from '../../profile/stature';
import { totalMass } from '../mass-data';
import type { Director, Musculature } from '../musculature';
import type { Region } from '../regions';
import type { Segment } from '../segment';
import { Anatomy } from './anatomy';

/** A style. It yields once for each fixed step, and the figure is limp when it returns. */
export type Script = Generator<void, void, void>;

const GROUND = { mask: [Layer.STATIC, Layer.DYNAMIC] };

/** In m/s. Slower than the first it is not dropping, and slower than the second it is going nowhere in particular. */
const DROPPING_SPEED = 0.4;
const DRIFTING_SPEED = 0.1;

/** In beats. One that falls for ever goes limp on the way. */
const LONGEST_DROP = 10;

/**
 * A figure as a style sees it and directs it. Its goals start as the pose that it is in. Times are in beats, which are
 * seconds for a person, and shorter for what is smaller.
 */
export class Actor implements Director {
  readonly anatomy: Anatomy;
  readonly pelvis: Segment;
  readonly height: number;
  /** Seconds in a beat. Speeds grow by the same factor. */
  readonly pace: number;
  /** Against gravity. */
  readonly up: Vec3;
  /** Since the style began, and the length of the coming step. */
  beats = 0;
  stepBeats = 0;
  readonly #script: Script;

  constructor(
    private readonly musculature: Musculature,
    readonly random: Random,
    script: (actor: Actor) => Script,
  ) {
    for (const segment of musculature.segments) {
      segment.body.position(segment.place.position);
      segment.body.rotation(segment.place.rotation);
      segment.aimAtPlace();
      segment.breakForce = segment.breakDistance = Infinity;
    }
    this.anatomy = new Anatomy(musculature);
    this.pelvis = musculature.segments[0];
    this.height = musculature.height;
    this.pace = paceOf(this.height);
    this.up = musculature.world().gravity().scale(-1).normalize(Vec3.Y);
    this.#script = script(this);
  }

  step(seconds: number): boolean {
    this.stepBeats = seconds / this.pace;
    this.beats += this.stepBeats;
    // Asleep, it would be taken to have finished falling.
    this.musculature.world().setAwake(this.pelvis.body, true);
    return !this.#script.next().done;
  }

  /** Of the centre of mass. */
  velocity(): Vec3 {
    const { masses } = this.musculature;
    const momentum = masses.reduce((total, { body, mass }) => total.addScaled(body.linearVelocity(), mass), new Vec3());
    return momentum.scale(1 / totalMass(masses));
  }

  /** The level direction of a velocity; any at all if that is next to nothing. */
  headingOf(velocity: Vec3): Vec3 {
    const level = velocity.reject(this.up);
    if (level.length() > DRIFTING_SPEED * this.pace) return level.normalize();
    const [across, angle] = [this.up.perpendicular(), this.random.between(0, 2 * Math.PI)];
    return across.scale(Math.cos(angle)).addScaled(this.up.cross(across), Math.sin(angle));
  }

  /** How far the ground is below a point; null if it is farther than that. */
  heightOver(point: Vec3, farthest: number): number | null {
    return this.musculature.world().raycast(point, this.up.scale(-1), farthest, GROUND)?.distance ?? null;
  }

  /** Regions that are left out carry on as they were. */
  tense(strengths: Partial<Record<Region, number>>, beats: number): void {
    for (const [region, value] of Object.entries(strengths)) {
      for (const { strength } of this.anatomy.region(region as Region)) strength.fadeTo(value, beats * this.pace);
    }
  }

  /** Calls `each` in every step, with the share of the time that has gone. */
  *during(beats: number, each?: (share: number) => void): Script {
    for (const start = this.beats; this.beats < start + beats; yield) each?.((this.beats - start) / beats);
  }

  /** Until the chest has come down and stopped, or has failed to for that long. */
  *untilLanded(patience: number, each?: () => void): Script {
    const { chest } = this.anatomy;
    const { body } = chest;
    const start = body.position();
    const levelOf = (segment: Segment): number => segment.body.positionFrom(start).dot(this.up);
    const lowest = Math.min(...this.musculature.segments.map(levelOf));
    const [giveUp, cutOff] = [this.beats + patience, this.beats + LONGEST_DROP];
    for (let hasDropped = false; this.beats < cutOff; yield) {
      const isDropping = -body.linearVelocity().dot(this.up) > DROPPING_SPEED * this.pace;
      hasDropped ||= isDropping;
      if (!isDropping && (this.beats > giveUp || (hasDropped && levelOf(chest) < lowest / 2))) return;
      each?.();
    }
  }

  *goLimp(beats: number): Script {
    this.tense({ trunk: 0, head: 0, arms: 0, legs: 0 }, beats);
    yield* this.during(beats);
  }
}
