import { Frame } from '../../base/math/frame';
import { nlerp, toRotationVector, unrotate } from '../../base/math/in-place-rotations';
import { mix, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { pushRecord } from '../../physics/records';
import type { BodyLink } from '../../physics/world/native-world';
import type { StepListener } from '../rig/rig';
import type { SkeletonRagdoll } from '../skeleton-ragdoll';
import { MassData } from './mass-data';

export interface SpringSettings {
  /** In Hz. */
  readonly frequency: number;
  readonly dampingRatio: number;
  /** On each body, in N and N·m. */
  readonly maxForce: number;
  readonly maxTorque: number;
}

interface SprungBody {
  readonly body: GenericRigidBody;
  /** Its targets in the last two frames. */
  before: Frame;
  after: Frame;
  /** As it was when the body last entered a world, which it does to go limp. */
  measured: { readonly link: BodyLink; readonly mass: MassData } | null;
}

const [target, rotation, turn] = [new Frame(), new Quat(), new Quat()];
const [error, speed, arm] = [new Vec3(), new Vec3(), new Vec3()];

function capLength(v: Vec3, most: number): Vec3 {
  const scale = Math.min(1, most / (v.length() || 1));
  return v.set(v.x * scale, v.y * scale, v.z * scale);
}

/** Pulls each of some bodies toward its animation target, by a force and a torque from outside the ragdoll. */
export class BodySprings implements StepListener {
  readonly #sprung: readonly SprungBody[];
  /** For the coming frame, and for the one that is being stepped. */
  #next: { readonly settings: SpringSettings; readonly weight: number } | null = null;
  #order: { readonly settings: SpringSettings; readonly weight: number } | null = null;
  readonly #progress = { weight: 0 };
  /** For each unit of mass or inertia. */
  readonly #gains = { stiffness: 0, damping: 0 };

  constructor(
    private readonly ragdoll: SkeletonRagdoll,
    bodies: readonly GenericRigidBody[],
  ) {
    this.#sprung = bodies.map((body) => ({ body, before: target, after: target, measured: null }));
    ragdoll.presence.listeners = [...ragdoll.presence.listeners, this];
  }

  /** For the coming frame only, so that a module which is no longer ticked no longer pulls. */
  pull(settings: SpringSettings, weight: number): void {
    this.#next = { settings, weight };
  }

  beginFrame(): void {
    const wasPulling = this.#order !== null;
    this.#order = this.#next;
    this.#next = null;
    this.#progress.weight = 0;
    if (this.#order === null) return;
    for (const sprung of this.#sprung) {
      const now = this.ragdoll.animationTarget(sprung.body) as Frame;
      sprung.before = wasPulling ? sprung.after : now;
      sprung.after = now;
    }
  }

  beforeFixedStep(progress: number): void {
    if (this.#order === null) return;
    const { settings, weight } = this.#order;
    this.#progress.weight = Math.max(this.#progress.weight, progress);
    this.#findGains(settings, weight);
    for (const sprung of this.#sprung) {
      const { body, before, after } = sprung;
      const { link } = body;
      if (link === null || body.type() !== 'dynamic') continue;
      if (sprung.measured?.link !== link || sprung.measured.mass.mass !== body.mass()) {
        sprung.measured = { link, mass: new MassData(body) };
      }
      mix(before.position, after.position, this.#progress, target.position);
      nlerp(before.rotation, after.rotation, this.#progress.weight, target.rotation);
      this.#push(sprung.measured.mass, link, settings);
    }
  }

  afterRestore(): void {}

  /** A force lasts a whole step, so gains beyond what one step can use would overshoot more each time. They are held to that. */
  #findGains({ frequency, dampingRatio }: SpringSettings, weight: number): void {
    const { hertz, substepCount } = this.ragdoll.world().core.native.settings;
    const rate = Math.min(2 * Math.PI * frequency, hertz);
    const stiffness = weight * rate * rate;
    const damping = weight * 2 * dampingRatio * rate;
    const scale = 1 / Math.max(1, (damping + stiffness / hertz) / hertz);
    this.#gains.stiffness = scale * stiffness;
    // The spring is measured in the first substep and pushes through them all, which this much damping makes up for.
    this.#gains.damping = scale * (damping + (stiffness * (substepCount - 1)) / (2 * substepCount * hertz));
  }

  #push(mass: MassData, { world, id }: BodyLink, { maxForce, maxTorque }: SpringSettings): void {
    const { body, center } = mass;
    body.rotation(rotation);
    subtract(target.rotation.rotate(center, error), rotation.rotate(center, arm), error);
    subtract(error, body.positionFrom(target.position, arm), error);
    const { x, y, z } = this.#accelerate(body.linearVelocity(speed));
    error.set(mass.mass * x, mass.mass * y, mass.mass * z);
    world.open().applyForce(id, pushRecord(capLength(error, maxForce), null));

    toRotationVector(target.rotation.multiply(rotation.invert(turn), turn), error);
    rotation.rotate(mass.timesInertia(unrotate(rotation, this.#accelerate(body.angularVelocity(speed)))), error);
    world.open().applyTorque(id, pushRecord(capLength(error, maxTorque), null));
  }

  /** Turns `error` into the acceleration that is wanted. */
  #accelerate(velocity: Vec3): Vec3 {
    const { stiffness, damping } = this.#gains;
    return error.set(
      stiffness * error.x - damping * velocity.x,
      stiffness * error.y - damping * velocity.y,
      stiffness * error.z - damping * velocity.z,
    );
  }
}
