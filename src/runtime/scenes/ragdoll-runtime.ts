import { checkInstance } from '../../base/checks';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { ModelInstance } from '../model-instance';
import { FrameStepper } from './frame-stepper';

/** Enough to fill the widest SIMD lanes, and few enough to stay in the cache from sampling to writeback. */
const WAVE_SIZE = 16;

function isSteppedWithFrame(instance: ModelInstance): boolean {
  const ragdoll = instance.getRagdoll();
  return ragdoll === null || (ragdoll.updateMode() !== 'manual' && !ragdoll.presence.host.isShared);
}

function worldsOf(instances: readonly ModelInstance[]): RigidBodyWorld[] {
  const worlds: RigidBodyWorld[] = [];
  for (const instance of instances) {
    const ragdoll = instance.getRagdoll();
    if (ragdoll?.frames.hasBegun) worlds.push(ragdoll.world());
  }
  return worlds;
}

/**
 * Runs the frames of many instances, with or without ragdolls. Each ragdoll keeps its own world, and those worlds
 * step together, which on the embedded engine is several times faster than one by one.
 */
export class RagdollRuntime {
  readonly #instances = new Set<ModelInstance>();
  readonly #stepper = new FrameStepper({
    waveSize: WAVE_SIZE,
    instances: () => this.instances(),
    has: (instance) => this.#instances.has(instance) && isSteppedWithFrame(instance),
    worlds: worldsOf,
  });

  /** Returns false if it is already here. */
  add(instance: ModelInstance): boolean {
    if (this.has(instance)) return false;
    this.#instances.add(instance);
    return true;
  }

  /** Returns false if it is not here. It keeps its ragdoll. */
  remove(instance: ModelInstance): boolean {
    return this.has(instance) && this.#instances.delete(instance);
  }

  has(instance: ModelInstance): boolean {
    return this.#instances.has(checkInstance(instance, 'instance', ModelInstance));
  }

  /** In the order of adding. */
  instances(): ModelInstance[] {
    return [...this.#instances];
  }

  /** Samples and ticks every instance, except those whose update mode is 'manual' and those that are in a scene. */
  evaluateFrame(partialTick: number, seconds: number): void {
    this.#stepper.evaluateFrame(partialTick, seconds);
  }

  /** The same, without sampling. */
  step(seconds: number): void {
    this.#stepper.step(seconds);
  }
}
