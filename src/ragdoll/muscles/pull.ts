/** What a strength means: the spring with which a muscle or a pin moves its load. */
import type { NativeWorld } from '../../physics/native-world';

/** Of a load that is held at full strength, in Hz. It goes by the strength squared, so that fades look even. */
const FULL_HERTZ = 12;
const DAMPING_RATIO = 1;

/** As a share of the substep rate. The engines solve each spring once in a substep, and a chain of stiffer ones rings. */
const STIFFEST = 0.125;

/** Weaker than this is nothing. It must be, since a weld takes a spring of zero hertz for rigid. */
export const LEAST_STRENGTH = 0.01;

/** What all of a ragdoll's muscles need to know of the coming fixed step. */
export class Timing {
  stepSeconds = 0;
  substepSeconds = 0;
  hasTrueSprings = true;

  /** A small figure falls faster, and its muscles are quicker by this factor. */
  constructor(readonly quickness: number) {}

  read({ settings, engine }: NativeWorld): void {
    this.stepSeconds = 1 / settings.hertz;
    this.substepSeconds = this.stepSeconds / settings.substepCount;
    this.hasTrueSprings = engine.capabilities.includes('trueSprings');
  }
}

/**
 * An engine's spring has its frequency for the two bodies that it joins, but a shoulder moves a whole arm. This one
 * is stiffer by the ratio of the two inertias.
 */
export class Pull {
  readonly enabled = true;
  hertz = 0;
  dampingRatio = 0;
  /** The damper resists all motion, so a load trails a moving rest. Aiming this many seconds ahead cancels that. */
  lead = 0;

  constructor(private readonly loadRatio: number) {}

  tune({ value: strength }: { readonly value: number }, timing: Timing): void {
    const loadedHertz = FULL_HERTZ * timing.quickness * strength * strength;
    const lag = DAMPING_RATIO / (Math.PI * loadedHertz);
    this.hertz = Math.min(loadedHertz * Math.sqrt(this.loadRatio), STIFFEST / timing.substepSeconds);
    this.dampingRatio = Math.PI * this.hertz * lag;
    // A goal is where the step should end, and stands for all of it.
    this.lead = lag - timing.stepSeconds / 2 + (timing.hasTrueSprings ? 0 : timing.substepSeconds);
  }
}
