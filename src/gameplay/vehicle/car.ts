import { addScaled } from '../../base/math/in-place-vectors';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import type { WorldCore } from '../../physics/world/world-core';
import type { CarStep } from './car-step';
import { Controls, Drivetrain, IDLE } from './drivetrain';
import { SolverBody } from './solver-body';
import { Suspension } from './suspension';
import type { VehicleSettings } from './tuning';
import { Tyre } from './tyre';
import { Wheel } from './wheel';
import { WheelCaster } from './wheel-caster';

export const WHEEL_COUNT = 4;
const ITERATIONS = 6;
/** Of the chassis's mass. A wheel is a disc. */
const WHEEL_MASS = 0.015;
/** Of the chassis's mass. Anything lighter gets less of a wheel's force, which would fire it away. */
const MIN_GROUND_MASS = 0.1;
/** From straight ahead to full lock. */
const STEERING_SECONDS = 0.2;
const AIR_DENSITY = 1.225;

const force = new Vec3();
const scratch = new Vec3();
const groundVelocity = new Vec3();

/** The state behind a `Vehicle`, and its fixed step, which turns that state into forces. */
export class Car implements CarStep {
  readonly controls = new Controls();
  readonly drivetrain = new Drivetrain();
  /** Where the steering has got to, from -1 to 1. */
  steer = 0;
  /** How fast the ground moves in the way that the car faces. */
  groundSpeed = 0;
  stillSeconds = 0;
  /** The body's, when the car was put on it. A body that leaves its world takes the car with it. */
  link: BodyLink | null = null;

  readonly chassis = new SolverBody();
  readonly wheels = Array.from({ length: WHEEL_COUNT }, (_, index) => new Wheel(index, this.chassis));
  readonly up = new Vec3();
  seconds = 0;
  weight = 0;
  speed = 0;
  isOnGround = false;
  readonly #forward = new Vec3();
  readonly #grounds = this.wheels.map(() => new SolverBody());
  #groundCount = 0;
  readonly #suspensions = this.wheels.map((wheel, i) => new Suspension(wheel, this.wheels[i ^ 1]));
  readonly #tyres = this.wheels.map((wheel) => new Tyre(wheel));
  #caster: WheelCaster | null = null;

  constructor(
    readonly core: WorldCore,
    readonly body: GenericRigidBody,
    public tuning: VehicleSettings,
  ) {}

  /** Has the wheels roll at the body's speed. */
  start(): void {
    this.#place();
    this.drivetrain.rpm = IDLE * this.tuning.redlineRpm;
    for (const { state } of this.wheels) {
      state.extension = this.tuning.suspensionTravel / 2;
      state.spin = this.chassis.velocity.dot(this.#forward) / this.tuning.wheelRadius;
    }
  }

  retune(tuning: VehicleSettings): void {
    this.tuning = tuning;
    this.#caster = null;
    this.drivetrain.gear = Math.min(this.drivetrain.gear, tuning.gearRatios.length);
    for (const { state } of this.wheels) state.extension = Math.min(state.extension, tuning.suspensionTravel);
  }

  groundOf({ state }: Wheel): GenericRigidBody | null {
    return this.core.contents.bodies.byId(state.groundId) ?? null;
  }

  /** Casts one wheel, and changes no state. */
  probe(wheel: Wheel): GenericRigidBody | null {
    this.#place();
    return this.#cast(wheel);
  }

  step(): void {
    this.seconds = 1 / this.core.native.settings.hertz;
    const turn = this.seconds / STEERING_SECONDS;
    this.steer = clamp(this.controls.steer, this.steer - turn, this.steer + turn);
    this.#place();
    this.#findGround();
    this.#setTorques();
    this.#addWeightAndDrag();
    this.#solve();
    this.#push();
  }

  #place(): void {
    const { chassis, tuning, up } = this;
    chassis.load(this.body, 0);
    chassis.rotation.rotate(up.set(0, 1, 0), up);
    chassis.rotation.rotate(this.#forward.set(0, 0, -1), this.#forward);
    const height = chassis.localCenter.y - tuning.wheelHeight + tuning.suspensionTravel / 2 + tuning.wheelRadius;
    addScaled(chassis.center, up, Math.min(0, tuning.centerOfMassHeight - height));
  }

  #cast(wheel: Wheel): GenericRigidBody | null {
    wheel.steer(this.tuning, this);
    wheel.place(this.tuning, this.chassis);
    this.#caster ??= new WheelCaster(this.core, this.body, this.tuning);
    return this.#caster.findGround(wheel, this.up);
  }

  #findGround(): void {
    const { tuning, chassis, wheels } = this;
    let touching = 0;
    this.#groundCount = 0;
    groundVelocity.set(0, 0, 0);
    for (let i = 0; i < WHEEL_COUNT; i++) {
      const wheel = wheels[i];
      const body = this.#cast(wheel);
      wheel.inertia = (WHEEL_MASS * chassis.mass * tuning.wheelRadius * tuning.wheelRadius) / 2;
      wheel.ground = null;
      wheel.state.groundId = body?.link?.id ?? 0;
      if (body === null) {
        wheel.state.extension = tuning.suspensionTravel;
        wheel.state.load = 0;
        continue;
      }
      const ground = this.#loadGround(body);
      wheel.standOn(ground, this.up, tuning);
      wheel.friction = tuning.grip * (tuning.usesGroundFriction ? body.definition.properties.friction : 1);
      addScaled(groundVelocity, ground.velocityAt(wheel.point, scratch), 1);
      touching++;
    }
    this.isOnGround = touching > 0;
    this.groundSpeed = groundVelocity.dot(this.#forward) / Math.max(1, touching);
    this.speed = chassis.velocity.dot(this.#forward) - this.groundSpeed;
  }

  /** Wheels on one body share its copy, and so feel each other through it. */
  #loadGround(body: GenericRigidBody): SolverBody {
    for (let i = 0; i < this.#groundCount; i++) if (this.#grounds[i].id === body.link?.id) return this.#grounds[i];
    return this.#grounds[this.#groundCount++].load(body, MIN_GROUND_MASS * this.chassis.mass);
  }

  #setTorques(): void {
    const { drivetrain, controls, tuning, wheels } = this;
    drivetrain.chooseGear(this, controls);
    drivetrain.turn(this, wheels);
    for (let i = 0; i < WHEEL_COUNT; i++) {
      const wheel = wheels[i];
      const handbrake = wheel.isFront ? 0 : controls.handbrake * tuning.handbrakeTorque;
      wheel.brakeTorque += drivetrain.brake * tuning.brakeTorque * (wheel.isFront ? 1 : 0.5) + handbrake;
      this.#tyres[i].prepare(this, handbrake > 0);
    }
  }

  /** The engine adds the weight itself, but the wheels must know the velocity that it will make. */
  #addWeightAndDrag(): void {
    const { chassis, seconds } = this;
    const { gravity } = this.core.native.settings;
    const { gravityScale } = this.body.definition.properties;
    const drag = (AIR_DENSITY * this.tuning.dragArea * chassis.velocity.length()) / 2;
    addScaled(chassis.force, chassis.velocity, -drag / (1 + drag * seconds * chassis.inverseMass));
    addScaled(chassis.velocity, chassis.force, seconds * chassis.inverseMass);
    addScaled(chassis.velocity, gravity, seconds * gravityScale);
    this.weight = chassis.mass * gravity.length() * Math.abs(gravityScale);
  }

  /** Gauss-Seidel over the wheels, from the last step's forces. */
  #solve(): void {
    const { wheels } = this;
    for (let i = 0; i < WHEEL_COUNT; i++) {
      if (wheels[i].ground === null) continue;
      this.#suspensions[i].prepare(this);
      // Whatever holds the ground up is taken to bear the same load again.
      wheels[i].normal.push(false);
      wheels[i].along.push();
      wheels[i].across.push();
    }
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      // Going back and forth favours neither side of the car.
      const flip = iteration % 2 === 0 ? 0 : WHEEL_COUNT - 1;
      for (let i = 0; i < WHEEL_COUNT; i++) {
        if (wheels[i ^ flip].ground !== null) this.#suspensions[i ^ flip].solve(this.#suspensions[i ^ flip ^ 1]);
      }
      for (let i = 0; i < WHEEL_COUNT; i++) if (wheels[i ^ flip].ground !== null) this.#tyres[i ^ flip].solve(this);
    }
  }

  /** As forces, which the engine spreads over its substeps as it does gravity. Impulses would make a car at rest hop. */
  #push(): void {
    for (let i = 0; i < WHEEL_COUNT; i++) {
      const { ground, point } = this.wheels[i];
      this.#tyres[i].finish(this);
      if (ground === null) continue;
      this.#suspensions[i].finish(this);
      this.wheels[i].force(force);
      this.chassis.addForce(force, point, 1);
      ground.addForce(force, point, -1);
    }
    const addon = this.core.native.open();
    this.chassis.push(addon);
    for (let i = 0; i < this.#groundCount; i++) this.#grounds[i].push(addon);
  }
}
