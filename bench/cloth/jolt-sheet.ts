import Jolt from 'jolt-physics/wasm-multithread';
import { createWorld, MOVING_LAYER } from '../contenders/jolt/world.js';
import { STEP_SECONDS } from '../scene.js';
import { type RunningSheet, type SheetPlan, type SheetSimulator, SPACING } from './scene.js';

const MATERIAL = { friction: 0.6, restitution: 0, linearDamping: 0, angularDamping: 0 };

function weave(jolt: typeof Jolt, { columns, rows, pin }: SheetPlan): Jolt.SoftBodySharedSettings {
  const shared = new jolt.SoftBodySharedSettings();
  const vertex = new jolt.SoftBodySharedSettingsVertex();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      vertex.mPosition.x = SPACING * column;
      vertex.mPosition.y = 0;
      vertex.mPosition.z = SPACING * row;
      vertex.mInvMass = (pin === 'top' && row === 0) || (pin === 'left' && column === 0) ? 0 : 1;
      shared.mVertices.push_back(vertex);
    }
  }
  const addFace = (a: number, b: number, c: number): void => {
    const face = new jolt.SoftBodySharedSettingsFace(a, b, c, 0);
    shared.AddFace(face);
    jolt.destroy(face);
  };
  for (let top = 0; top < columns * (rows - 1); top++) {
    if (top % columns === columns - 1) continue;
    addFace(top, top + columns, top + 1);
    addFace(top + 1, top + columns, top + columns + 1);
  }
  const attributes = new jolt.SoftBodySharedSettingsVertexAttributes();
  attributes.mCompliance = 0;
  attributes.mShearCompliance = 1e-4;
  attributes.mBendCompliance = 1e-2;
  attributes.mLRAType = jolt.SoftBodySharedSettings_ELRAType_EuclideanDistance;
  shared.CreateConstraints(attributes, 1, jolt.SoftBodySharedSettings_EBendType_Distance);
  shared.Optimize();
  for (const temporary of [vertex, attributes]) jolt.destroy(temporary);
  return shared;
}

function hang(jolt: typeof Jolt, plan: SheetPlan): RunningSheet {
  const scene = { statics: plan.statics, bodies: [], joints: [], material: MATERIAL, bodiesCollide: true };
  const { instance, bodies } = createWorld(jolt, scene, 1);
  const [position, rotation] = [new jolt.RVec3(...plan.corner), new jolt.Quat(0, 0, 0, 1)];
  const settings = new jolt.SoftBodyCreationSettings(weave(jolt, plan), position, rotation, MOVING_LAYER);
  settings.mFriction = MATERIAL.friction;
  settings.mVertexRadius = 0.4 * SPACING;
  settings.mAllowSleeping = false;
  const body = bodies.CreateSoftBody(settings);
  bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
  for (const temporary of [position, rotation, settings]) jolt.destroy(temporary);
  const motion = jolt.castObject(body.GetMotionProperties(), jolt.SoftBodyMotionProperties);
  return {
    frame: () => instance.Step(STEP_SECONDS, 1),
    positions: () =>
      Array.from({ length: plan.columns * plan.rows }, (_, index) => {
        const point = motion.GetVertex(index).mPosition;
        return [point.GetX(), point.GetY(), point.GetZ()];
      }).flat(),
    close: () => jolt.destroy(instance),
  };
}

export async function loadJoltSheets(): Promise<SheetSimulator> {
  // Only the multithreaded build has SIMD.
  const jolt = await Jolt();
  return { name: 'Jolt', hang: (plan) => hang(jolt, plan) };
}
