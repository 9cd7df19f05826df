import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import type { Car } from './car';
import { readCars, writeCar } from './codec';
import { isAwake, updateSleep } from './sleep';

export const vehicleSystems = new PerWorld((core) => new VehicleSystem(core));
const carsByBody = new WeakMap<GenericRigidBody, Car>();

const isOnItsBody = (car: Car): boolean => car.link === car.body.link;

export function carOf(body: GenericRigidBody): Car | null {
  const car = carsByBody.get(body);
  return car !== undefined && isOnItsBody(car) ? car : null;
}

/** A world's cars, in the order of making. */
class VehicleSystem implements WorldParticipant {
  readonly phase = 'vehicles';
  #cars: readonly Car[] = [];
  #loadedEpoch = -1;

  constructor(private readonly core: WorldCore) {
    core.participants.add(this);
  }

  cars(): readonly Car[] {
    if (!this.#cars.every(isOnItsBody)) this.replace(this.#cars.filter(isOnItsBody));
    return this.#cars;
  }

  /** Their bodies must be in the world. */
  replace(cars: readonly Car[]): void {
    for (const car of this.#cars) if (carsByBody.get(car.body) === car) carsByBody.delete(car.body);
    for (const car of cars) {
      car.link = car.body.link;
      carsByBody.set(car.body, car);
    }
    this.#cars = cars;
  }

  beforeFixedStep(): void {
    // If a caller's code threw after this, the same step is prepared again.
    if (this.#loadedEpoch === this.core.native.epoch) return;
    this.#loadedEpoch = this.core.native.epoch;
    const cars = this.cars();
    // Sleep comes first, since it takes away the forces on a whole island.
    for (const car of cars) updateSleep(car, cars);
    for (const car of cars) if (isAwake(car)) car.step();
  }
}

addSnapshotSection({
  name: 'vehicles',
  isHashed: true,
  write(core, out) {
    for (const car of vehicleSystems.existing(core)?.cars() ?? []) writeCar(out, car);
  },
  read(core, input, bodyById) {
    const cars = readCars(input, core, bodyById);
    return () => (cars.length > 0 ? vehicleSystems.of(core) : vehicleSystems.existing(core))?.replace(cars);
  },
});
