/** The `vehicles` section of a snapshot. docs/snapshot-format.md gives the layout. */
import { checkInteger, checkNumber } from '../../base/checks';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type ByteReader, type ByteWriter, badSnapshot } from '../../physics/snapshot/bytes';
import type { WorldCore } from '../../physics/world/world-core';
import { Car } from './car';
import { REVERSE } from './drivetrain';
import { DRIVEN_WHEELS, FLAGS, NUMBERS, RANGES, readOptions, type VehicleSettings } from './tuning';

type Ranges<Key extends string> = Readonly<Record<Key, readonly [number, number]>>;

/** Far beyond what steps make, and small enough that they stay finite. */
const ANY = [-1e30, 1e30] as const;
const POSITIVE = [0, 1e30] as const;

const CONTROLS = { throttle: [-1, 1], steer: [-1, 1], brake: [0, 1], handbrake: [0, 1] } as const;
const CAR = { steer: [-1, 1], groundSpeed: ANY, stillSeconds: POSITIVE } as const;
const DRIVETRAIN = { gear: ANY, shifting: RANGES.shiftSeconds, rpm: POSITIVE } as const;
const WHEEL = {
  groundId: POSITIVE,
  extension: [0, RANGES.suspensionTravel[1]],
  spin: ANY,
  angle: ANY,
  load: POSITIVE,
  expectedSpeed: ANY,
  speedError: ANY,
  forceAlong: ANY,
  forceAcross: ANY,
  stretchAlong: ANY,
  stretchAcross: ANY,
  slipRatio: POSITIVE,
  sideSlip: POSITIVE,
} as const;

function writeNumbers<Key extends string>(
  out: ByteWriter,
  ranges: Ranges<Key>,
  from: Record<NoInfer<Key>, number>,
): void {
  for (const key in ranges) out.f64(from[key]);
}

function readNumbers<Key extends string>(
  input: ByteReader,
  ranges: Ranges<Key>,
  into: Record<NoInfer<Key>, number>,
): void {
  for (const key in ranges) into[key] = checkNumber(input.f64(), `a vehicle's ${key}`, ranges[key][0], ranges[key][1]);
}

export function writeCar(out: ByteWriter, car: Car): void {
  const { tuning } = car;
  out.id(car.body.id() as number);
  writeNumbers(out, RANGES, tuning);
  for (const key of FLAGS) out.flag(tuning[key]);
  out.choice(DRIVEN_WHEELS, tuning.drivenWheels);
  for (const list of [tuning.torqueCurve, tuning.gearRatios]) {
    out.u8(list.length);
    for (const value of list) out.f64(value);
  }
  writeNumbers(out, CONTROLS, car.controls);
  writeNumbers(out, CAR, car);
  writeNumbers(out, DRIVETRAIN, car.drivetrain);
  for (const { state } of car.wheels) writeNumbers(out, WHEEL, state);
}

function readTuning(input: ByteReader): VehicleSettings {
  const list = (): number[] => Array.from({ length: input.u8() }, () => input.f64());
  return readOptions({
    ...Object.fromEntries(NUMBERS.map((key) => [key, input.f64()])),
    ...Object.fromEntries(FLAGS.map((key) => [key, input.flag()])),
    drivenWheels: input.choice(DRIVEN_WHEELS),
    torqueCurve: list(),
    gearRatios: list(),
  }) as VehicleSettings;
}

function readCar(input: ByteReader, core: WorldCore, body: GenericRigidBody): Car {
  if (body.type() !== 'dynamic') throw badSnapshot("a vehicle's chassis is not dynamic");
  const car = new Car(core, body, readTuning(input));
  readNumbers(input, CONTROLS, car.controls);
  readNumbers(input, CAR, car);
  readNumbers(input, DRIVETRAIN, car.drivetrain);
  const { gear } = car.drivetrain;
  if (gear !== REVERSE) checkInteger(gear, "a vehicle's gear", 1, car.tuning.gearRatios.length);
  for (const { state } of car.wheels) readNumbers(input, WHEEL, state);
  return car;
}

/** They are not yet among their world's cars. */
export function readCars(input: ByteReader, core: WorldCore, bodyById: (id: number) => GenericRigidBody): Car[] {
  const cars: Car[] = [];
  while (input.left() > 0) cars.push(readCar(input, core, bodyById(input.id())));
  if (new Set(cars.map(({ body }) => body)).size < cars.length) throw badSnapshot('two vehicles have one chassis');
  return cars;
}
