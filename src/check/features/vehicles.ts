import { described, flag, listOf, numberIn, optional, text, word } from '../../base/json/json-type';
import { Vec3 } from '../../base/math/vec3';
import { ANGLE, ANGULAR_SPEED, dimension, FREQUENCY, LENGTH, SPEED, TORQUE } from '../../base/units';
import type { Vehicle } from '../../gameplay/vehicle/vehicle';
import { action, type Feature, isInstanceOf, type Kind, namedThings, type Pen, thing } from '../feature';
import { flagOf, numberOf, rotationOf, Unavailable, vectorOf } from '../quantity';
import { FORCE, PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import { amount, fields, seconds, yes } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { BODY } from './bodies';
import { bodyOf, presentBodies } from './measures';

const AREA = dimension('m^2', '0.6 or "6.5 ft^2"', { 'm²': 1 });
const WHEELS = ['0', '1', '2', '3'];
const RIM_POINTS = 16;

const length = optional(amount(LENGTH, 0));
const torque = optional(amount(TORQUE, 0));
const plain = optional(numberIn(0));
const share = numberIn(0, 1);

const TUNING = {
  wheelbase: length,
  track: length,
  wheelHeight: optional(amount(LENGTH)),
  wheelRadius: length,
  wheelWidth: length,
  suspensionTravel: length,
  suspensionHertz: optional(amount(FREQUENCY, 0)),
  suspensionDampingRatio: plain,
  antiRoll: plain,
  centerOfMassHeight: length,
  maxTorque: torque,
  redlineRpm: plain,
  torqueCurve: optional(listOf(share)),
  gearRatios: optional(listOf(numberIn(0))),
  reverseRatio: plain,
  finalDriveRatio: plain,
  shiftSeconds: optional(seconds),
  drivenWheels: optional(word(['front', 'rear', 'all'])),
  differentialLock: optional(share),
  steeringLock: optional(amount(ANGLE, 0)),
  grip: plain,
  usesGroundFriction: optional(flag),
  brakeTorque: torque,
  handbrakeTorque: torque,
  antiLock: optional(flag),
  tractionControl: optional(flag),
  rollingResistance: optional(share),
  dragArea: optional(amount(AREA, 0)),
};

const DEFINITION = fields({ chassis: described('A dynamic body.', text), ...TUNING });

const CONTROLS = fields({
  throttle: optional(numberIn(-1, 1), 0),
  steer: optional(numberIn(-1, 1), 0),
  brake: optional(share, 0),
  handbrake: optional(share, 0),
});

function afterFirstStep<T>({ world }: Simulation, read: () => T): () => T {
  return () => {
    if (world.tick() === 0) throw new Unavailable('wheels have not looked for the ground before the first step');
    return read();
  };
}

const absenceOf = (car: Vehicle): string | null => (car.closed() ? 'has been removed' : null);

const WHEEL: Kind<{ car: Vehicle; index: number }> = {
  noun: 'wheel',
  members: ({ car, index }, simulation) => {
    const stepped = <T>(read: () => T): (() => T) => afterFirstStep(simulation, read);
    return {
      position: vectorOf(LENGTH, () => car.wheelTransform(index).position),
      rotation: rotationOf(() => car.wheelTransform(index).rotation),
      spin: numberOf(ANGULAR_SPEED, () => car.wheelSpin(index)),
      compression: numberOf(
        PLAIN,
        stepped(() => car.wheelCompression(index)),
      ),
      load: numberOf(
        FORCE,
        stepped(() => car.wheelLoad(index)),
      ),
      slipRatio: numberOf(
        PLAIN,
        stepped(() => car.wheelSlip(index).ratio),
      ),
      slipAngle: numberOf(
        ANGLE,
        stepped(() => car.wheelSlip(index).angle),
      ),
      contact: flagOf(stepped(() => car.wheelContact(index))),
      on(name) {
        const bodies = presentBodies(name, simulation);
        if (simulation.solids(name)().includes(car.chassis())) throw refusal('no wheel stands on its own chassis');
        return flagOf(
          stepped(() => {
            const ground = car.wheelGround(index);
            const solid = ground?.body ?? ground?.collider;
            return bodies().some((body) => solid && body === bodyOf(solid));
          }),
        );
      },
    };
  },
  absence: ({ car }) => absenceOf(car),
};

function drawWheels(car: Vehicle, pen: Pen): void {
  if (car.closed()) return;
  const { wheelRadius } = car.settings();
  for (const index of WHEELS.keys()) {
    const hub = car.wheelTransform(index);
    const rim = Array.from({ length: RIM_POINTS }, (_, i) => {
      const angle = (2 * Math.PI * i) / RIM_POINTS;
      return hub.toWorld(new Vec3(0, Math.cos(angle), Math.sin(angle)).scale(wheelRadius));
    });
    for (const [i, point] of rim.entries()) pen(point, rim[(i + 1) % RIM_POINTS]);
    pen(hub.position, rim[0]);
  }
}

const VEHICLE: Kind<Vehicle> = {
  noun: 'vehicle',
  members: (car, simulation) => ({
    ...BODY.members(car.chassis(), simulation),
    speed: numberOf(SPEED, () => car.speed()),
    rpm: numberOf(PLAIN, () => car.rpm()),
    gear: numberOf(PLAIN, () => car.gear()),
    wheelsOnGround: numberOf(
      PLAIN,
      afterFirstStep(simulation, () => WHEELS.filter((_, index) => car.wheelContact(index)).length),
    ),
    wheel(index) {
      if (!WHEELS.includes(index)) throw refusal('a wheel is 0, 1, 2 or 3, from front left to rear right');
      return thing(WHEEL, { car, index: Number(index) });
    },
  }),
  actions: {
    drive: action(CONTROLS, (car, { throttle, steer, brake, handbrake }) =>
      car.drive(throttle, steer, brake, handbrake),
    ),
    set: action(fields(TUNING), (car, changes) => car.configure(changes)),
    remove: action(yes, (car) => !car.closed() && car.close()),
  },
  absence: absenceOf,
  solids: (car) => [car.chassis()],
  draw: drawWheels,
};

export const vehicles: Feature = {
  ...namedThings('vehicles', 'Cars, by name.', DEFINITION, async ({ chassis, ...tuning }, simulation) => {
    const { Vehicle } = await import('../../gameplay/vehicle/vehicle');
    return thing(VEHICLE, new Vehicle(simulation.world, simulation.body(chassis), tuning));
  }),
  kinds: [VEHICLE],
  adopt: (object) => (isInstanceOf<Vehicle>('Vehicle', object) ? thing(VEHICLE, object) : null),
};
