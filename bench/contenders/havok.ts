import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import HavokPhysics, {
  type ConstraintAxis,
  type HavokPhysicsWithBindings as Havok,
  type HP_BodyId,
  type HP_ConstraintId,
  type HP_ShapeId,
  type HP_WorldId,
} from '@babylonjs/havok';
import type { Contender } from '../contender.js';
import { add, RADIANS_PER_DEGREE, rotate, type Vec3 } from '../math.js';
import { FLOATS_PER_TRANSFORM } from '../ragdolls/frames.js';
import type { JointFrame, Rig, RigBody, RigJoint } from '../ragdolls/rig.js';
import type { Placement, RagdollScene } from '../ragdolls/scene.js';
import { installedVersion } from './installed-version.js';
import { writeMatrixAsTransform } from './matrix-transform.js';

const GROUND_BIT = 1;
const LIMB_BIT = 2;

function setMaterial(havok: Havok, shape: HP_ShapeId, { friction, restitution }: Rig): void {
  const mean = havok.MaterialCombine.ARITHMETIC_MEAN;
  havok.HP_Shape_SetMaterial(shape, [friction, friction, restitution, mean, mean]);
}

function addGround(havok: Havok, world: HP_WorldId, { ground, rig }: RagdollScene): [HP_BodyId, HP_ShapeId] {
  const [x, y, z] = ground.halfExtents;
  const [, shape] = havok.HP_Shape_CreateBox(ground.center, [0, 0, 0, 1], [2 * x, 2 * y, 2 * z]);
  setMaterial(havok, shape, rig);
  havok.HP_Shape_SetFilterInfo(shape, [GROUND_BIT, LIMB_BIT]);
  const [, body] = havok.HP_Body_Create();
  havok.HP_Body_SetShape(body, shape);
  havok.HP_Body_SetMotionType(body, havok.MotionType.STATIC);
  havok.HP_World_AddBody(world, body, false);
  return [body, shape];
}

function createCapsule(havok: Havok, rig: Rig, { halfHeight, radius, density }: RigBody): HP_ShapeId {
  const [, shape] = havok.HP_Shape_CreateCapsule([0, -halfHeight, 0], [0, halfHeight, 0], radius);
  setMaterial(havok, shape, rig);
  havok.HP_Shape_SetDensity(shape, density);
  havok.HP_Shape_SetFilterInfo(shape, [LIMB_BIT, GROUND_BIT]);
  return shape;
}

function addLimbs(havok: Havok, world: HP_WorldId, rig: Rig, shapes: HP_ShapeId[], { offset }: Placement): HP_BodyId[] {
  return rig.bodies.map(({ position, rotation, mass }, index) => {
    const [, [center, , unitInertia, inertiaRotation]] = havok.HP_Shape_BuildMassProperties(shapes[index]);
    const [, body] = havok.HP_Body_Create();
    havok.HP_Body_SetShape(body, shapes[index]);
    havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
    havok.HP_Body_SetMassProperties(body, [center, mass, unitInertia, inertiaRotation]);
    havok.HP_Body_SetQTransform(body, [add(position, offset), rotation]);
    havok.HP_Body_SetLinearDamping(body, rig.linearDamping);
    havok.HP_Body_SetAngularDamping(body, rig.angularDamping);
    havok.HP_World_AddBody(world, body, false);
    havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
    return body;
  });
}

/** Havok twists about a frame's x, the rig about its z. */
function anchor({ p, q }: JointFrame): [pivot: Vec3, axisX: Vec3, axisY: Vec3] {
  return [p, rotate(q, [0, 0, 1]), rotate(q, [1, 0, 0])];
}

function addJoint(havok: Havok, joint: RigJoint, limbs: HP_BodyId[]): HP_ConstraintId {
  const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = havok.ConstraintAxis;
  const [, constraint] = havok.HP_Constraint_Create();
  const lock = (axis: ConstraintAxis): void => {
    havok.HP_Constraint_SetAxisMode(constraint, axis, havok.ConstraintAxisLimitMode.LOCKED);
  };
  const limit = (axis: ConstraintAxis, lowerDeg: number, upperDeg: number): void => {
    havok.HP_Constraint_SetAxisMode(constraint, axis, havok.ConstraintAxisLimitMode.LIMITED);
    havok.HP_Constraint_SetAxisMinLimit(constraint, axis, lowerDeg * RADIANS_PER_DEGREE);
    havok.HP_Constraint_SetAxisMaxLimit(constraint, axis, upperDeg * RADIANS_PER_DEGREE);
  };
  havok.HP_Constraint_SetParentBody(constraint, limbs[joint.parent]);
  havok.HP_Constraint_SetChildBody(constraint, limbs[joint.child]);
  havok.HP_Constraint_SetAnchorInParent(constraint, ...anchor(joint.frameA));
  havok.HP_Constraint_SetAnchorInChild(constraint, ...anchor(joint.frameB));
  for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z]) lock(axis);
  limit(ANGULAR_X, joint.lowerDeg, joint.upperDeg);
  for (const axis of [ANGULAR_Y, ANGULAR_Z]) {
    if (joint.type === 'ball') limit(axis, -joint.coneDeg, joint.coneDeg);
    else lock(axis);
  }
  havok.HP_Constraint_SetEnabled(constraint, 1);
  return constraint;
}

function simulate(
  havok: Havok,
  world: HP_WorldId,
  limbs: HP_BodyId[],
  scene: RagdollScene,
  frames: Float32Array,
): void {
  const offsets = Int32Array.from(limbs, (limb) => havok.HP_Body_GetWorldTransformOffset(limb)[1]);
  let at = 0;
  for (let step = 0; step < scene.steps; step++) {
    havok.HP_World_Step(world, scene.stepSeconds);
    // A step can grow the memory, which replaces the heap's views.
    const heap = havok.HEAPF32;
    const [, bodyBuffer] = havok.HP_World_GetBodyBuffer(world);
    for (const offset of offsets) {
      writeMatrixAsTransform(heap, (bodyBuffer + offset) >>> 2, frames, at);
      at += FLOATS_PER_TRANSFORM;
    }
  }
}

function run(havok: Havok, scene: RagdollScene, frames: Float32Array): void {
  const { rig, shovedBody } = scene;
  const [, world] = havok.HP_World_Create();
  havok.HP_World_SetGravity(world, scene.gravity);
  havok.HP_World_SetIdealStepTime(world, scene.stepSeconds);
  const [ground, groundShape] = addGround(havok, world, scene);
  const capsules = rig.bodies.map((body) => createCapsule(havok, rig, body));
  const allLimbs: HP_BodyId[] = [];
  const constraints: HP_ConstraintId[] = [];
  for (const placement of scene.placements) {
    const limbs = addLimbs(havok, world, rig, capsules, placement);
    allLimbs.push(...limbs);
    for (const joint of rig.joints) constraints.push(addJoint(havok, joint, limbs));
    const center = add(rig.bodies[shovedBody].position, placement.offset);
    havok.HP_Body_ApplyImpulse(limbs[shovedBody], center, placement.shove);
  }

  simulate(havok, world, allLimbs, scene, frames);

  for (const constraint of constraints) {
    havok.HP_Constraint_SetEnabled(constraint, 0);
    havok.HP_Constraint_Release(constraint);
  }
  for (const body of [ground, ...allLimbs]) {
    havok.HP_World_RemoveBody(world, body);
    havok.HP_Body_Release(body);
  }
  for (const shape of [groundShape, ...capsules]) havok.HP_Shape_Release(shape);
  havok.HP_World_Release(world);
}

export async function loadHavok(): Promise<Contender> {
  // Its loader can only fetch the binary from a URL.
  const wasm = await readFile(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });
  return {
    name: 'Havok',
    kind: 'npm',
    settings: `${installedVersion('@babylonjs/havok')}, default solver, poses read from the body buffer`,
    run: (scene, frames) => run(havok, scene, frames),
  };
}
