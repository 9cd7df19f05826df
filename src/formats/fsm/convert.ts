/** Turns a file's elements, once their values have been checked, into clips and definitions. */
import { AnimationClip, type FormulaOptions } from '../../animation/animation-clip';
import {
  type LayerDefinition,
  StateMachineDefinition,
  type TransitionDefinition,
} from '../../animation/fsm/definition';
import { type Action, type Guard, State } from '../../animation/fsm/state';
import type { VariableDefinition, VariableInput, VariableType } from '../../animation/fsm/variables';
import { TYPED_CHANNELS, writeTypedChannel } from '../../animation/typed-channels';
import type { Namespace } from '../../base/formulas/namespace';
import { flag, type JsonType, type Read, text } from '../../base/json/json-type';
import { ROTATION } from '../../base/math/matrix';
import { IDENTITY_TRS } from '../../base/math/trs';
import { quote, suggestion } from '../../base/text';
import type { WarningListener } from '../../base/warnings';
import { Pose } from '../../model/pose';
import type { LocalTransform } from '../../model/skeleton';
import {
  type CLIP,
  type LAYER,
  type MACHINE,
  NUMBER,
  type POSE,
  type STATE,
  type TRANSFORM,
  type TRANSITION,
  type VARIABLE,
  VECTOR,
} from './file-format';

export type RegisteredVariable = Pick<VariableDefinition, 'type' | 'default'>;

/** What a machine may name, by full ids. */
interface Registry<Owner> {
  readonly guards: ReadonlyMap<string, Guard<Owner>>;
  readonly actions: ReadonlyMap<string, Action<Owner>>;
  readonly variables: ReadonlyMap<string, RegisteredVariable>;
  /** Null for a clip that was malformed. */
  readonly clips: ReadonlyMap<string, AnimationClip | null>;
  readonly namespace: Namespace | undefined;
}

const DEFAULTS: Readonly<Record<VariableType, JsonType<VariableInput>>> = {
  float: NUMBER,
  int: NUMBER,
  bool: flag,
  string: text,
  vec3: VECTOR,
};

/** An id is `namespace:path`, and Kasuga's namespace for one that has none is `minecraft`. */
export function fullId(id: string): string {
  return id.includes(':') ? id : `minecraft:${id}`;
}

function toTransform(json: Read<typeof TRANSFORM>): LocalTransform {
  const trs = IDENTITY_TRS.slice();
  for (const channel of TYPED_CHANNELS) writeTypedChannel(channel, json[channel], trs);
  return { translation: json.translate, rotation: trs.subarray(ROTATION, ROTATION + 4), scale: json.scale };
}

function toPose({ morphs, bones, frames, ik_enabled }: Read<typeof POSE>): Pose {
  return new Pose(
    morphs,
    new Map(bones.map(({ name, transform, mode }) => [name, { transform: toTransform(transform), mode }])),
    new Map(frames.map(({ material, frame }) => [material, frame])),
    ik_enabled,
  );
}

export function toClip(json: Read<typeof CLIP>, options: FormulaOptions): AnimationClip {
  const hasKeys = ({ keyframes }: { keyframes: unknown[] }): boolean => keyframes.length > 0;
  const bones = json.bones.filter(hasKeys).map(({ bone, keyframes }) => ({
    bone,
    keyframes: keyframes.map((key) => ({ ...key, transform: toTransform(key.transform) })),
  }));
  const morphs = json.morphs.filter(hasKeys);
  const frames = json.frames.filter(hasKeys);
  const { id, duration_seconds: durationSeconds, functions } = json;
  return new AnimationClip({ id, durationSeconds, bones, morphs, frames, functions }, options);
}

/** Each one measures a name against all of a layer's states. */
const MAX_STATE_SUGGESTIONS = 3;

export class MachineConverter<Owner> {
  #suggestionsLeft = MAX_STATE_SUGGESTIONS;

  constructor(
    private readonly registry: Registry<Owner>,
    private readonly warn: WarningListener,
  ) {}

  convert({ id, state_vars, layers }: Read<typeof MACHINE>): StateMachineDefinition<Owner> {
    return new StateMachineDefinition({
      id,
      variables: this.#lastOfEach(state_vars, ({ name }) => name, 'variable').map((json) => this.#variable(json)),
      layers: this.#lastOfEach(layers, (layer) => layer.id, 'layer').map((json) => this.#layer(json)),
      namespace: this.registry.namespace,
    });
  }

  #lastOfEach<Item>(items: readonly Item[], idOf: (item: Item) => string, kind: string): Item[] {
    const byId = new Map<string, Item>();
    for (const item of items) {
      if (byId.has(idOf(item))) this.warn(`the ${kind} ${quote(idOf(item))} replaces an earlier one`);
      byId.set(idOf(item), item);
    }
    return [...byId.values()];
  }

  #variable(json: Read<typeof VARIABLE>): VariableDefinition {
    const { name, type, reference, ephemeral, external_writable: externalWritable, sync } = json;
    const registered = reference === undefined ? null : this.#find(this.registry.variables, reference, 'variable');
    if (registered !== null) {
      return { name, type: registered.type, default: registered.default, ephemeral, externalWritable, sync };
    }
    const initial =
      json.default === undefined
        ? undefined
        : DEFAULTS[type].read(json.default, `the default of ${quote(name)}`, this.warn);
    return { name, type, default: initial, ephemeral, externalWritable, sync };
  }

  #layer(json: Read<typeof LAYER>): LayerDefinition<Owner> {
    const states = this.#lastOfEach(json.states, ({ id }) => id, 'state');
    const ids = new Set(states.map(({ id }) => id));
    const transitions = json.transitions.flatMap((transition) => {
      const unknown = [transition.from, transition.to].find((id) => !ids.has(id));
      if (unknown === undefined) return [this.#transition(transition)];
      const which = `a transition of layer ${quote(json.id)}`;
      const advice = this.#suggestionsLeft-- > 0 ? suggestion(unknown, [...ids]) : '';
      this.warn(`${which} is skipped, as there is no state ${quote(unknown)}${advice}`);
      return [];
    });
    const { id, mode, weight, initial_state: initialState, bone_mask: boneMask } = json;
    return { id, mode, weight, initialState, boneMask, transitions, states: states.map((state) => this.#state(state)) };
  }

  #state(json: Read<typeof STATE>): State<Owner> {
    const state = new State<Owner>(json.id);
    if (json.duration_ticks !== undefined) state.durationTicks(json.duration_ticks);
    if (json.pose !== undefined) state.pose(toPose(json.pose));
    if (json.clip !== undefined) {
      const own = this.registry.clips.get(fullId(json.clip.id));
      if (own !== null) state.clip(own ?? json.clip.id, json.clip.loop);
    }
    for (const action of this.#actions(json.on_enter)) state.onEnter(action);
    for (const action of this.#actions(json.on_exit)) state.onExit(action);
    for (const action of this.#actions(json.on_update)) state.onUpdate(action);
    return state;
  }

  #transition(json: Read<typeof TRANSITION>): TransitionDefinition<Owner> {
    return {
      from: json.from,
      to: json.to,
      triggerOn: json.trigger_on,
      whenComplete: json.when_complete,
      when: json.when.map((id) => this.#find(this.registry.guards, id, 'guard') ?? (() => false)),
      crossFadeSeconds: json.cross_fade_seconds,
      interruptible: json.interruptible,
      onFire: this.#actions(json.on_fire),
    };
  }

  #actions(ids: readonly string[]): Action<Owner>[] {
    return ids.flatMap((id) => this.#find(this.registry.actions, id, 'action') ?? []);
  }

  #find<Item>(items: ReadonlyMap<string, Item>, id: string, kind: string): Item | null {
    const item = items.get(fullId(id)) ?? null;
    if (item === null) this.warn(`no ${kind} ${quote(id)} is registered${suggestion(fullId(id), [...items.keys()])}`);
    return item;
  }
}
