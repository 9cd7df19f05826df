import type { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';

interface Reading {
  readonly velocity: Vec3;
  readonly spin: Vec3;
  readonly rotation: Quat;
}

export const SAMPLE_SIZE = 6;

/** An accelerometer and a gyroscope at a body's centre of mass, with no noise and no limit to their range. */
export class Sensor {
  readonly #readings: Reading[] = [];

  constructor(
    private readonly body: GenericRigidBody,
    private readonly axes: Quat,
  ) {
    this.read();
  }

  /** Call it after each fixed step. */
  read(): void {
    const { body, axes } = this;
    this.#readings.push({
      velocity: body.linearVelocity(),
      spin: body.angularVelocity(),
      rotation: body.rotation().multiply(axes),
    });
  }

  /**
   * A sample is the mean over the time until the next, so a blow that is shorter than that is not missed, and the
   * samples add up to the true change of velocity. After the last reading the body keeps its motion.
   */
  samples(rate: number, seconds: number, hertz: number, gravity: Vec3): Float32Array {
    const samples = new Float32Array(SAMPLE_SIZE * (Math.floor(seconds * rate + 1e-6) + 1));
    const readings = this.#readings;
    const last = readings.length - 1;
    const stepsPerSample = hertz / rate;
    for (let sample = 0; sample * SAMPLE_SIZE < samples.length; sample++) {
      const from = sample * stepsPerSample;
      const to = (sample + 1) * stepsPerSample;
      let force = new Vec3();
      let spin = new Vec3();
      for (let step = Math.floor(from); step < to; step++) {
        const before = readings[Math.min(step, last)];
        const after = readings[Math.min(step + 1, last)];
        const share = (Math.min(to, step + 1) - Math.max(from, step)) / stepsPerSample;
        const rotation = before.rotation.slerp(after.rotation, 0.5);
        force = force.addScaled(
          rotation.unrotate(after.velocity.sub(before.velocity).scale(hertz).sub(gravity)),
          share,
        );
        spin = spin.addScaled(rotation.unrotate(before.spin.lerp(after.spin, 0.5)), share);
      }
      samples.set([...force.toArray(), ...spin.toArray()], sample * SAMPLE_SIZE);
    }
    return samples;
  }
}
