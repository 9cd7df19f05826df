import { checkInstance, checkInteger, checkNumber, checkObject } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Frame } from '../../base/math/frame';
import { addScaled } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { type BodyOrCollider, unlessCollider } from '../../physics/bodies/static-collider';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldCore } from '../../physics/world/world-core';
import { bodyOf, openCore } from '../common/arguments';
import { Car, WHEEL_COUNT } from './car';
import { wake } from './sleep';
import { SolverBody } from './solver-body';
import { readOptions, type VehicleOptions, type VehicleSettings, withDefaults } from './tuning';
import { carOf, vehicleSystems } from './vehicle-system';
import type { Wheel } from './wheel';

/** Neither is negative. Past about 0.2 and 0.15 a tyre would squeal and leave marks. */
export interface WheelSlip {
  /** The tread's speed over the ground along the wheel, as a share of the hub's. It is 1 for a locked wheel. */
  ratio: number;
  /** Between where the wheel points and where it goes, in radians. */
  angle: number;
}

/** By chassis. A restore makes new cars, and these stay the same. */
const vehicles = new WeakMap<GenericRigidBody, Vehicle>();
const vector = new Vec3();
const turn = new Quat();
/** In place of options, for a car that a restore has made. */
const RESTORED: VehicleOptions = {};

function buildCar(core: WorldCore, chassis: GenericRigidBody, given: VehicleOptions): void {
  if (chassis.type() !== 'dynamic') {
    throw new TumbleboneError('INVALID_ARGUMENT', `chassis must be a dynamic body, not a ${chassis.type()} one`);
  }
  const system = vehicleSystems.of(core);
  if (carOf(chassis) !== null) throw new TumbleboneError('INVALID_STATE', 'The chassis already has a vehicle');
  core.world.add(chassis);
  const car = new Car(core, chassis, withDefaults(given, new SolverBody().load(chassis, 0)));
  car.start();
  system.replace([...system.cars(), car]);
  wake(car);
}

/**
 * A four-wheeled car on a dynamic body, which its world steps. Forward is the body's -z and up is its +y. Wheels 0 to 3
 * are front left, front right, rear left and rear right.
 *
 * ```ts
 * const car = new Vehicle(world, GenericRigidBody.box([0.9, 0.4, 2], 1300).at(0, 1, 0));
 * car.drive(1, 0.3);
 * world.step(1 / 60);
 * ```
 */
export class Vehicle {
  readonly #core: WorldCore;
  readonly #chassis: GenericRigidBody;

  /** Adds the chassis to the world if need be. What the options leave out is sized to the chassis. */
  constructor(world: RigidBodyWorld, chassis: GenericRigidBody, options: VehicleOptions = {}) {
    this.#core = openCore(world);
    this.#chassis = checkInstance(chassis, 'chassis', GenericRigidBody);
    if (options !== RESTORED) buildCar(this.#core, chassis, readOptions(options));
    vehicles.set(chassis, this);
  }

  /** In the order of making. This is how to find them after a restore in a fresh world. */
  static all(world: RigidBodyWorld): Vehicle[] {
    const core = openCore(world);
    return vehicleSystems.existing(core)?.cars().map(Vehicle.#handleOf) ?? [];
  }

  /** Whose chassis that is, or that hit found; null if nobody's. */
  static of(found: GenericRigidBody | BodyOrCollider | null): Vehicle | null {
    const body = bodyOf(found);
    const car = body === null ? null : carOf(body);
    return car && Vehicle.#handleOf(car);
  }

  static #handleOf({ core, body }: Car): Vehicle {
    const known = vehicles.get(body);
    return known !== undefined && known.#core === core ? known : new Vehicle(core.world, body, RESTORED);
  }

  /** Takes the wheels off, and leaves the chassis in the world. Closing twice is harmless. */
  close(): void {
    const car = this.#find();
    if (car === null) return;
    wake(car);
    const system = vehicleSystems.of(this.#core);
    system.replace(system.cars().filter((other) => other !== car));
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Also true once the chassis has left its world. */
  closed(): boolean {
    return this.#find() === null;
  }

  chassis(): GenericRigidBody {
    return this.#chassis;
  }

  /** Every setting, those that were left to their defaults too. */
  settings(): VehicleSettings {
    return { ...this.#car().tuning };
  }

  /** Changes just the settings that are given. */
  configure(options: VehicleOptions): this {
    const given = readOptions(options);
    const car = this.#car();
    car.retune({ ...car.tuning, ...given });
    wake(car);
    return this;
  }

  /**
   * Sets the controls until the next call. Throttle and steer are from -1 to 1, and the brakes from 0 to 1. A positive
   * steer turns right. A throttle against the way that the car goes brakes it, and then drives it the other way.
   */
  drive(throttle: number, steer = 0, brake = 0, handbrake = 0): this {
    checkNumber(throttle, 'throttle', -1, 1);
    checkNumber(steer, 'steer', -1, 1);
    checkNumber(brake, 'brake', 0, 1);
    checkNumber(handbrake, 'handbrake', 0, 1);
    const car = this.#car();
    const { controls } = car;
    if (brake < controls.brake || handbrake < controls.handbrake) wake(car);
    controls.throttle = throttle;
    controls.steer = steer;
    controls.brake = brake;
    controls.handbrake = handbrake;
    return this;
  }

  /** Forward, in m/s, over what the wheels stand on. It is negative when the car goes backward. */
  speed(): number {
    const { groundSpeed } = this.#car();
    const velocity = this.#chassis.linearVelocity(vector);
    return -this.#chassis.rotation(turn).invert(turn).rotate(velocity, vector).z - groundSpeed;
  }

  rpm(): number {
    return this.#car().drivetrain.rpm;
  }

  /** From 1 up, or -1 for reverse. */
  gear(): number {
    return this.#car().drivetrain.gear;
  }

  /** The hub in world space, steered and spun, with the axle along x. */
  wheelTransform(index: number, out = new Frame()): Frame {
    const car = this.#car();
    const wheel = this.#wheel(index);
    const { position, rotation } = checkInstance(out, 'out', Frame);
    wheel.localMount(car.tuning, position).y -= wheel.state.extension;
    this.#chassis.rotation(rotation).rotate(position, position);
    addScaled(position, this.#chassis.position(vector), 1);
    rotation.multiply(wheel.steer(car.tuning, car), rotation);
    rotation.multiply(turn.set(-Math.sin(wheel.state.angle / 2), 0, 0, Math.cos(wheel.state.angle / 2)), rotation);
    return out;
  }

  wheelSlip(index: number, out: WheelSlip = { ratio: 0, angle: 0 }): WheelSlip {
    const { slipRatio, sideSlip } = this.#wheel(index).state;
    checkObject(out, 'out').ratio = slipRatio;
    out.angle = Math.atan(sideSlip);
    return out;
  }

  /** Whether it reached the ground in the last fixed step. */
  wheelContact(index: number): boolean {
    return this.#wheel(index).state.groundId !== 0;
  }

  /** What it stood on in the last fixed step. Null in the air, or if that has been removed. */
  wheelGround(index: number): BodyOrCollider | null {
    const body = this.#car().groundOf(this.#wheel(index));
    return body && { body: unlessCollider(body), collider: body.collider };
  }

  /** How hard it presses on the ground, in newtons. */
  wheelLoad(index: number): number {
    return this.#wheel(index).state.load;
  }

  /** In rad/s, and positive when it rolls forward. */
  wheelSpin(index: number): number {
    return this.#wheel(index).state.spin;
  }

  /** From 0 where it hangs lowest to 1 on the bump stop. It is 0.5 at rest. */
  wheelCompression(index: number): number {
    return 1 - this.#wheel(index).state.extension / this.#car().tuning.suspensionTravel;
  }

  #find(): Car | null {
    const car = carOf(this.#chassis);
    return vehicles.get(this.#chassis) === this && car?.core === this.#core ? car : null;
  }

  #car(): Car {
    this.#core.native.open();
    const car = this.#find();
    if (car !== null) return car;
    throw new TumbleboneError('INVALID_STATE', 'The vehicle is closed, or its chassis has left the world');
  }

  #wheel(index: number): Wheel {
    return this.#car().wheels[checkInteger(index, 'index', 0, WHEEL_COUNT - 1)];
  }
}
