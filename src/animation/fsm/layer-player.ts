import type { Binding } from './binding';
import type { LayerGraph, StateNode, Transition } from './definition';
import { FadeStack, TIME_TOLERANCE } from './fade-stack';
import type { Action } from './state';
import type { StateMachine } from './state-machine';
import type { Variables } from './variables';

/** Decides which state one layer of one machine is in. */
export class LayerPlayer<Owner> {
  readonly stack: FadeStack<Owner>;
  weight: number;
  lockedSeconds = 0;
  forced: { readonly to: StateNode<Owner>; readonly crossFadeSeconds: number } | null = null;
  /** The state that has had its `onEnter` and not yet its `onExit`. During a fade that is the outgoing one. */
  #entered: StateNode<Owner> | null = null;
  #isArriving = true;
  #isInterruptible = true;

  constructor(
    readonly graph: LayerGraph<Owner>,
    private readonly machine: StateMachine<Owner>,
    private readonly variables: Variables,
  ) {
    this.stack = new FadeStack(graph.initial);
    this.weight = graph.weight;
  }

  tick(seconds: number, binding: Binding<Owner>): void {
    if (this.#entered === null) this.#arrive();
    if (this.#entered !== null) this.#run(this.#entered.onUpdate);
    this.stack.advanceClips(seconds);

    const { forced } = this;
    this.forced = null;
    if (forced !== null) this.#depart(forced.to, forced.crossFadeSeconds, true);

    this.stack.advanceFades(seconds);
    if (this.stack.newest().fade === 1) this.#arrive();

    const isLocked = this.lockedSeconds > TIME_TOLERANCE;
    this.lockedSeconds = Math.max(0, this.lockedSeconds - seconds);
    if (!isLocked && (this.#isInterruptible || !this.#isArriving)) this.#fireFirst(binding);
  }

  isComplete({ clips }: Binding<Owner>): boolean {
    const { state, time } = this.stack.newest();
    return time + TIME_TOLERANCE >= (state.durationSeconds ?? clips.get(state)?.duration ?? 0);
  }

  #fireFirst(binding: Binding<Owner>): void {
    const { transitions } = this.stack.newest().state;
    for (let i = 0; i < transitions.length; i++) {
      const transition = transitions[i];
      if (!this.#holds(transition, binding)) continue;
      if (transition.trigger !== null) this.variables.consume(transition.trigger);
      this.#arrive();
      this.#run(transition.onFire);
      this.#depart(transition.to, transition.crossFadeSeconds, transition.interruptible);
      return;
    }
  }

  #holds({ whenComplete, trigger, guards }: Transition<Owner>, binding: Binding<Owner>): boolean {
    if (whenComplete && !this.isComplete(binding)) return false;
    if (trigger !== null && this.variables.get(trigger) !== true) return false;
    for (let i = 0; i < guards.length; i++) if (!guards[i](this.machine)) return false;
    return true;
  }

  /** A fade that is cut short arrives first, so that every state that is left has been entered. */
  #depart(to: StateNode<Owner>, crossFadeSeconds: number, isInterruptible: boolean): void {
    this.#arrive();
    this.stack.push(to, crossFadeSeconds);
    this.#isArriving = true;
    this.#isInterruptible = isInterruptible;
    if (crossFadeSeconds === 0) this.#arrive();
  }

  #arrive(): void {
    if (!this.#isArriving) return;
    const left = this.#entered;
    this.#isArriving = false;
    this.#entered = this.stack.newest().state;
    if (left !== null) this.#run(left.onExit);
    this.#run(this.#entered.onEnter);
  }

  #run(actions: readonly Action<Owner>[]): void {
    for (let i = 0; i < actions.length; i++) actions[i](this.machine);
  }
}
