const {
  BallJoint,
  BodyShape,
  DistanceJoint,
  GenericRigidBody: Body,
  Layer,
  PrismaticJoint,
  RevoluteJoint,
  WeldJoint,
} = require('tumblebone');
const { Random } = require('../../../dist/src/base/random');

const TETRAHEDRON = [0, 0.3, 0, -0.2, -0.1, -0.2, 0.2, -0.1, -0.2, 0, -0.1, 0.25];

const MAKERS = [
  () => Body.sphere(0.2, 2),
  () => Body.box([0.2, 0.15, 0.1]),
  () => Body.capsule(0.1, 0.3, 1),
  () => Body.cylinder(0.15, 0.3, 3),
  () => Body.hull(TETRAHEDRON, 1),
  () =>
    Body.compound([
      new BodyShape.Box([0.1, 0, 0], [1, 2, 3, 4], [0.2, 0.05, 0.1]),
      new BodyShape.Sphere([-0.1, 0, 0], 0.1),
    ]),
];

function addTerrain(world) {
  world.addPlaneCollider([0, 1, 0.01], -0.5);
  const heights = Array.from({ length: 81 }, (_, i) => 0.03 * (((i % 9) - 4) ** 2 + (Math.floor(i / 9) - 4) ** 2));
  world.addStaticCollider(new BodyShape.HeightField(heights, 9, 9, 0.5, [-2, 0, -2]));
  world.addMeshCollider([-1, 1, -1, -1, 1, 0, 0, 0.6, -1], [0, 1, 2], 0.5, 0.1).tag(-7);
}

function addMachines(world) {
  const parts = [0, 1, 2, 3, 4].map((i) =>
    Body.box([0.2, 0.1, 0.1], 1)
      .at(4 + 0.6 * i, 3, 0)
      .tag(1000 + i),
  );
  const [arm, tip, slider, weight, lump] = parts;
  for (const part of parts) world.add(part);
  const joints = [
    RevoluteJoint.between(null, arm).hingeAxis([0, 1, 0]).motor(true, 1, 200),
    BallJoint.between(arm, tip).twistAxis([1, 0, 0]).swingLimit(0.6, 0.3).twistLimits(-0.2, 0.4).spring(true, 2, 0.5),
    PrismaticJoint.between(tip, slider).slideAxis([1, 0.1, 0]).limits(true, -0.1, 0.2),
    DistanceJoint.between(slider, weight).range(0.3, 0.8),
    WeldJoint.atCurrentPose(weight, lump).angularSpring(5, 1).breakForce(1e5),
  ];
  for (const joint of joints) world.add(joint.build());
  world.excludePair(arm, slider);
}

/** Bodies of every shape that pile up in a bowl, and one of everything else that a world can hold. */
function fillBusyScene(world, count = 30) {
  const random = new Random(count);
  world.setContactEventsEnabled(true);
  world.setLayersCollide(5, Layer.DEBRIS, true);
  addTerrain(world);
  for (let i = 0; i < count; i++) {
    const body = MAKERS[i % MAKERS.length]().at(random.between(-0.6, 0.6), 1.3 + 0.25 * i, random.between(-0.6, 0.6));
    world.add(
      body
        .friction(random.between(0.2, 1))
        .restitution(i % 4 ? 0 : 0.3)
        .layer(i % 5 ? 0 : 5)
        .tag(i),
    );
  }
  addMachines(world);
  world.add(Body.box([1, 0.2, 1], 0).at(0, 1.5, 0).sensor(true).tag(2000));
  const paddle = Body.kinematic([new BodyShape.Box([0.1, 0.3, 0.5])])
    .at(-1.5, 0.8, 0)
    .tag(2001);
  world.add(paddle);
  paddle.moveTo([1, 0.8, 0], [0, 1, 0, 1], 3);
  const kite = Body.sphere(0.1, 1).at(-4, 2, 0).lockRotation(true, true, true).continuous(true).tag(2002);
  world.add(kite.trim(new BodyShape.Sphere([0, 0.2, 0], 0.05), 4, [0]));
  world.beginDrag(kite, [-4, 2.1, 0]);
  world.updateDragTarget([-5, 3, 0], 2);
  return world;
}

/** The last step's events as plain data, with bodies named by their tags. */
function describeEvents(world) {
  const tagOf = (body, collider) => (body ?? collider).tag();
  return [
    ...world.contactEvents().map((e) => [e.type, e.tick, e.bodyA.tag(), tagOf(e.bodyB, e.collider), e.speed]),
    ...world.sensorEvents().map((e) => [e.type, e.tick, e.sensor.tag(), tagOf(e.body, e.collider)]),
  ];
}

module.exports = { fillBusyScene, describeEvents };
