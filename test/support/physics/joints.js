const { DistanceJoint, GenericRigidBody: Body, PrismaticJoint, RevoluteJoint, Vec3 } = require('tumblebone');
const { STEP, run } = require('../engines');

const SUBSTEP = STEP / 4;
const MASS = 2;
const RADIUS = 0.5;
const INERTIA = 0.4 * MASS * RADIUS ** 2;

/** A ball at the origin, on which the joints below act through its centre. */
const makeBall = () => Body.sphere(RADIUS, MASS);

const alongX = {
  inertia: MASS,
  speedOf: (body) => body.linearVelocity().x,
  setSpeed: (body, speed) => body.setLinearVelocity([speed, 0, 0]),
  push: (world, body, force) => world.applyForce(body, [force, 0, 0]),
  effortOf: (joint) => joint.load().force.x,
};

/** The joints with one free coordinate, each from the world to a ball. The coordinate starts at `start`. */
const AXIS_JOINTS = [
  {
    name: 'hinge',
    start: 0,
    inertia: INERTIA,
    builder: (body) => RevoluteJoint.between(null, body),
    read: (joint) => joint.angle(),
    speedOf: (body) => body.angularVelocity().z,
    setSpeed: (body, speed) => body.setAngularVelocity([0, 0, speed]),
    push: (world, body, torque) => world.applyTorque(body, [0, 0, torque]),
    effortOf: (joint) => joint.load().torque.z,
  },
  {
    name: 'slider',
    start: 0,
    builder: (body) => PrismaticJoint.between(null, body),
    read: (joint) => joint.translation(),
    ...alongX,
  },
  {
    name: 'distance joint',
    start: 5,
    builder: (body) => DistanceJoint.between(null, body).anchors([-5, 0, 0], Vec3.ZERO).spring(true, 0, 0),
    read: (joint) => joint.length(),
    ...alongX,
  },
];

/** Like `run`, but calls `push` before each step. */
function press(world, seconds, push) {
  for (let step = 0; step < Math.round(seconds / STEP); step++) {
    push();
    world.step(STEP);
  }
}

function weightless(world) {
  world.setGravity(Vec3.ZERO);
  world.setSleepingEnabled(false);
  return world;
}

/** The natural frequency and the damping ratio of a reading, from its first three peaks. */
function measureOscillation(world, seconds, read) {
  const samples = [];
  run(world, seconds, () => samples.push(read()));
  const peaks = samples.flatMap((here, i) => {
    const [before, after] = [samples[i - 1], samples[i + 1]];
    if (!(here > before && here >= after)) return [];
    // The top of the parabola through the three samples.
    const offset = (0.5 * (before - after)) / (before - 2 * here + after);
    return [{ time: (i + offset) * STEP, height: here - 0.25 * (before - after) * offset }];
  });
  const decay = Math.log(peaks[0].height / peaks[2].height) / 2;
  const dampingRatio = decay / Math.hypot(2 * Math.PI, decay);
  return { hertz: 2 / (peaks[2].time - peaks[0].time) / Math.sqrt(1 - dampingRatio ** 2), dampingRatio };
}

module.exports = { AXIS_JOINTS, INERTIA, MASS, SUBSTEP, makeBall, measureOscillation, press, weightless };
