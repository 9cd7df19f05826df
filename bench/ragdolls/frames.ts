import type { Quat, Vec3 } from '../math.js';
import type { RagdollScene } from './scene.js';

/** Position, then quaternion xyzw, in world space. Transforms are ordered by step, ragdoll, then the rig's bodies. */
export const FLOATS_PER_TRANSFORM = 7;

export interface Transform {
  position: Vec3;
  rotation: Quat;
}

export function floatsPerFrame(scene: RagdollScene): number {
  return scene.placements.length * scene.rig.bodies.length * FLOATS_PER_TRANSFORM;
}

export function allocateFrames(scene: RagdollScene): Float32Array {
  return new Float32Array(scene.steps * floatsPerFrame(scene));
}

export function readPose(scene: RagdollScene, frames: Float32Array, step: number, ragdoll: number): Transform[] {
  const { bodies } = scene.rig;
  const start = step * floatsPerFrame(scene) + ragdoll * bodies.length * FLOATS_PER_TRANSFORM;
  return bodies.map((_, body): Transform => {
    const at = start + body * FLOATS_PER_TRANSFORM;
    return {
      position: [frames[at], frames[at + 1], frames[at + 2]],
      rotation: [frames[at + 3], frames[at + 4], frames[at + 5], frames[at + 6]],
    };
  });
}
