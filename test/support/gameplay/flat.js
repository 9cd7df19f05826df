const { World2D } = require('tumblebone');
const { describeEngines } = require('../engines');

/** In px/s². */
const GRAVITY = 9.8 * 32;

/** Declares the same tests for each engine, with 2D worlds that are closed after each. */
function describeFlat(title, declare) {
  describeEngines(title, ({ engine, testWith }) => {
    const worlds = [];
    afterEach(() => {
      for (const world of worlds.splice(0)) world.close();
    });
    const makeWorld = (options) => worlds[worlds.push(new World2D({ engine, ...options })) - 1];
    const makeSpace = (options) => {
      const world = makeWorld(options);
      world.setGravity([0, 0]);
      return world;
    };
    declare({ engine, makeWorld, makeSpace, testWith });
  });
}

const xy = ({ x, y }) => [x, y];

/** Its top is at y = 0. */
const addFloor = (world) => world.addBox([0, 20], 4000, 40, 'static');

/** Every kind of body and joint, which fall into a heap. It uses no trigonometry, as a stored snapshot was made of it. */
function fillPlayground(world) {
  world.setDefaults({ friction: 0.5 });
  world.addChain([-200, -400, -160, -20, 0, 0, 160, -30, 200, -400]).tag(1);
  world.addSensor([0, -60], 80, 40).tag(2);
  const cart = world.addBox([0, -120], 80, 16).addCircle([20, -16], 10).tag(3);
  const wheel = world.addCircle([-30, -100], 14).filter(6, ~8).tag(4);
  const hero = world.addCapsule([90, -100], 56, 14).density(3).tag(5);
  const wedge = world.addPolygon([-90, -160], [-20, 10, 20, 10, 5, -20]).tag(6);
  const lift = world.addBox([60, -220], 40, 10).tag(7);
  const flag = world.addBox([-90, -190], 10, 20).tag(8);
  world.addBox([0, -300], 60, 10, 'kinematic').setAngularVelocity(1).tag(9);
  world.addRevoluteJoint(cart, wheel, [-30, -100]).setMotor(2, 1e4);
  world.addPrismaticJoint(null, lift, [60, -220], [1, 1]).setLimits(-10, 30);
  world.addDistanceJoint(lift, hero, [60, -220], [90, -120]).setLimits(20, 200);
  world.addWeldJoint(wedge, flag, [-90, -180]);
  world.addMouseJoint(wedge, [-90, -160]).setTarget([-60, -140]);
  return world;
}

module.exports = { GRAVITY, addFloor, describeFlat, fillPlayground, xy };
