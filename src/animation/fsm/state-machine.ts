import { checkInstance, checkMethod, checkNumber, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Namespace } from '../../base/formulas/namespace';
import { Fraction } from '../../base/math/slerp';
import { quote, suggestion } from '../../base/text';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { DrivenInstance, Motion, RebindablePoseDriver } from '../pose-driver';
import { bindClips, missingNames } from './binding';
import { lookUp, StateMachineDefinition } from './definition';
import { LayerMixer } from './layer-mixer';
import { LayerPlayer } from './layer-player';
import { Queries } from './queries';
import { SECONDS_PER_TICK } from './state';
import { type VariableInput, Variables, type VariableValue } from './variables';

const partial = new Fraction();

function checkDriven(instance: DrivenInstance): DrivenInstance {
  return checkMethod(instance, 'instance', 'setPoseDriver');
}

/** A definition at play on one instance. `instance.animate` ticks it. */
export class StateMachine<Owner = unknown> implements RebindablePoseDriver {
  readonly #variables: Variables;
  readonly #queries: Queries;
  readonly #namespace: Namespace;
  readonly #layers: readonly LayerPlayer<Owner>[];
  readonly #layersById: ReadonlyMap<string, LayerPlayer<Owner>>;
  #instance: DrivenInstance;
  #mixer: LayerMixer<Owner>;
  #lastTick = 0;

  private constructor(
    instance: DrivenInstance,
    readonly definition: StateMachineDefinition<Owner>,
    /** Whatever the host wants its guards and actions to see. */
    readonly owner: Owner,
  ) {
    const model = instance.getModel();
    const binding = bindClips(definition, model);
    if (binding.missingClips.length > 0) {
      const [name] = binding.missingClips;
      const advice = suggestion(name, [...model.getAnimations().clips().keys()]);
      throw new TumbleboneError(
        'UNKNOWN_CLIP',
        `${quote(definition.id)} plays ${quote(name)}, which the model lacks${advice}`,
      );
    }
    this.#variables = new Variables(definition.variables);
    this.#namespace = new Namespace(definition.namespace);
    this.#queries = new Queries(this.#variables.slots, this.#namespace);
    this.#layers = definition.layers.map((graph) => new LayerPlayer(graph, this, this.#variables));
    this.#layersById = new Map(this.#layers.map((layer) => [layer.graph.id, layer]));
    this.#instance = instance;
    this.#mixer = new LayerMixer(this.#layers, model, binding, this.#namespace);
  }

  /** Starts a machine as the instance's driver. Its initial states are entered in its first tick. */
  static play<Owner>(
    instance: DrivenInstance,
    definition: StateMachineDefinition<Owner>,
    owner?: Owner,
  ): StateMachine<Owner> {
    checkInstance(definition, 'definition', StateMachineDefinition);
    const machine = new StateMachine(checkDriven(instance), definition, owner as Owner);
    instance.setPoseDriver(machine);
    return machine;
  }

  get(name: string): VariableValue {
    return this.#variables.get(name);
  }

  set(name: string, value: VariableInput): void {
    this.#variables.set(name, value);
  }

  /** Makes a bool variable true for one tick. */
  trigger(name: string): void {
    this.#variables.set(name, true, 'this tick');
  }

  /** Makes a bool variable true until a transition fires on it. */
  latch(name: string): void {
    this.#variables.set(name, true, 'until consumed');
  }

  /** The variables that are marked `sync`, for the host to send. */
  syncedValues(): Record<string, VariableValue> {
    const names = this.definition.variables.filter(({ sync }) => sync).map(({ name }) => name);
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /** Supplies `query.<name>` to formulas. A variable is one already, and is changed with `set`. */
  setQuery(name: string, value: number): void {
    if (this.#variables.has(name)) throw invalidArgument('name', 'one that no variable has', name);
    this.#queries.supply(name, value);
  }

  /** The other variables, and the functions, that its formulas see. */
  namespace(): Namespace {
    return this.#namespace;
  }

  /** During a fade, the incoming state. */
  currentState(layer: string): string {
    return this.#layer(layer).stack.newest().state.id;
  }

  /** The seconds since the current state, or the fade to it, began. */
  stateTime(layer: string): number {
    return this.#layer(layer).stack.newest().time;
  }

  isComplete(layer: string): boolean {
    return this.#layer(layer).isComplete(this.#mixer.binding);
  }

  /** From 0 to 1, and 1 when there is no fade. */
  fadeProgress(layer: string): number {
    return this.#layer(layer).stack.newest().fade;
  }

  /** Goes there in the next tick, whatever the transitions and locks say. */
  goTo(layer: string, state: string, crossFadeSeconds = 0): void {
    const player = this.#layer(layer);
    const to = lookUp(player.graph.states, state, 'state');
    player.forced = { to, crossFadeSeconds: checkNumber(crossFadeSeconds, 'crossFadeSeconds', 0) };
  }

  /** Keeps the layer's transitions from firing for so many twentieths of a second. 0 unlocks it. */
  lock(layer: string, ticks: number): void {
    this.#layer(layer).lockedSeconds = checkNumber(ticks, 'ticks', 0) * SECONDS_PER_TICK;
  }

  layerWeight(layer: string): number {
    return this.#layer(layer).weight;
  }

  setLayerWeight(layer: string, weight: number): void {
    this.#layer(layer).weight = checkNumber(weight, 'weight', 0, 1);
  }

  /** The names in its masks, poses and `AnimationClip`s that the model lacks, and that therefore do nothing. */
  missingNames(): { bones: string[]; morphs: string[] } {
    return missingNames(this.definition, this.#mixer.model);
  }

  tick(seconds: number): void {
    checkNumber(seconds, 'seconds', 0);
    const variables = this.#variables;
    if (variables.isTicking) throw new TumbleboneError('INVALID_STATE', 'An action cannot tick its own machine');
    variables.isTicking = true;
    this.#lastTick = seconds;
    try {
      for (let i = 0; i < this.#layers.length; i++) this.#layers[i].tick(seconds, this.#mixer.binding);
    } finally {
      variables.isTicking = false;
      this.#queries.tick();
      variables.endTick();
    }
  }

  /** Poses the instance, if this is its driver, or else the buffer. */
  sample(partialTick = 1, pose?: PoseBuffer): void {
    checkNumber(partialTick, 'partialTick', 0, 1);
    if (pose === undefined) {
      if (this.#instance.getPoseDriver() === this) this.#instance.sample(partialTick);
      return;
    }
    if (pose?.layout !== this.#mixer.model.poseLayout) throw invalidArgument('pose', "of this machine's model", pose);
    partial.value = partialTick;
    this.#mix(pose);
  }

  rebind(instance: DrivenInstance): boolean {
    const model = checkDriven(instance).getModel();
    const binding = bindClips(this.definition, model);
    if (binding.missingClips.length > 0) return false;
    this.#mixer = new LayerMixer(this.#layers, model, binding, this.#namespace);
    if (this.#instance.getPoseDriver() === this) {
      this.#instance.setPoseDriver(null);
      instance.setPoseDriver(this);
    }
    this.#instance = instance;
    return true;
  }

  /**
   * The last tick, or the coming one if a clip looped in the last: its jump back to the start is no movement.
   * @internal
   */
  recentMotion(): Motion | null {
    if (this.#lastTick === 0) return null;
    const hasLooped = this.#layers.some(({ stack }) =>
      stack.playbacks.some(({ state, time, previousTime }) => {
        const duration = this.#mixer.binding.clips.get(state)?.duration ?? 0;
        return state.loops && duration > 0 && Math.floor(time / duration) > Math.floor(previousTime / duration);
      }),
    );
    const sample = (end: number, pose: PoseBuffer): void => {
      partial.value = end + Number(hasLooped);
      this.#mix(pose);
    };
    return { seconds: this.#lastTick, sample };
  }

  #mix(pose: PoseBuffer): void {
    this.#queries.publish(partial);
    this.#mixer.mix(partial, pose);
  }

  #layer(id: string): LayerPlayer<Owner> {
    return lookUp(this.#layersById, id, 'layer');
  }
}
