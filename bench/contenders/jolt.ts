import Jolt from 'jolt-physics/wasm-multithread';
import type { Contender } from '../contender.js';
import { add, type Quat, RADIANS_PER_DEGREE, rotate, type Vec3 } from '../math.js';
import type { Rig, RigBody, RigJoint } from '../ragdolls/rig.js';
import type { RagdollScene } from '../ragdolls/scene.js';
import { installedVersion } from './installed-version.js';

type JoltModule = typeof Jolt;

const GROUND_LAYER = 0;
const LIMB_LAYER = 1;
const LAYER_COUNT = 2;

function createWorld(jolt: JoltModule, scene: RagdollScene): Jolt.JoltInterface {
  const pairs = new jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  pairs.EnableCollision(GROUND_LAYER, LIMB_LAYER);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
  for (const layer of [GROUND_LAYER, LIMB_LAYER]) {
    const broadPhaseLayer = new jolt.BroadPhaseLayer(layer);
    layers.MapObjectToBroadPhaseLayer(layer, broadPhaseLayer);
    jolt.destroy(broadPhaseLayer);
  }
  const filter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, LAYER_COUNT, pairs, LAYER_COUNT);
  const settings = new jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = filter;
  const world = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  const gravity = new jolt.Vec3(...scene.gravity);
  world.GetPhysicsSystem().SetGravity(gravity);
  jolt.destroy(gravity);
  return world;
}

function describeBody(jolt: JoltModule, rig: Rig, shape: Jolt.Shape, rotation: Quat): Jolt.BodyCreationSettings {
  const settings = new jolt.BodyCreationSettings();
  settings.SetShape(shape);
  settings.mRotation.Set(...rotation);
  settings.mFriction = rig.friction;
  settings.mRestitution = rig.restitution;
  return settings;
}

function describeGround(jolt: JoltModule, { rig, ground }: RagdollScene): Jolt.BodyCreationSettings {
  const halfExtents = new jolt.Vec3(...ground.halfExtents);
  const settings = describeBody(jolt, rig, new jolt.BoxShape(halfExtents), [0, 0, 0, 1]);
  jolt.destroy(halfExtents);
  settings.mPosition.Set(...ground.center);
  settings.mMotionType = jolt.EMotionType_Static;
  settings.mObjectLayer = GROUND_LAYER;
  return settings;
}

function describeLimb(jolt: JoltModule, rig: Rig, body: RigBody): Jolt.BodyCreationSettings {
  const capsule = new jolt.CapsuleShape(body.halfHeight, body.radius);
  capsule.SetDensity(body.density);
  const settings = describeBody(jolt, rig, capsule, body.rotation);
  settings.mMotionType = jolt.EMotionType_Dynamic;
  settings.mObjectLayer = LIMB_LAYER;
  settings.mLinearDamping = rig.linearDamping;
  settings.mAngularDamping = rig.angularDamping;
  settings.mAllowSleeping = false;
  return settings;
}

function describeJoint(jolt: JoltModule, joint: RigJoint): Jolt.TwoBodyConstraintSettings {
  const { frameA, frameB } = joint;
  const axis: Vec3 = [0, 0, 1];
  const normal: Vec3 = [1, 0, 0];
  if (joint.type === 'hinge') {
    const hinge = new jolt.HingeConstraintSettings();
    hinge.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    hinge.mPoint1.Set(...frameA.p);
    hinge.mHingeAxis1.Set(...rotate(frameA.q, axis));
    hinge.mNormalAxis1.Set(...rotate(frameA.q, normal));
    hinge.mPoint2.Set(...frameB.p);
    hinge.mHingeAxis2.Set(...rotate(frameB.q, axis));
    hinge.mNormalAxis2.Set(...rotate(frameB.q, normal));
    hinge.mLimitsMin = joint.lowerDeg * RADIANS_PER_DEGREE;
    hinge.mLimitsMax = joint.upperDeg * RADIANS_PER_DEGREE;
    return hinge;
  }
  const ball = new jolt.SwingTwistConstraintSettings();
  ball.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
  ball.mPosition1.Set(...frameA.p);
  ball.mTwistAxis1.Set(...rotate(frameA.q, axis));
  ball.mPlaneAxis1.Set(...rotate(frameA.q, normal));
  ball.mPosition2.Set(...frameB.p);
  ball.mTwistAxis2.Set(...rotate(frameB.q, axis));
  ball.mPlaneAxis2.Set(...rotate(frameB.q, normal));
  ball.mNormalHalfConeAngle = joint.coneDeg * RADIANS_PER_DEGREE;
  ball.mPlaneHalfConeAngle = joint.coneDeg * RADIANS_PER_DEGREE;
  ball.mTwistMinAngle = joint.lowerDeg * RADIANS_PER_DEGREE;
  ball.mTwistMaxAngle = joint.upperDeg * RADIANS_PER_DEGREE;
  return ball;
}

/** Returns every limb, in the order of a frame. */
function populate(jolt: JoltModule, system: Jolt.PhysicsSystem, scene: RagdollScene): Jolt.Body[] {
  const { rig } = scene;
  const bodies = system.GetBodyInterface();
  const ground = describeGround(jolt, scene);
  bodies.CreateAndAddBody(ground, jolt.EActivation_DontActivate);

  const limbSettings = rig.bodies.map((body) => describeLimb(jolt, rig, body));
  const jointSettings = rig.joints.map((joint) => describeJoint(jolt, joint));
  const impulse = new jolt.Vec3();
  const allLimbs = scene.placements.flatMap(({ offset, shove }) => {
    const limbs = limbSettings.map((settings, index) => {
      settings.mPosition.Set(...add(rig.bodies[index].position, offset));
      const limb = bodies.CreateBody(settings);
      bodies.AddBody(limb.GetID(), jolt.EActivation_Activate);
      return limb;
    });
    for (const [index, { parent, child }] of rig.joints.entries()) {
      system.AddConstraint(jointSettings[index].Create(limbs[parent], limbs[child]));
    }
    impulse.Set(...shove);
    limbs[scene.shovedBody].AddImpulse(impulse);
    return limbs;
  });
  system.OptimizeBroadPhase();
  for (const temporary of [ground, impulse, ...limbSettings, ...jointSettings]) jolt.destroy(temporary);
  return allLimbs;
}

function run(jolt: JoltModule, scene: RagdollScene, frames: Float32Array): void {
  const world = createWorld(jolt, scene);
  const limbs = populate(jolt, world.GetPhysicsSystem(), scene);
  let at = 0;
  for (let step = 0; step < scene.steps; step++) {
    world.Step(scene.stepSeconds, 1);
    const heap = jolt.HEAPF32;
    for (const limb of limbs) {
      // Reading through the heap takes two calls into WebAssembly per body, where getters would take nine.
      const position = jolt.getPointer(limb.GetPosition()) >>> 2;
      for (let index = 0; index < 3; index++) frames[at++] = heap[position + index];
      const rotation = jolt.getPointer(limb.GetRotation()) >>> 2;
      for (let index = 0; index < 4; index++) frames[at++] = heap[rotation + index];
    }
  }
  // The world owns its bodies, shapes, constraints and layer tables.
  jolt.destroy(world);
}

export async function loadJolt(): Promise<Contender> {
  // Only the multithreaded build has SIMD.
  const jolt = await Jolt();
  return {
    name: 'Jolt',
    kind: 'npm',
    settings: `${installedVersion('jolt-physics')}, SIMD build with no worker threads, default solver, 1 collision step`,
    run: (scene, frames) => run(jolt, scene, frames),
  };
}
