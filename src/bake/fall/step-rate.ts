/** How finely a fall is simulated. */
import { DEFAULT_SETTINGS } from '../../physics/world/settings';
import { RAGDOLL_TUNING } from '../../ragdoll/profile/settings';
import { KEYS_PER_SECOND } from './recorder';
import type { ReleasedRagdoll } from './release';

const MAX_HERTZ = 960;

export interface StepNeeds {
  readonly hasMuscles: boolean;
  /** Of its sensors, or 0. */
  readonly sampleRate: number;
  /** How many times more steps than usual it gets, with joints as much stiffer. */
  readonly refinement: number;
}

/**
 * Joints are as firm as their substeps are short, whatever the step. So where nothing else needs the steps, and the
 * engine sees contacts coming in time, half as many steps of twice the substeps give as good a fall for less.
 */
function canTakeLongSteps({ world, rig, ragdoll }: ReleasedRagdoll, needs: StepNeeds): boolean {
  const isUsual =
    world.simulationHertz() === DEFAULT_SETTINGS.hertz && world.substepCount() === RAGDOLL_TUNING.substeps;
  const isPlain = !needs.hasMuscles && needs.sampleRate === 0 && ragdoll.bodies().length === rig.bodies.length;
  return isPlain && needs.refinement === 1 && isUsual && world.engine() === 'embedded';
}

/** A frame gets a whole number of steps, and all of them, whatever the profile says of a game's world. */
export function setStepRate(released: ReleasedRagdoll, needs: StepNeeds): void {
  const { world } = released;
  let hertz = Math.max(world.simulationHertz(), needs.sampleRate);
  if (canTakeLongSteps(released, needs)) {
    hertz /= 2;
    world.setSubstepCount(2 * world.substepCount());
  }
  const steps = Math.ceil(Math.min(hertz * needs.refinement, MAX_HERTZ) / KEYS_PER_SECOND);
  world.setSimulationHertz(steps * KEYS_PER_SECOND);
  const { jointHertz, jointDampingRatio } = world.core.native.settings;
  world.setConstraintTuning(jointHertz * needs.refinement, jointDampingRatio);
  world.setMaxFixedStepsPerUpdate(steps + 1);
}
