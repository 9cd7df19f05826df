import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { Random } from '../../base/random';
import { DEGREE } from '../../base/units';
import { paceOf } from '../../ragdoll/profile/stature';
import { strike } from '../../ragdoll/rig/strike';
import type { Figure } from '../fall/figure';
import { KEYS_PER_SECOND } from '../fall/recorder';
import type { ReleasedRagdoll } from '../fall/release';
import { draw, pick } from '../ranges';
import type { BlowSpec } from '../recipe';
import type { Blow } from '../take';
import { aimAt } from './aim';
import { buckleKnees, centerOf, jolt, spinWhole } from './unbalance';

/** As a share of the height. A hand on the chest moves the whole torso, not one vertebra. */
const SPREAD = 0.22;

/** Where a shove lands, from 0 at the hips to 1 at the chest. */
const UP_THE_TRUNK = [0.3, 1.5] as const;

/** These are in radians per second. Without the buckle, straight legs stay locked and figures fall like planks. */
const KNEE_BUCKLE = [0.3, 3.5] as const;
const YAW = [-1.2, 1.2] as const;
const TRIP_PER_FAILURE = 1.2;

/** In m/s. */
const JOLT = 1.5;

/** The blow that fells one ragdoll. The momentum that the ragdoll gains is exactly its impulse. */
export class Shove {
  /** It is due after that many frames. */
  readonly frame: number;
  readonly #blow: Omit<Blow, 'impulse' | 'point'>;
  readonly #impulse: Vec3;
  readonly #heading: Vec3;
  readonly #usualStrength: number;
  readonly #trip: number;
  #point = Vec3.ZERO;

  /** Each earlier blow that left the figure propped up, or short of its scenery, makes this one trip it harder. */
  constructor(
    private readonly released: ReleasedRagdoll,
    private readonly figure: Figure,
    spec: BlowSpec,
    private readonly random: Random,
    private readonly failures: number,
  ) {
    const { bodies } = released.rig;
    const aim = aimAt(bodies, figure, random);
    this.#usualStrength = sum(bodies.map((body) => body.mass())) * paceOf(figure.profile.height) * aim.speed;
    const direction = draw(spec.direction ?? aim.direction, random);
    const elevation = draw(spec.elevation ?? aim.elevation, random);
    const strength = draw(spec.strength ?? this.#usualStrength, random);
    this.frame = Math.round(draw(spec.delay ?? 0, random) * KEYS_PER_SECOND);
    const part = pick(spec.parts ?? [null], random);

    this.#blow = { part, time: this.frame / KEYS_PER_SECOND, direction, elevation, strength };
    this.#heading = figure.toward(direction * DEGREE);
    const rise = elevation * DEGREE;
    this.#impulse = this.#heading.scale(strength * Math.cos(rise)).addScaled(Vec3.Y, strength * Math.sin(rise));
    this.#trip = aim.trip + failures * TRIP_PER_FAILURE;
  }

  /** The level direction in which the figure will go, with the momentum that it has already. */
  travelDirection(): Vec3 {
    const { bodies } = this.released.rig;
    const momentum = bodies.reduce((total, body) => total.addScaled(body.linearVelocity(), body.mass()), this.#impulse);
    return momentum.reject(Vec3.Y).normalize(this.#heading);
  }

  deliver(): void {
    const { rig, world } = this.released;
    const { part } = this.#blow;
    if (part === null) {
      this.#spreadOverTrunk();
    } else {
      this.#point = centerOf(rig.bodies[rig.parts.resolve(part)]);
      strike(world, rig, this.#impulse, this.#point);
    }
    this.#unbalance();
  }

  report(): Blow {
    return { ...this.#blow, impulse: this.#impulse.toArray(), point: this.#point.toArray() };
  }

  #spreadOverTrunk(): void {
    const { rig, world } = this.released;
    const centers = rig.bodies.map(centerOf);
    const spread = SPREAD * this.figure.profile.height;
    this.#point = centers[0].lerp(centers[this.figure.trunk], draw(UP_THE_TRUNK, this.random));
    const shares = rig.bodies.map(
      (body, i) => body.mass() * (1e-3 + Math.exp(-0.5 * (centers[i].distanceTo(this.#point) / spread) ** 2)),
    );
    const total = sum(shares);
    for (const [i, body] of rig.bodies.entries()) world.applyImpulse(body, this.#impulse.scale(shares[i] / total));
  }

  #unbalance(): void {
    const { random, failures } = this;
    const { ragdoll, rig } = this.released;
    const { profile, kind } = this.figure;
    const pace = paceOf(profile.height);
    // A blow on one part turns the figure by itself.
    const yaw =
      this.#blow.part === null ? draw(YAW, random) * Math.min(1, this.#blow.strength / this.#usualStrength) : 0;
    const tripAxis = Vec3.Y.cross(this.#heading);
    spinWhole(rig.bodies, tripAxis.scale(this.#trip / pace).addScaled(Vec3.Y, yaw / pace));
    buckleKnees(ragdoll, profile, () => draw(KNEE_BUCKLE, random) / pace);
    const canBuckle = kind === 'humanoid' && profile.bodies.some(({ role }) => role === 'lower_leg');
    if (!canBuckle) jolt(rig.bodies, random, JOLT * pace * (1 + 0.5 * failures));
  }
}
