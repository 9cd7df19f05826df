import type { Simulation } from '../contender.js';
import type { Scene } from '../scene.js';
import { allocateTransforms, requireTransforms } from '../transforms.js';

/** Steps a simulation of one scene, untimed, and returns where its bodies then are. */
export function advance(simulation: Simulation, scene: Scene, steps: number): Float32Array {
  for (let step = 0; step < steps; step++) simulation.step();
  const transforms = allocateTransforms(scene.bodies.length);
  simulation.readTransforms(transforms, 0);
  requireTransforms(transforms, 'the last step');
  return transforms;
}
