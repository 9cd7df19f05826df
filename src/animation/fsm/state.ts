import { checkBoolean, checkFunction, checkInstance, checkName, checkNumber } from '../../base/checks';
import { AnimationLibrary, type AnimationSampler, Clip } from '../../model/animation-library';
import { Pose } from '../../model/pose';
import { AnimationClip } from '../animation-clip';
import type { StateMachine } from './state-machine';

/** Kasuga counts durations and locks in game ticks. They are times here, so that they do not depend on the frame rate. */
export const SECONDS_PER_TICK = 1 / 20;

export type Action<Owner> = (machine: StateMachine<Owner>) => void;
export type Guard<Owner> = (machine: StateMachine<Owner>) => boolean;

/** @internal A state as a definition keeps it. */
export interface StateParts<Owner> {
  readonly id: string;
  readonly poses: readonly Pose[];
  /** A name is looked up in each model's library. */
  readonly clip: Clip | string | null;
  readonly loops: boolean;
  readonly durationSeconds: number | null;
  readonly onEnter: readonly Action<Owner>[];
  readonly onExit: readonly Action<Owner>[];
  readonly onUpdate: readonly Action<Owner>[];
}

function clipOf(sampler: AnimationSampler<unknown>, data: unknown): Clip {
  if (sampler === AnimationLibrary.SAMPLER) return checkInstance(data, 'data', Clip);
  return new Clip(data instanceof AnimationClip ? data.id : '', sampler, data);
}

/** What a layer shows while it is in this state. A definition takes a copy, so later changes do not reach it. */
export class State<Owner = unknown> {
  /** @internal */
  parts: StateParts<Owner>;

  constructor(id: string) {
    const nothing = { poses: [], clip: null, loops: false, onEnter: [], onExit: [], onUpdate: [] };
    this.parts = { id: checkName(id, 'id'), durationSeconds: null, ...nothing };
  }

  /** A clip of the model by its name, or any clip, or a sampler and its data. Its channels beat those of the poses. */
  clip(clip: string | Clip | AnimationClip, loop?: boolean): this;
  clip<Data>(sampler: AnimationSampler<Data>, data: Data, loop?: boolean): this;
  clip(first: string | Clip | AnimationClip | AnimationSampler<unknown>, second?: unknown, third?: boolean): this {
    if (first instanceof AnimationClip) return this.clip(AnimationClip.SAMPLER, first, second as boolean | undefined);
    const isWhole = typeof first === 'string' || first instanceof Clip;
    const clip = isWhole ? first : clipOf(first, second);
    return this.#with({ clip, loops: checkBoolean((isWhole ? second : third) ?? false, 'loop') });
  }

  /** Poses are applied in the order in which they were given. */
  pose(pose: Pose): this {
    return this.#with({ poses: [...this.parts.poses, checkInstance(pose, 'pose', Pose)] });
  }

  ikEnabled(chain: string, enabled: boolean): this {
    return this.pose(new Pose.Builder().ikEnabled(chain, enabled).build());
  }

  /** When it is complete. Without one, that is when its clip has played through once. */
  durationSeconds(seconds: number): this {
    return this.#with({ durationSeconds: checkNumber(seconds, 'seconds', 0) });
  }

  /** The same, in twentieths of a second. */
  durationTicks(ticks: number): this {
    return this.durationSeconds(checkNumber(ticks, 'ticks', 0) * SECONDS_PER_TICK);
  }

  onEnter(action: Action<Owner>): this {
    return this.#with({ onEnter: [...this.parts.onEnter, checkFunction(action, 'action')] });
  }

  onExit(action: Action<Owner>): this {
    return this.#with({ onExit: [...this.parts.onExit, checkFunction(action, 'action')] });
  }

  onUpdate(action: Action<Owner>): this {
    return this.#with({ onUpdate: [...this.parts.onUpdate, checkFunction(action, 'action')] });
  }

  #with(changes: Partial<StateParts<Owner>>): this {
    this.parts = { ...this.parts, ...changes };
    return this;
  }
}
