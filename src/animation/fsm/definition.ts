import {
  checkBoolean,
  checkFunction,
  checkInstance,
  checkList,
  checkName,
  checkNumber,
  invalidArgument,
} from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { Namespace } from '../../base/formulas/namespace';
import { quote } from '../../base/text';
import { BoneMask, type BoneMaskLike } from './bone-mask';
import { type Action, type Guard, State, type StateParts } from './state';
import { readVariable, type Variable, type VariableDefinition } from './variables';

/** In the order in which they are applied. */
export const LAYER_MODES = ['base', 'additive', 'override'] as const;
export type LayerMode = (typeof LAYER_MODES)[number];

/** It fires when all of its conditions hold. */
export interface TransitionDefinition<Owner> {
  readonly from: string;
  readonly to: string;
  /** A bool variable that must be true. One that is not declared becomes an ephemeral one. */
  readonly triggerOn?: string;
  readonly whenComplete?: boolean;
  readonly when?: Guard<Owner> | readonly Guard<Owner>[];
  readonly crossFadeSeconds?: number;
  /** Whether the transitions of `to` may fire during the fade. True when left out. */
  readonly interruptible?: boolean;
  readonly onFire?: Action<Owner> | readonly Action<Owner>[];
}

export interface LayerDefinition<Owner> {
  readonly id: string;
  readonly states: readonly State<Owner>[];
  /** The first state when left out. */
  readonly initialState?: string;
  /** Of those that could fire, the first does. */
  readonly transitions?: readonly TransitionDefinition<Owner>[];
  /** `base` when left out. */
  readonly mode?: LayerMode;
  /** From 0 to 1, and 1 when left out. */
  readonly weight?: number;
  readonly boneMask?: BoneMaskLike;
}

export interface MachineParts<Owner> {
  readonly id?: string;
  readonly variables?: readonly VariableDefinition[];
  readonly layers: readonly LayerDefinition<Owner>[];
  /** Each machine's namespace starts as a copy of it. */
  readonly namespace?: Namespace;
}

/** @internal */
export interface StateNode<Owner> extends StateParts<Owner> {
  readonly transitions: Transition<Owner>[];
}

/** @internal */
export interface Transition<Owner> {
  readonly to: StateNode<Owner>;
  readonly trigger: string | null;
  readonly whenComplete: boolean;
  readonly guards: readonly Guard<Owner>[];
  readonly crossFadeSeconds: number;
  readonly interruptible: boolean;
  readonly onFire: readonly Action<Owner>[];
}

/** @internal */
export interface LayerGraph<Owner> {
  readonly id: string;
  readonly states: ReadonlyMap<string, StateNode<Owner>>;
  readonly initial: StateNode<Owner>;
  readonly mode: LayerMode;
  readonly weight: number;
  readonly mask: BoneMask;
}

/** @internal */
export function lookUp<Item>(items: ReadonlyMap<string, Item>, id: string, name: string): Item {
  const item = items.get(id);
  if (item !== undefined) return item;
  throw invalidArgument(name, `one of ${[...items.keys()].map(quote).join(', ')}`, id);
}

function byId<Item>(items: readonly Item[], idOf: (item: Item) => string, name: string): Map<string, Item> {
  const map = new Map<string, Item>();
  for (const item of items) {
    if (map.has(idOf(item))) throw invalidArgument(name, 'one that is not yet in use', idOf(item));
    map.set(idOf(item), item);
  }
  return map;
}

function functionsOf<T>(given: T | readonly T[], name: string): T[] {
  return ([given].flat() as T[]).map((each) => checkFunction(each, name));
}

function addTransition<Owner>(
  given: TransitionDefinition<Owner>,
  states: LayerGraph<Owner>['states'],
  layer: string,
): void {
  const place = `a transition of ${layer}`;
  const {
    triggerOn,
    whenComplete = false,
    when = [],
    crossFadeSeconds = 0,
    interruptible = true,
    onFire = [],
  } = checkKeys(given, place, [
    'from',
    'to',
    'triggerOn',
    'whenComplete',
    'when',
    'crossFadeSeconds',
    'interruptible',
    'onFire',
  ]);
  lookUp(states, given.from, `from, in ${place},`).transitions.push({
    to: lookUp(states, given.to, `to, in ${place},`),
    trigger: triggerOn === undefined ? null : checkName(triggerOn, `triggerOn, in ${place},`),
    whenComplete: checkBoolean(whenComplete, `whenComplete, in ${place},`),
    guards: functionsOf(when, `when, in ${place},`),
    crossFadeSeconds: checkNumber(crossFadeSeconds, `crossFadeSeconds, in ${place},`, 0),
    interruptible: checkBoolean(interruptible, `interruptible, in ${place},`),
    onFire: functionsOf(onFire, `onFire, in ${place},`),
  });
}

function readLayer<Owner>(given: LayerDefinition<Owner>): LayerGraph<Owner> {
  checkKeys(given, 'a layer', ['id', 'states', 'initialState', 'transitions', 'mode', 'weight', 'boneMask']);
  const { id, mode = 'base', weight = 1, boneMask = BoneMask.ALL, transitions = [] } = given;
  const place = `layer ${quote(checkName(id, "a layer's id"))}`;
  checkChoice(mode, `the mode of ${place}`, LAYER_MODES);
  const nodes = checkList(given.states, `the states of ${place}`).map(
    (state): StateNode<Owner> => ({
      ...checkInstance<State<Owner>>(state, `a state of ${place}`, State).parts,
      transitions: [],
    }),
  );
  if (nodes.length === 0) throw invalidArgument(`the states of ${place}`, 'one or more', given.states);
  const states = byId(nodes, (node) => node.id, `the id of a state of ${place}`);
  for (const transition of checkList(transitions, `the transitions of ${place}`)) {
    addTransition(transition, states, place);
  }
  return {
    id,
    states,
    initial: lookUp(states, given.initialState ?? nodes[0].id, `the initial state of ${place}`),
    mode,
    weight: checkNumber(weight, `the weight of ${place}`, 0, 1),
    mask: BoneMask.from(boneMask),
  };
}

function withTriggers<Owner>(declared: readonly Variable[], layers: readonly LayerGraph<Owner>[]): Variable[] {
  const variables = byId(declared, (variable) => variable.name, "a variable's name");
  const transitions = layers.flatMap(({ states }) => [...states.values()].flatMap((state) => state.transitions));
  for (const { trigger: name } of transitions) {
    if (name === null) continue;
    const variable = variables.get(name) ?? readVariable({ name, type: 'bool', ephemeral: true });
    if (variable.type !== 'bool') {
      throw invalidArgument(`the type of the trigger ${quote(name)}`, 'bool', variable.type);
    }
    variables.set(name, variable);
  }
  return [...variables.values()];
}

/** Layers of states, which run side by side. It is constant, and any number of instances and models may play it. */
export class StateMachineDefinition<Owner = unknown> {
  readonly id: string;
  /** @internal */
  readonly layers: readonly LayerGraph<Owner>[];
  /** @internal */
  readonly variables: readonly Variable[];
  /** @internal */
  readonly namespace: Namespace;

  constructor(parts: MachineParts<Owner>) {
    const {
      id = 'machine',
      variables = [],
      layers,
      namespace = null,
    } = checkKeys(parts, 'parts', ['id', 'variables', 'layers', 'namespace']);
    this.id = checkName(id, 'id');
    this.layers = [...byId(checkList(layers, 'layers').map(readLayer), (layer) => layer.id, "a layer's id").values()];
    this.variables = withTriggers(checkList(variables, 'variables').map(readVariable), this.layers);
    this.namespace = new Namespace(namespace);
  }
}
