/** What must hold for any bytes that pass a snapshot's checksum. The tests and the fuzzer both use it. */
const assert = require('node:assert/strict');
const tumblebone = require('tumblebone');
const { fillBusyScene } = require('./busy-scene');
const { hangSheets } = require('../gameplay/cloth-scene');
const flat = require('../gameplay/flat');
const { loadMannequin } = require('../mannequins');
const { buildVillage } = require('../gameplay/village');
const voxels = require('../gameplay/voxels');

const { CharacterController, Cloth, RigidBodyWorld, Vehicle, Water, World2D } = tumblebone;
const { GenericRigidBody: Body, ModelInstance, ModelPhysicsScene, SixAxisJoint, autoProfile } = tumblebone;

const STEP = 1 / 120;

const SCENES = {
  busy(world) {
    const [a, b] = fillBusyScene(world, 6).bodies();
    world.add(SixAxisJoint.between(a, b).limits('angularX', -0.3, 0.3).spring('linearY', 50, 1, 0).build());
  },
  village: buildVillage,
  sheets: hangSheets,
  blocks: (world) => voxels.fillPlayground(world, voxels.level().terrain),
};

function subjectOf(name, world, makeFresh, owner = world) {
  for (let step = 0; step < 40; step++) owner.step(STEP);
  if (world instanceof RigidBodyWorld) {
    const departed = Body.cylinder(0.1, 0.1, 1);
    world.add(departed);
    world.remove(departed);
  }
  const original = world.snapshot();
  return { name, world, owner, makeFresh, original, bytes: Buffer.from(original), hash: world.stateHash() };
}

/** Worlds that have every section between them, each with its snapshot. Close each `owner`. */
async function makeSubjects(engine) {
  const [make3D, make2D] = [() => RigidBodyWorld.create({ engine }), () => new World2D({ engine })];
  const subjects = Object.entries(SCENES).map(([name, fill]) => {
    const world = make3D();
    fill(world);
    return subjectOf(name, world, make3D);
  });
  const [scene, model] = [new ModelPhysicsScene(undefined, undefined, { engine }), await loadMannequin()];
  scene.addGroundPlane(0);
  scene.attach(new ModelInstance(model), autoProfile(model));
  return [
    ...subjects,
    subjectOf('ragdoll', scene.world(), make3D, scene),
    subjectOf('flat', flat.fillPlayground(make2D()), make2D),
  ];
}

function use3D(world) {
  world.stepTicks(2);
  world.raycast(world.origin().add({ x: 0, y: 9, z: 0 }), [0, -1, 0], 20);
  world.overlapSphere(world.origin(), 2);
  for (const body of world.bodies().slice(0, 3)) world.contacts(body);
  for (const character of CharacterController.all(world)) character.jump(1);
  for (const vehicle of Vehicle.all(world)) vehicle.drive(1, 0);
}

function use2D(world) {
  world.step(2 * STEP);
  for (const body of world.bodies()) body.position();
}

function dismantle(world) {
  const parts = [CharacterController, Vehicle, Cloth].flatMap((type) => type.all(world));
  for (const part of [...parts, ...Water.of(world).volumes(), ...world.environmentMeshes()]) part.close();
  for (const drag of world.drags()) drag.end();
  for (const item of [...world.bodies(), ...world.colliders()]) world.remove(item);
  world.stepTicks(1);
}

function restoreInFresh({ makeFresh }, bytes) {
  const fresh = makeFresh();
  try {
    fresh.restore(bytes);
    if (fresh instanceof RigidBodyWorld) dismantle(fresh);
  } finally {
    fresh.close();
  }
}

function tryIn(world, subject, bytes) {
  const hash = world.stateHash();
  try {
    world.restore(bytes);
  } catch (error) {
    if (error.code !== 'INVALID_SNAPSHOT') throw error;
    assert.equal(world.stateHash(), hash, 'a refusal changed the world');
    return false;
  }
  (world instanceof World2D ? use2D : use3D)(world);
  restoreInFresh(subject, world.snapshot());
  return true;
}

/** Returns whether the bytes were taken, by a fresh world or by the subject's own. Throws if a promise is broken. */
function trySnapshot(subject, bytes, isInFresh) {
  const world = isInFresh ? subject.makeFresh() : subject.world;
  try {
    return tryIn(world, subject, bytes);
  } finally {
    if (isInFresh) world.close();
    else if (world.restore(subject.original).exact) assert.equal(world.stateHash(), subject.hash, 'no way back');
  }
}

module.exports = { makeSubjects, trySnapshot };
