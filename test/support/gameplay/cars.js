const { GenericRigidBody: Body, Quat, Vec3, Vehicle } = require('tumblebone');
const { describeEngines } = require('../engines');

const MASS = 1300;
const SHAPE = { wheelbase: 2.6, track: 1.6, wheelHeight: -0.3, wheelRadius: 0.38, suspensionTravel: 0.3 };
/** Of the chassis's middle: the hubs' depth, half of the travel and the radius. */
const RIDE_HEIGHT = 0.3 + 0.15 + 0.38;
/** Four discs of 1.5% of the mass each add half of that to what the drive must speed up. */
const ROLLING_MASS = MASS * 1.03;
const LOSSLESS = { dragArea: 0, rollingResistance: 0 };
const WHEELS = [0, 1, 2, 3];

const tiltOf = (body) => body.rotation().rotate(Vec3.Y).angleTo(Vec3.Y);

/** Declares tests for each engine and rate. `makeCar` stands a car on a plane, or on what `terrain` adds. */
function describeCars(title, rates, declare) {
  for (const hertz of rates) {
    describeEngines(`${title} at ${hertz} Hz`, (tools) => {
      const makeCar = (options = {}, { speed = 0, rotation = Quat.IDENTITY, terrain } = {}) => {
        const world = tools.makeWorld([], { hertz });
        const up = rotation.rotate(Vec3.Y);
        const ground = terrain ? terrain(world) : world.addPlaneCollider(up, 0);
        const body = Body.box([0.9, 0.4, 2], MASS)
          .teleport(up.scale(RIDE_HEIGHT), rotation)
          .setLinearVelocity(rotation.rotate(new Vec3(0, 0, -speed)));
        const car = new Vehicle(world, body, { ...SHAPE, ...options });
        /** Stops early once `watch` returns true. Returns the seconds taken. */
        const run = (seconds, watch = () => {}) => {
          for (let tick = 1; tick <= Math.round(seconds * hertz); tick++) {
            world.stepTicks();
            if (watch(tick / hertz) === true) return tick / hertz;
          }
          return seconds;
        };
        return { world, ground, body, car, run };
      };
      declare({ ...tools, hertz, makeCar });
    });
  }
}

module.exports = { LOSSLESS, MASS, RIDE_HEIGHT, ROLLING_MASS, SHAPE, WHEELS, describeCars, tiltOf };
