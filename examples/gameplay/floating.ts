// Things of every shape and density find their depth in a pond.
import { GenericRigidBody, Quat, RigidBodyWorld, Vec3, Water } from 'tumblebone';

const world = new RigidBodyWorld();
world.addGroundPlane(-2);
const water = Water.of(world);
water.addVolume([-8, -2, -4], [8, 0, 4]);

const leaning = Quat.fromAxisAngle(Vec3.Z, 0.5);
const things = {
  raft: GenericRigidBody.box([1, 0.2, 0.8]).density(500).teleport([-4.5, 1, 0], leaning),
  log: GenericRigidBody.capsule(0.25, 1.5).density(700).teleport([-1.5, 1, 0], leaning),
  barrel: GenericRigidBody.cylinder(0.4, 1.1).density(300).teleport([1, 1, 0], leaning),
  'beach ball': GenericRigidBody.sphere(0.3).density(20).at(3, -1, 0),
  ice: GenericRigidBody.box([0.6, 0.4, 0.6]).density(917).at(4.5, 1, 0),
  stone: GenericRigidBody.sphere(0.3).density(2600).at(6, 1, 0),
};
for (const body of Object.values(things)) world.add(body);

world.stepTicks(12 * 120);
for (const [name, body] of Object.entries(things))
  console.log(`The ${name} is ${Math.round(100 * water.submergedFraction(body))}% under`);
world.close();
