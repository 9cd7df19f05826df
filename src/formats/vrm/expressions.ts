/** A VRM expression is a morph of its own, which adds to the weights of the morph targets that it binds. */

import type { Fields } from '../../base/json/lenient-json';
import { tallyUpTo } from '../../base/limits';
import { getOrAdd } from '../../base/lists';
import { clamp } from '../../base/math/scalar';
import type { GltfJson } from '../gltf/json';
import { fieldsOf, itemsOf, nameOr, numberOr, textOf } from '../gltf/loose';
import { vrmExtensions } from './extensions';

interface Bind {
  /** VRM 1.0 names a node, and VRM 0.x a mesh, which stands for every node that shows it. */
  readonly owner: 'node' | 'mesh';
  readonly index: unknown;
  readonly target: unknown;
  readonly weight: number;
}

/** Each is worked out in every frame. */
const MAX_BIND_USES = 1_000_000;

const VRM0_PRESETS = new Map(
  Object.entries({
    ...{ neutral: 'neutral', joy: 'happy', angry: 'angry', sorrow: 'sad', fun: 'relaxed' },
    ...{ a: 'aa', i: 'ih', u: 'ou', e: 'ee', o: 'oh', blink: 'blink', blink_l: 'blinkLeft', blink_r: 'blinkRight' },
    ...{ lookup: 'lookUp', lookdown: 'lookDown', lookleft: 'lookLeft', lookright: 'lookRight' },
  }),
);

/** The setting with which one expression holds others back, and the ones that it does. */
const OVERRIDES = Object.entries({
  overrideMouth: ['aa', 'ih', 'ou', 'ee', 'oh'],
  overrideBlink: ['blink', 'blinkLeft', 'blinkRight'],
  overrideLookAt: ['lookUp', 'lookDown', 'lookLeft', 'lookRight'],
});

class Expression {
  readonly #isBinary: boolean;
  readonly #overriders: { readonly expression: Expression; readonly blocks: boolean }[] = [];

  constructor(
    /** Into the model's morphs. */
    readonly index: number,
    readonly name: string,
    readonly binds: readonly Bind[],
    private readonly settings: Fields,
  ) {
    this.#isBinary = settings.isBinary === true;
  }

  findOverriders(all: readonly Expression[]): void {
    const [setting, overridden] = OVERRIDES.find(([, names]) => names.includes(this.name)) ?? [];
    if (setting === undefined) return;
    for (const expression of all) {
      const mode = overridden?.includes(expression.name) ? 'none' : expression.settings[setting];
      if (mode === 'block' || mode === 'blend') this.#overriders.push({ expression, blocks: mode === 'block' });
    }
  }

  /** How many weights `strength` reads. */
  inputCount(): number {
    return 1 + this.#overriders.length;
  }

  /** How much of it shows, from 0 to 1. */
  strength(morphWeights: Float64Array): number {
    let held = 0;
    for (const { expression, blocks } of this.#overriders) {
      const weight = expression.#weight(morphWeights);
      held += blocks ? Math.ceil(weight) : weight;
    }
    return this.#weight(morphWeights) * (1 - Math.min(1, this.#isBinary ? Math.ceil(held) : held));
  }

  #weight(morphWeights: Float64Array): number {
    const weight = morphWeights[this.index];
    return this.#isBinary ? Number(weight > 0.5) : clamp(weight, 0, 1);
  }
}

/** Both an avatar and a VRMA list theirs so. */
export function namedExpressions(expressions: unknown): [name: string, settings: Fields][] {
  const { preset, custom } = fieldsOf(expressions);
  const entries = [preset, custom].flatMap((group) => Object.entries(fieldsOf(group)));
  return entries.map(([name, settings], index) => [nameOr(name, `expression_${index}`), fieldsOf(settings)]);
}

function readVrm0Expression(group: Fields, index: number): Expression {
  const name = VRM0_PRESETS.get(textOf(group.presetName).toLowerCase()) ?? nameOr(group.name, `expression_${index}`);
  const binds = itemsOf(group.binds)
    .map(fieldsOf)
    .map(
      (bind): Bind => ({
        owner: 'mesh',
        index: bind.mesh,
        target: bind.index,
        weight: numberOr(bind.weight, 100) / 100,
      }),
    );
  return new Expression(index, name, binds, group);
}

function readExpression([name, settings]: [string, Fields], index: number): Expression {
  const binds = itemsOf(settings.morphTargetBinds)
    .map(fieldsOf)
    .map((bind): Bind => ({ owner: 'node', index: bind.node, target: bind.index, weight: numberOr(bind.weight, 1) }));
  return new Expression(index, name, binds, settings);
}

/** They are the model's first morphs, so they keep their names where a morph target has the same. */
export function readExpressions(json: GltfJson): Expression[] {
  const { vrm0, avatar } = vrmExtensions(json);
  const groups = itemsOf(fieldsOf(vrm0.blendShapeMaster).blendShapeGroups);
  if (groups.length > 0) return groups.map(fieldsOf).map(readVrm0Expression);
  const expressions = namedExpressions(avatar.expressions).map(readExpression);
  for (const expression of expressions) expression.findOverriders(expressions);
  return expressions;
}

type AddedWeight = (morphWeights: Float64Array) => number;

/** Gives, for a morph target of a node, what the expressions add to its weight; undefined if none binds it. */
export function bindExpressions(
  expressions: readonly Expression[],
): (node: number, mesh: number, target: number) => AddedWeight | undefined {
  const drivers = new Map<string, { expression: Expression; weight: number }[]>();
  for (const expression of expressions) {
    for (const { owner, index, target, weight } of expression.binds) {
      const key = `${owner} ${textOf(index)} ${textOf(target)}`;
      getOrAdd(drivers, key, () => []).push({ expression, weight });
    }
  }
  const addUses = tallyUpTo(MAX_BIND_USES, 'binds and overrides of expressions, counted for each morph that they move');
  return (node, mesh, target) => {
    const own = drivers.get(`node ${node} ${target}`) ?? drivers.get(`mesh ${mesh} ${target}`);
    if (own === undefined) return undefined;
    for (const { expression } of own) addUses(expression.inputCount());
    return (weights) => own.reduce((sum, each) => sum + each.weight * each.expression.strength(weights), 0);
  };
}
