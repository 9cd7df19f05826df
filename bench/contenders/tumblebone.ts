import { BallJoint, GenericRigidBody, NativeBox3D, RevoluteJoint, RigidBodyWorld } from 'tumblebone';
import type { Contender } from '../contender.js';
import { floatsPerFrame } from '../ragdolls/frames.js';
import type { Rig, RigJoint } from '../ragdolls/rig.js';
import type { Placement, RagdollScene } from '../ragdolls/scene.js';

const RAGDOLL_GROUP = 1;
const DEGREE = Math.PI / 180;

function makeJoint(joint: RigJoint, bodies: GenericRigidBody[]): BallJoint | RevoluteJoint {
  const [parent, child] = [bodies[joint.parent], bodies[joint.child]];
  const frameA = { position: joint.frameA.p, rotation: joint.frameA.q };
  const frameB = { position: joint.frameB.p, rotation: joint.frameB.q };
  const [lower, upper] = [joint.lowerDeg * DEGREE, joint.upperDeg * DEGREE];
  const builder =
    joint.type === 'hinge'
      ? RevoluteJoint.between(parent, child).limits(true, lower, upper)
      : BallJoint.between(parent, child)
          .swingLimit(joint.coneDeg * DEGREE)
          .twistLimits(lower, upper);
  return builder.localFrames(frameA, frameB).build();
}

function addRagdoll(world: RigidBodyWorld, rig: Rig, { offset }: Placement): GenericRigidBody[] {
  const bodies = rig.bodies.map(({ radius, halfHeight, mass, position, rotation }) =>
    GenericRigidBody.capsule(radius, 2 * halfHeight, mass)
      .teleport([position[0] + offset[0], position[1] + offset[1], position[2] + offset[2]], rotation)
      .friction(rig.friction)
      .restitution(rig.restitution)
      .damping(rig.linearDamping, rig.angularDamping)
      .filter(RAGDOLL_GROUP, 1 << RAGDOLL_GROUP),
  );
  for (const body of bodies) world.add(body);
  for (const joint of rig.joints) world.add(makeJoint(joint, bodies));
  return bodies;
}

function run(engine: string, scene: RagdollScene, frames: Float32Array): void {
  const { rig, ground } = scene;
  const world = new RigidBodyWorld([], [], RigidBodyWorld.DEFAULT_SUBSTEP_COUNT, { engine });
  world.setSimulationHertz(1 / scene.stepSeconds);
  world.setGravity(scene.gravity);
  world.setSleepingEnabled(false);
  const corner = (side: number): number[] =>
    ground.center.map((middle, axis) => middle + side * ground.halfExtents[axis]);
  world.addStaticBoxCollider(corner(-1), corner(1), rig.friction, rig.restitution);
  for (const placement of scene.placements) {
    world.applyImpulse(addRagdoll(world, rig, placement)[scene.shovedBody], placement.shove);
  }
  for (let step = 0; step < scene.steps; step++) {
    world.step(scene.stepSeconds);
    world.readTransforms(frames, step * floatsPerFrame(scene));
  }
  world.close();
}

/** One contender for each engine that is built in, with the library's default solver settings. */
export function loadTumblebone(): Contender[] {
  if (!NativeBox3D.available()) throw new Error(NativeBox3D.unavailableReason() ?? undefined);
  const simd = process.env.TUMBLEBONE_SIMD || NativeBox3D.simdLevels()[0];
  return NativeBox3D.engines()
    .toReversed()
    .map(({ name, version }) => ({
      name: `tumblebone ${name}`,
      kind: name === 'box3d' ? 'box3d' : 'ours',
      settings: `${version}, ${RigidBodyWorld.DEFAULT_SUBSTEP_COUNT} substeps${name === 'box3d' ? '' : `, ${simd}`}`,
      run: (scene, frames) => run(name, scene, frames),
    }));
}
