import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { WorldParticipant } from '../../physics/participants';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldCore } from '../../physics/world-core';
import type { Car } from './car';
import { readCars, writeCar } from './codec';
import { isAwake, updateSleep } from './sleep';

const fleets = new WeakMap<WorldCore, Fleet>();

const isOnItsBody = (car: Car): boolean => car.link === car.body.link;

/** A world's cars, in the order of making. */
export class Fleet implements WorldParticipant {
  #cars: readonly Car[] = [];
  #byBody = new Map<GenericRigidBody, Car>();
  #loadedEpoch = -1;

  private constructor(private readonly core: WorldCore) {}

  static of(core: WorldCore): Fleet {
    let fleet = fleets.get(core);
    if (fleet === undefined) {
      fleet = new Fleet(core);
      fleets.set(core, fleet);
      core.participants.add(fleet);
    }
    return fleet;
  }

  cars(): readonly Car[] {
    if (!this.#cars.every(isOnItsBody)) this.replace(this.#cars.filter(isOnItsBody));
    return this.#cars;
  }

  carOn(body: GenericRigidBody): Car | null {
    const car = this.#byBody.get(body);
    return car !== undefined && isOnItsBody(car) ? car : null;
  }

  /** Their bodies must be in the world. */
  replace(cars: readonly Car[]): void {
    for (const car of cars) car.link = car.body.link;
    this.#cars = cars;
    this.#byBody = new Map(cars.map((car) => [car.body, car]));
  }

  applyLoads(): void {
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
    for (const car of fleets.get(core)?.cars() ?? []) writeCar(out, car);
  },
  read(core, input, bodyById) {
    const cars = readCars(input, core, bodyById);
    return () => (cars.length > 0 ? Fleet.of(core) : fleets.get(core))?.replace(cars);
  },
});
