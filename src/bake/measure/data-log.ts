import type { Bone } from '../../model/skeleton';
import type { Figure } from '../fall/figure';
import { KEYS_PER_SECOND } from '../fall/recorder';
import type { ReleasedRagdoll } from '../fall/release';
import type { RecordSpec } from '../recipe';
import type { ContactSample, TakeData } from '../take';
import { sampleContacts } from './scenery-contacts';
import { Sensor } from './sensor';

/** Gathers the data that a recipe asks for besides keys. It changes nothing in the fall. */
export class DataLog {
  readonly #bones: readonly Bone[];
  readonly #positions: number[] = [];
  readonly #contacts: ContactSample[] = [];
  readonly #sensors: readonly Sensor[];
  #lastContacts: readonly ContactSample[] = [];
  #frameCount = 0;

  constructor(
    private readonly released: ReleasedRagdoll,
    figure: Figure,
    private readonly spec: RecordSpec,
  ) {
    const { pose, rig, world } = released;
    this.#bones = spec.joints ? pose.skeleton.bones.filter((bone) => bone.isJoint || rig.bones.includes(bone)) : [];
    const sensorBodies = (spec.sensors?.parts ?? []).map((part) => rig.parts.resolve(part));
    this.#sensors = sensorBodies.map((body) => new Sensor(rig.bodies[body], figure.axesOf(body)));
    if (sensorBodies.length > 0) {
      world.core.participants.add({ beforeFixedStep: () => world.tick() > 0 && this.#readSensors() });
    }
  }

  /** Call it once the pose has been written. */
  recordFrame(): void {
    const { released } = this;
    const frame = this.#frameCount++;
    for (const bone of this.#bones) {
      this.#positions.push(...released.pose.worldPosition(bone).scale(released.rig.metresPerUnit).toArray());
    }
    if (!this.spec.contacts) return;
    // What sleeps is not solved, and presses as it last did.
    this.#lastContacts = released.rig.bodies.every((body) => !released.world.awake(body))
      ? this.#lastContacts.map((contact) => ({ ...contact, frame }))
      : sampleContacts(released, frame);
    this.#contacts.push(...this.#lastContacts);
  }

  finish(): TakeData {
    const { joints, contacts, sensors } = this.spec;
    const { world } = this.released;
    const seconds = (this.#frameCount - 1) / KEYS_PER_SECOND;
    this.#readSensors();
    return {
      ...(joints && {
        joints: { bones: this.#bones.map(({ name }) => name), positions: Float32Array.from(this.#positions) },
      }),
      ...(contacts && { contacts: this.#contacts }),
      ...(sensors && {
        sensors: sensors.parts.map((part, i) => ({
          part,
          rate: sensors.rate,
          samples: this.#sensors[i].samples(sensors.rate, seconds, world.simulationHertz(), world.gravity()),
        })),
      }),
    };
  }

  #readSensors(): void {
    for (const sensor of this.#sensors) sensor.read();
  }
}
