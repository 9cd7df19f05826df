import { BallJoint, GenericRigidBody, RevoluteJoint, RigidBodyWorld } from 'tumblebone';
import { add, RADIANS_PER_DEGREE, subtract } from '../../math.js';
import type { RigJoint } from '../../ragdolls/rig.js';
import { type Body, GRAVITY, type Scene, type Solid, STEP_SECONDS } from '../../scene.js';

const APART_GROUP = 1;
const JOINT_DAMPING_RATIO = 2;

export interface Tuning {
  substeps: number;
  jointHertz: number;
}

function makeSolid(solid: Solid): GenericRigidBody {
  if (solid.kind === 'box') return GenericRigidBody.box(solid.halfExtents, solid.mass);
  if (solid.kind === 'sphere') return GenericRigidBody.sphere(solid.radius, solid.mass);
  return GenericRigidBody.capsule(solid.radius, 2 * solid.halfHeight, solid.mass);
}

function addBody(world: RigidBodyWorld, { solid, position, rotation, impulse }: Body, scene: Scene): GenericRigidBody {
  const { friction, restitution, linearDamping, angularDamping } = scene.material;
  const body = makeSolid(solid)
    .teleport(position, rotation)
    .friction(friction)
    .restitution(restitution)
    .damping(linearDamping, angularDamping);
  if (!scene.bodiesCollide) body.filter(APART_GROUP, 1 << APART_GROUP);
  world.add(body);
  if (impulse) world.applyImpulse(body, impulse);
  return body;
}

function makeJoint(joint: RigJoint, parent: GenericRigidBody, child: GenericRigidBody): BallJoint | RevoluteJoint {
  const frameA = { position: joint.frameA.p, rotation: joint.frameA.q };
  const frameB = { position: joint.frameB.p, rotation: joint.frameB.q };
  const [lower, upper] = [joint.lowerDeg * RADIANS_PER_DEGREE, joint.upperDeg * RADIANS_PER_DEGREE];
  const builder =
    joint.type === 'hinge'
      ? RevoluteJoint.between(parent, child).limits(true, lower, upper)
      : BallJoint.between(parent, child)
          .swingLimit(joint.coneDeg * RADIANS_PER_DEGREE)
          .twistLimits(lower, upper);
  return builder.localFrames(frameA, frameB).build();
}

export function createWorld(engine: string, scene: Scene, threads: number, tuning?: Tuning): RigidBodyWorld {
  const world = new RigidBodyWorld([], [], tuning?.substeps, { engine, threads });
  if (tuning) world.setConstraintTuning(tuning.jointHertz, JOINT_DAMPING_RATIO);
  world.setSimulationHertz(1 / STEP_SECONDS);
  world.setGravity(GRAVITY);
  world.setSleepingEnabled(false);
  const { friction, restitution } = scene.material;
  for (const { center, halfExtents } of scene.statics) {
    world.addStaticBoxCollider(subtract(center, halfExtents), add(center, halfExtents), friction, restitution);
  }
  if (scene.terrain) world.addMeshCollider(scene.terrain.vertices, scene.terrain.indices, friction, restitution);
  const bodies = scene.bodies.map((body) => addBody(world, body, scene));
  for (const { definition, parent, child } of scene.joints)
    world.add(makeJoint(definition, bodies[parent], bodies[child]));
  return world;
}
