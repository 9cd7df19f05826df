/** What a strength means: the spring with which a muscle or a pin moves its load. */
import type { NativeWorld } from '../../physics/world/native-world';

/** Of a load that is held at full strength, in Hz. It goes by the strength to the power 2.5, so that fades look even. */
const FULL_HERTZ = 24;
const DAMPING_RATIO = 1;

/** As a share of the substep rate. The engines solve each spring once in a substep, and a chain of stiffer ones rings. */
const STIFFEST = 0.125;

/** So that a world of few substeps has softer muscles, and not sluggish bodies. */
const GREATEST_ARMATURE_SHARE = 0.15;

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
 * Inertia that is added to a body while strong springs end on it. A spring can be only as stiff as its two ends are
 * hard to turn, so without this a horse would sag from its small hip bone. It is a few percent of the springs' loads.
 */
export interface Armature {
  /** For the coming step, in kg·m². */
  inertia: number;
}

/** One end of a spring, with the inertia or the mass that the engine reckons it to have: Infinity if it is fixed. */
export interface SpringEnd {
  readonly own: number;
  readonly armature: Armature | null;
}

export const FIXED_END: SpringEnd = { own: Infinity, armature: null };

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
  #loadedHertz = 0;

  constructor(
    private readonly load: number,
    private readonly a: SpringEnd,
    private readonly b: SpringEnd,
  ) {}

  /** Raises its ends' armatures to what it needs. */
  prepare({ value: strength }: { readonly value: number }, timing: Timing): void {
    const { a, b } = this;
    this.#loadedHertz = FULL_HERTZ * timing.quickness * strength * strength * Math.sqrt(strength);
    const share = 2 * ((this.#loadedHertz * timing.substepSeconds) / STIFFEST) ** 2;
    const needed = this.load * Math.min(share, GREATEST_ARMATURE_SHARE);
    if (a.armature !== null) a.armature.inertia = Math.max(a.armature.inertia, needed);
    if (b.armature !== null) b.armature.inertia = Math.max(b.armature.inertia, needed);
  }

  /** Call it once all the pulls on its ends are prepared. */
  tune(timing: Timing): void {
    const { a, b } = this;
    const response = 1 / (a.own + (a.armature?.inertia ?? 0)) + 1 / (b.own + (b.armature?.inertia ?? 0));
    const lag = DAMPING_RATIO / (Math.PI * this.#loadedHertz);
    this.hertz = Math.min(this.#loadedHertz * Math.sqrt(this.load * response), STIFFEST / timing.substepSeconds);
    this.dampingRatio = Math.PI * this.hertz * lag;
    // A goal is where the step should end, and stands for all of it.
    this.lead = lag - timing.stepSeconds / 2 + (timing.hasTrueSprings ? 0 : timing.substepSeconds);
  }
}
