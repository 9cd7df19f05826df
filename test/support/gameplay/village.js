/** Every part of gameplay in one world. */
const { BlockPhysics, CharacterController, Cloth, GenericRigidBody: Body, Vehicle, Water } = require('tumblebone');
const { CUBE, level } = require('./voxels');

/** Not in the order in which they take their turns, nor that in which a restore makes them. */
const PARTS = {
  water: (world) => Water.of(world).addVolume([-6, 0, -12], [6, 0.9, 6], { flow: [0.3, 0, 0] }),
  cape: (world) => new Cloth(world, { width: 0.6, height: 1.05, weight: 0.5 }, { position: [8, 1.5, 0.35] }),
  walkers: (world) => [8, 9].map((x) => new CharacterController(world, { position: [x, 0, 0] }).move([-1.5, 0, -0.5])),
  car: (world) => new Vehicle(world, Body.box([0.9, 0.4, 2], 1300).at(0, 1, 0)).drive(0.4, 0.3),
  block: (world) => BlockPhysics.of(world).spawn(CUBE, [0.3, 1.2, -3.5]),
  terrain: (world) => world.setCollisionEnvironment(level().terrain),
};

function buildVillage(world) {
  for (const make of Object.values(PARTS)) make(world);
  Cloth.setWind(world, [2, 0, 3], 0.5);
  return world;
}

/** What a game does before each fixed step, to objects that it finds anew. */
const GAME = {
  beginStep(world) {
    const [wearer] = CharacterController.all(world);
    Cloth.all(world)[0].pin({ position: wearer.position().add({ x: 0, y: 1.5, z: 0.35 }) });
    world.applyForce(Vehicle.all(world)[0].chassis(), [123.4, 56.7, 8.9]);
    if (world.tick() % 50 === 0) wearer.jump(3);
  },
};

function play(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step(1 / 120, GAME);
  return world.stateHash();
}

module.exports = { GAME, buildVillage, play };
