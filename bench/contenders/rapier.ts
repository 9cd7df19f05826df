import RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Contender } from '../contender.js';
import { add, multiply, type Quat, RADIANS_PER_DEGREE, type Vec3 } from '../math.js';
import type { Rig, RigBody, RigJoint } from '../ragdolls/rig.js';
import type { RagdollScene } from '../ragdolls/scene.js';
import { installedVersion } from './installed-version.js';

// Membership in the high 16 bits, what it collides with in the low 16.
const GROUND_GROUPS = 0x0001_0002;
const LIMB_GROUPS = 0x0002_0001;
/** Rapier twists about a frame's x, the rig about its z. */
const X_ONTO_Z: Quat = [0, -Math.SQRT1_2, 0, Math.SQRT1_2];

const toVector = ([x, y, z]: Vec3): RAPIER.Vector => ({ x, y, z });
const toRotation = ([x, y, z, w]: Quat): RAPIER.Rotation => ({ x, y, z, w });

function addGround(world: RAPIER.World, { ground, rig }: RagdollScene): void {
  const box = RAPIER.ColliderDesc.cuboid(...ground.halfExtents)
    .setTranslation(...ground.center)
    .setFriction(rig.friction)
    .setRestitution(rig.restitution)
    .setCollisionGroups(GROUND_GROUPS);
  world.createCollider(box);
}

function addLimb(world: RAPIER.World, rig: Rig, body: RigBody, offset: Vec3): RAPIER.RigidBody {
  const limb = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...add(body.position, offset))
      .setRotation(toRotation(body.rotation))
      .setLinearDamping(rig.linearDamping)
      .setAngularDamping(rig.angularDamping)
      .setCanSleep(false),
  );
  const capsule = RAPIER.ColliderDesc.capsule(body.halfHeight, body.radius)
    .setMass(body.mass)
    .setFriction(rig.friction)
    .setRestitution(rig.restitution)
    .setCollisionGroups(LIMB_GROUPS);
  world.createCollider(capsule, limb);
  return limb;
}

function addJoint(world: RAPIER.World, joint: RigJoint, limbs: RAPIER.RigidBody[]): void {
  const anchorA = toVector(joint.frameA.p);
  const anchorB = toVector(joint.frameB.p);
  const data =
    joint.type === 'ball'
      ? RAPIER.JointData.spherical(anchorA, anchorB)
      : RAPIER.JointData.revolute(anchorA, anchorB, toVector([1, 0, 0]));
  const created = world.createImpulseJoint(data, limbs[joint.parent], limbs[joint.child], true);
  created.setFrameX1(toRotation(multiply(joint.frameA.q, X_ONTO_Z)));
  created.setFrameX2(toRotation(multiply(joint.frameB.q, X_ONTO_Z)));

  // The typed API has no limits on ball joints. The raw one numbers its axes like JointAxis.
  const limit = (axis: number, lowerDeg: number, upperDeg: number): void =>
    world.impulseJoints.raw.jointSetLimits(
      created.handle,
      axis,
      lowerDeg * RADIANS_PER_DEGREE,
      upperDeg * RADIANS_PER_DEGREE,
    );
  limit(RAPIER.JointAxis.AngX, joint.lowerDeg, joint.upperDeg);
  if (joint.type === 'ball') {
    limit(RAPIER.JointAxis.AngY, -joint.coneDeg, joint.coneDeg);
    limit(RAPIER.JointAxis.AngZ, -joint.coneDeg, joint.coneDeg);
  }
}

/** World.step also rescans every body, collider and joint for what soft bodies added or removed; we have none. */
function stepPipeline(world: RAPIER.World): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}

function run(scene: RagdollScene, frames: Float32Array): void {
  const { rig } = scene;
  const world = new RAPIER.World(toVector(scene.gravity));
  world.timestep = scene.stepSeconds;
  addGround(world, scene);
  const allLimbs = scene.placements.flatMap(({ offset, shove }) => {
    const limbs = rig.bodies.map((body) => addLimb(world, rig, body, offset));
    for (const joint of rig.joints) addJoint(world, joint, limbs);
    limbs[scene.shovedBody].applyImpulse(toVector(shove), true);
    return limbs;
  });

  const position = toVector([0, 0, 0]);
  const rotation = toRotation([0, 0, 0, 1]);
  let at = 0;
  for (let step = 0; step < scene.steps; step++) {
    stepPipeline(world);
    for (const limb of allLimbs) {
      limb.translation(position);
      limb.rotation(rotation);
      frames[at++] = position.x;
      frames[at++] = position.y;
      frames[at++] = position.z;
      frames[at++] = rotation.x;
      frames[at++] = rotation.y;
      frames[at++] = rotation.z;
      frames[at++] = rotation.w;
    }
  }
  world.free();
}

export async function loadRapier(): Promise<Contender> {
  await RAPIER.init();
  return {
    name: 'Rapier',
    kind: 'npm',
    settings: `${installedVersion('@dimforge/rapier3d-simd-compat')}, default solver, impulse joints`,
    limitsNotComparable: 'its ball joints limit each axis apart, which is not a cone',
    run,
  };
}
