/** What can be asked of a model, and done to it, besides what its ragdoll adds. */

import type { VariableInput } from '../../../animation/fsm/variables';
import { anything, flag, numberIn, optional, text } from '../../../base/json/json-type';
import { ANGLE, LENGTH, TIME } from '../../../base/units';
import type { IkSolveResult } from '../../../ik/ik-controls';
import { action, type Kind, type Members, thing } from '../../feature';
import { choiceOf, flagOf, numberOf, type Quantity, rotationOf, Unavailable, vectorOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { oneOf, refusal } from '../../reading/fault';
import { amount, fields, keyed, point, rotation, seconds, yes } from '../../reading/shapes';
import type { Actor } from './actor';
import { CLIP } from './definition';
import { RAGDOLL_ACTIONS, ragdollMembers } from './ragdoll';

const NO_CLIP = 'none';

const group = (noun: string, members: Members) => thing({ noun, members: () => members }, null);

function boneMembers(actor: Actor, bone: string): Members {
  return {
    position: vectorOf(LENGTH, () => actor.boneFrame(bone).position),
    rotation: rotationOf(() => actor.boneFrame(bone).rotation),
    bend: rotationOf(() => actor.bendOf(bone)),
  };
}

function chainMembers(actor: Actor, chain: string): Members {
  const result = (): IkSolveResult => {
    const found = actor.instance.getSkeleton().ikSolveResults().get(chain);
    if (found === undefined) throw new Unavailable(`the chain ${chain} did not run: it is off, or has no target`);
    return found;
  };
  return {
    residual: numberOf(LENGTH, () => result().residual * actor.instance.metresPerUnit()),
    satisfied: flagOf(() => result().satisfied),
  };
}

function stateOf(actor: Actor, name: string): Quantity {
  const machine = actor.machine();
  const ids = machine.definition.layers.map(({ id }) => id);
  const { states } = machine.definition.layers[ids.indexOf(oneOf('layer', name, ids))];
  return choiceOf([...states.keys()], () => machine.currentState(name));
}

function variableOf(actor: Actor, name: string): Quantity {
  const machine = actor.machine();
  const type = typeof machine.get(name);
  if (type === 'boolean') return flagOf(() => machine.get(name) === true);
  if (type === 'number') return numberOf(PLAIN, () => Number(machine.get(name)));
  throw refusal('only a variable that is a number or a bool can be checked');
}

export const MODEL: Kind<Actor> = {
  noun: 'model',
  members(actor, simulation) {
    const { instance } = actor;
    return {
      bone: (name) => group('bone', boneMembers(actor, actor.boneName(name))),
      ik: (name) => group('chain', chainMembers(actor, actor.chainName(name))),
      morph(name) {
        actor.morphName(name);
        return numberOf(PLAIN, () => instance.getSkeleton().morphWeight(name));
      },
      weight(id) {
        actor.modifierId(id);
        return numberOf(PLAIN, () => instance.getPoseLayer().getWeight(id));
      },
      clip: choiceOf([...actor.clipNames(), NO_CLIP], () => instance.getPosing().currentClip() ?? NO_CLIP),
      clipTime: numberOf(TIME, () => instance.getPosing().currentTime()),
      playing: flagOf(() => instance.getPosing().isPlaying()),
      layer: (name) => stateOf(actor, name),
      variable: (name) => variableOf(actor, name),
      ...(instance.getRagdoll() && ragdollMembers(actor, simulation)),
    };
  },
  actions: {
    play: action(CLIP, (actor, clip) => actor.play(clip)),
    stop: action(yes, ({ instance }) => instance.getPosing().stop()),
    place: action(fields({ position: point, rotation: optional(rotation) }), ({ instance }, given) =>
      instance.place(given.position, given.rotation),
    ),
    morphs: action(keyed(numberIn()), (actor, weights) => {
      for (const [morph, weight] of weights)
        actor.instance.getSkeleton().setMorphWeight(actor.morphName(morph), weight);
    }),
    fade: action(fields({ modifier: text, weight: numberIn(0, 1), over: optional(seconds, 0) }), (actor, given) =>
      actor.instance.getPoseLayer().fadeWeight(actor.modifierId(given.modifier), given.weight, given.over),
    ),
    look: action(
      fields({ yaw: optional(amount(ANGLE), 0), pitch: optional(amount(ANGLE), 0) }),
      ({ instance }, given) => {
        const layer = instance.getPoseLayer();
        const entity = layer.getEntity();
        layer.setEntity({ ...entity, headYaw: (entity.bodyYaw ?? 0) + given.yaw, headPitch: given.pitch });
      },
    ),
    ikTargets: action(keyed(point), (actor, targets) => {
      for (const [chain, target] of targets) actor.instance.getSkeleton().setIkTarget(actor.chainName(chain), target);
    }),
    ikEnabled: action(keyed(flag), (actor, switches) => {
      for (const [chain, isOn] of switches) actor.instance.getSkeleton().setIkEnabled(actor.chainName(chain), isOn);
    }),
    variables: action(keyed(anything), (actor, values) => {
      for (const [name, value] of values) actor.machine().set(name, value as VariableInput);
    }),
    trigger: action(text, (actor, name) => actor.machine().trigger(name)),
    goTo: action(fields({ layer: text, state: text, over: optional(seconds, 0) }), (actor, { layer, state, over }) =>
      actor.machine().goTo(layer, state, over),
    ),
    ...RAGDOLL_ACTIONS,
  },
  solids: ({ instance, clusters }) => (clusters ? null : (instance.getRagdoll()?.bodies() ?? null)),
  draw(actor, pen) {
    for (const { name, parent, isJoint } of actor.instance.getModel().getSkeleton().bones)
      if (isJoint && parent?.isJoint) pen(actor.boneFrame(parent.name).position, actor.boneFrame(name).position);
  },
};
