import { FLOATS_PER_TRANSFORM, floatsPerFrame, readPose } from './frames.js';
import type { RagdollScene } from './scene.js';

const UNIT_TOLERANCE = 1e-3;
/** A ragdoll has fallen when its centre of mass ends below this share of its standing height. */
const FALLEN_HEIGHT_SHARE = 0.5;

function requireTransforms(scene: RagdollScene, frames: Float32Array): void {
  const stepOf = (index: number): number => Math.floor(index / floatsPerFrame(scene)) + 1;
  for (let at = 0; at < frames.length; at += FLOATS_PER_TRANSFORM) {
    const lengthSquared = frames[at + 3] ** 2 + frames[at + 4] ** 2 + frames[at + 5] ** 2 + frames[at + 6] ** 2;
    if (!Number.isFinite(frames[at] + frames[at + 1] + frames[at + 2] + lengthSquared)) {
      throw new Error(`step ${stepOf(at)} has a transform that is NaN, infinite or unwritten`);
    }
    if (Math.abs(lengthSquared - 1) > UNIT_TOLERANCE) {
      throw new Error(`step ${stepOf(at)} has a rotation that is not a unit quaternion`);
    }
  }
}

function requireFallen(scene: RagdollScene, frames: Float32Array): void {
  const { bodies } = scene.rig;
  const standing = bodies.reduce((sum, body) => sum + body.mass * body.position[1], 0);
  for (let ragdoll = 0; ragdoll < scene.placements.length; ragdoll++) {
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
  requireTransforms(scene, frames);
  requireFallen(scene, frames);
}
