/** The frames of a run are its transforms, ordered by step, ragdoll, then the rig's bodies. */
import { allocateTransforms, FLOATS_PER_TRANSFORM, type Transform, transformAt } from '../transforms.js';
import type { RagdollScene } from './scene.js';

export function floatsPerFrame(scene: RagdollScene): number {
  return scene.world.bodies.length * FLOATS_PER_TRANSFORM;
}

export function allocateFrames(scene: RagdollScene): Float32Array {
  return allocateTransforms(scene.steps * scene.world.bodies.length);
}

export function readPose(scene: RagdollScene, frames: Float32Array, step: number, ragdoll: number): Transform[] {
  const { bodies } = scene.rig;
  const first = (step * scene.count + ragdoll) * bodies.length;
  return bodies.map((_, body) => transformAt(frames, first + body));
}
