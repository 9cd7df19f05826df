import type Jolt from 'jolt-physics/wasm-multithread';
import type { Vec3 } from '../../math.js';
import type { RigJoint } from '../../ragdolls/rig.js';
import { GRAVITY, type Material, type Scene, type Shape, type Solid, type Terrain, volumeOf } from '../../scene.js';
import { memoize } from '../memoize.js';
import { describeJoint } from './joint.js';

const STATIC_LAYER = 0;
export const MOVING_LAYER = 1;
const LAYER_COUNT = 2;
/** Jolt reserves its limits at the start, so a small world lowers them as its user would. */
const CONTACTS_PER_BODY = 8;
const PAIRS_PER_BODY = 32;

export interface JoltWorld {
  /** Owns the bodies, shapes, constraints and layer tables. */
  instance: Jolt.JoltInterface;
  bodies: Jolt.BodyInterface;
  /** Of the moving bodies. */
  ids: Jolt.BodyID[];
}

function createInstance(jolt: typeof Jolt, scene: Scene, spareBodies: number): Jolt.JoltInterface {
  const pairs = new jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  pairs.EnableCollision(STATIC_LAYER, MOVING_LAYER);
  if (scene.bodiesCollide) pairs.EnableCollision(MOVING_LAYER, MOVING_LAYER);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
  for (const layer of [STATIC_LAYER, MOVING_LAYER]) {
    const broadPhaseLayer = new jolt.BroadPhaseLayer(layer);
    layers.MapObjectToBroadPhaseLayer(layer, broadPhaseLayer);
    jolt.destroy(broadPhaseLayer);
  }
  const filter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, LAYER_COUNT, pairs, LAYER_COUNT);
  const bodyCount = scene.statics.length + (scene.terrain ? 1 : 0) + scene.bodies.length + spareBodies;
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = bodyCount;
  settings.mMaxBodyPairs = Math.min(settings.mMaxBodyPairs, PAIRS_PER_BODY * bodyCount);
  settings.mMaxContactConstraints = Math.min(settings.mMaxContactConstraints, CONTACTS_PER_BODY * bodyCount);
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = filter;
  const instance = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  const gravity = new jolt.Vec3(...GRAVITY);
  instance.GetPhysicsSystem().SetGravity(gravity);
  jolt.destroy(gravity);
  return instance;
}

function createShape(jolt: typeof Jolt, shape: Shape): Jolt.ConvexShape {
  if (shape.kind === 'sphere') return new jolt.SphereShape(shape.radius);
  if (shape.kind === 'capsule') return new jolt.CapsuleShape(shape.halfHeight, shape.radius);
  const halfExtents = new jolt.Vec3(...shape.halfExtents);
  const box = new jolt.BoxShape(halfExtents);
  jolt.destroy(halfExtents);
  return box;
}

function describeBody(jolt: typeof Jolt, shape: Jolt.Shape, material: Material): Jolt.BodyCreationSettings {
  const settings = new jolt.BodyCreationSettings();
  settings.SetShape(shape);
  settings.mFriction = material.friction;
  settings.mRestitution = material.restitution;
  return settings;
}

function createMesh(jolt: typeof Jolt, { vertices, indices }: Terrain): Jolt.Shape {
  const triangles = new jolt.TriangleList();
  triangles.resize(indices.length / 3);
  for (const [corner, vertex] of indices.entries()) {
    const point = triangles.at(Math.floor(corner / 3)).get_mV(corner % 3);
    [point.x, point.y, point.z] = vertices.subarray(3 * vertex);
  }
  return new jolt.MeshShapeSettings(triangles).Create().Get();
}

function addStatic(
  jolt: typeof Jolt,
  bodies: Jolt.BodyInterface,
  shape: Jolt.Shape,
  center: Vec3,
  material: Material,
): void {
  const settings = describeBody(jolt, shape, material);
  settings.mPosition.Set(...center);
  settings.mMotionType = jolt.EMotionType_Static;
  settings.mObjectLayer = STATIC_LAYER;
  bodies.CreateAndAddBody(settings, jolt.EActivation_DontActivate);
  jolt.destroy(settings);
}

function describeSolid(jolt: typeof Jolt, solid: Solid, material: Material): Jolt.BodyCreationSettings {
  const shape = createShape(jolt, solid);
  shape.SetDensity(solid.mass / volumeOf(solid));
  const settings = describeBody(jolt, shape, material);
  settings.mMotionType = jolt.EMotionType_Dynamic;
  settings.mObjectLayer = MOVING_LAYER;
  settings.mLinearDamping = material.linearDamping;
  settings.mAngularDamping = material.angularDamping;
  settings.mAllowSleeping = false;
  return settings;
}

function addBodies(jolt: typeof Jolt, bodies: Jolt.BodyInterface, scene: Scene): Jolt.Body[] {
  const solids = memoize((solid: Solid) => describeSolid(jolt, solid, scene.material));
  const push = new jolt.Vec3();
  const added = scene.bodies.map(({ solid, position, rotation, impulse }) => {
    const settings = solids.get(solid);
    settings.mPosition.Set(...position);
    settings.mRotation.Set(...rotation);
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    if (impulse) {
      push.Set(...impulse);
      body.AddImpulse(push);
    }
    return body;
  });
  for (const temporary of [push, ...solids.made.values()]) jolt.destroy(temporary);
  return added;
}

export function createWorld(jolt: typeof Jolt, scene: Scene, spareBodies = 0): JoltWorld {
  const instance = createInstance(jolt, scene, spareBodies);
  const system = instance.GetPhysicsSystem();
  const bodies = system.GetBodyInterfaceNoLock();
  for (const { center, halfExtents } of scene.statics) {
    addStatic(jolt, bodies, createShape(jolt, { kind: 'box', halfExtents }), center, scene.material);
  }
  if (scene.terrain) addStatic(jolt, bodies, createMesh(jolt, scene.terrain), [0, 0, 0], scene.material);
  const moving = addBodies(jolt, bodies, scene);
  const joints = memoize((definition: RigJoint) => describeJoint(jolt, definition));
  for (const { definition, parent, child } of scene.joints) {
    system.AddConstraint(joints.get(definition).Create(moving[parent], moving[child]));
  }
  for (const settings of joints.made.values()) jolt.destroy(settings);
  system.OptimizeBroadPhase();
  return { instance, bodies, ids: moving.map((body) => body.GetID()) };
}
