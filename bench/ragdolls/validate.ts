import { requireTransforms } from '../transforms.js';
import { floatsPerFrame, readPose } from './frames.js';
import type { RagdollScene } from './scene.js';

/** A ragdoll has fallen when its centre of mass ends below this share of its standing height. */
const FALLEN_HEIGHT_SHARE = 0.5;

function requireFallen(scene: RagdollScene, frames: Float32Array): void {
  const { bodies } = scene.rig;
  const standing = bodies.reduce((sum, body) => sum + body.mass * body.position[1], 0);
  for (let ragdoll = 0; ragdoll < scene.count; ragdoll++) {
    const pose = readPose(scene, frames, scene.steps - 1, ragdoll);
    const share = bodies.reduce((sum, body, index) => sum + body.mass * pose[index].position[1], 0) / standing;
    if (share > FALLEN_HEIGHT_SHARE) {
      throw new Error(`ragdoll ${ragdoll} did not fall: it ends at ${Math.round(share * 100)}% of its height`);
    }
  }
}

/** Refuses frames that would score well without being a simulation of the scene. */
export function validateFrames(scene: RagdollScene, frames: Float32Array): void {
  const expected = scene.steps * floatsPerFrame(scene);
  if (frames.length !== expected) throw new Error(`expected ${expected} floats, got ${frames.length}`);
  const size = floatsPerFrame(scene);
  for (let step = 0; step < scene.steps; step++) {
    requireTransforms(frames.subarray(step * size, (step + 1) * size), `step ${step + 1}`);
  }
  requireFallen(scene, frames);
}
