import type {
  HavokPhysicsWithBindings as Havok,
  HP_BodyId,
  HP_ShapeId,
  HP_WorldId,
  MassProperties,
} from '@babylonjs/havok';
import { IDENTITY, scale, type Vec3 } from '../../math.js';
import {
  type Body,
  GRAVITY,
  type Material,
  type Scene,
  type Shape,
  type Solid,
  STEP_SECONDS,
  type Terrain,
} from '../../scene.js';
import { memoize } from '../memoize.js';
import { addJoint } from './joint.js';

const STATIC_BIT = 1;
const MOVING_BIT = 2;

export interface HavokWorld {
  id: HP_WorldId;
  /** Of each moving body's matrix, in bytes from the start of the body buffer. */
  offsets: Int32Array;
  release(): void;
}

interface HavokSolid {
  shape: HP_ShapeId;
  massProperties: MassProperties;
}

function createGeometry(havok: Havok, shape: Shape): HP_ShapeId {
  switch (shape.kind) {
    case 'box':
      return havok.HP_Shape_CreateBox([0, 0, 0], IDENTITY, scale(shape.halfExtents, 2))[1];
    case 'sphere':
      return havok.HP_Shape_CreateSphere([0, 0, 0], shape.radius)[1];
    case 'capsule':
      return havok.HP_Shape_CreateCapsule([0, -shape.halfHeight, 0], [0, shape.halfHeight, 0], shape.radius)[1];
  }
}

function createMesh(havok: Havok, { vertices, indices }: Terrain): HP_ShapeId {
  const [points, triangles] = [havok._malloc(vertices.byteLength), havok._malloc(indices.byteLength)];
  havok.HEAPF32.set(vertices, points >>> 2);
  havok.HEAPU32.set(indices, triangles >>> 2);
  const [, shape] = havok.HP_Shape_CreateMesh(points, vertices.length / 3, triangles, indices.length / 3);
  havok._free(points);
  havok._free(triangles);
  return shape;
}

function withMaterial(havok: Havok, shape: HP_ShapeId, { friction, restitution }: Material): HP_ShapeId {
  const mean = havok.MaterialCombine.ARITHMETIC_MEAN;
  havok.HP_Shape_SetMaterial(shape, [friction, friction, restitution, mean, mean]);
  return shape;
}

function createSolid(havok: Havok, solid: Solid, { material, bodiesCollide }: Scene): HavokSolid {
  const shape = withMaterial(havok, createGeometry(havok, solid), material);
  havok.HP_Shape_SetFilterInfo(shape, [MOVING_BIT, bodiesCollide ? STATIC_BIT | MOVING_BIT : STATIC_BIT]);
  const [, [center, , unitInertia, inertiaRotation]] = havok.HP_Shape_BuildMassProperties(shape);
  return { shape, massProperties: [center, solid.mass, unitInertia, inertiaRotation] };
}

function addStatic(
  havok: Havok,
  world: HP_WorldId,
  shape: HP_ShapeId,
  center: Vec3,
  material: Material,
): { body: HP_BodyId; shape: HP_ShapeId } {
  havok.HP_Shape_SetFilterInfo(withMaterial(havok, shape, material), [STATIC_BIT, MOVING_BIT]);
  const [, body] = havok.HP_Body_Create();
  havok.HP_Body_SetShape(body, shape);
  havok.HP_Body_SetMotionType(body, havok.MotionType.STATIC);
  havok.HP_Body_SetQTransform(body, [center, IDENTITY]);
  havok.HP_World_AddBody(world, body, false);
  return { body, shape };
}

function addBody(
  havok: Havok,
  world: HP_WorldId,
  { position, rotation, impulse }: Body,
  solid: HavokSolid,
  material: Material,
): HP_BodyId {
  const [, body] = havok.HP_Body_Create();
  havok.HP_Body_SetShape(body, solid.shape);
  havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
  havok.HP_Body_SetMassProperties(body, solid.massProperties);
  havok.HP_Body_SetQTransform(body, [position, rotation]);
  havok.HP_Body_SetLinearDamping(body, material.linearDamping);
  havok.HP_Body_SetAngularDamping(body, material.angularDamping);
  havok.HP_World_AddBody(world, body, false);
  havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
  if (impulse) havok.HP_Body_ApplyImpulse(body, position, impulse);
  return body;
}

export function createWorld(havok: Havok, scene: Scene): HavokWorld {
  const [, id] = havok.HP_World_Create();
  havok.HP_World_SetGravity(id, GRAVITY);
  havok.HP_World_SetIdealStepTime(id, STEP_SECONDS);
  const statics = scene.statics.map(({ center, halfExtents }) =>
    addStatic(havok, id, createGeometry(havok, { kind: 'box', halfExtents }), center, scene.material),
  );
  if (scene.terrain) statics.push(addStatic(havok, id, createMesh(havok, scene.terrain), [0, 0, 0], scene.material));
  const solids = memoize((solid: Solid) => createSolid(havok, solid, scene));
  const bodies = scene.bodies.map((body) => addBody(havok, id, body, solids.get(body.solid), scene.material));
  const joints = scene.joints.map(({ definition, parent, child }) =>
    addJoint(havok, definition, bodies[parent], bodies[child]),
  );
  const release = (): void => {
    for (const joint of joints) {
      havok.HP_Constraint_SetEnabled(joint, 0);
      havok.HP_Constraint_Release(joint);
    }
    for (const body of [...statics.map(({ body }) => body), ...bodies]) {
      havok.HP_World_RemoveBody(id, body);
      havok.HP_Body_Release(body);
    }
    for (const { shape } of [...statics, ...solids.made.values()]) havok.HP_Shape_Release(shape);
    havok.HP_World_Release(id);
  };
  return { id, offsets: Int32Array.from(bodies, (body) => havok.HP_Body_GetWorldTransformOffset(body)[1]), release };
}
