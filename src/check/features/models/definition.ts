import { described, flag, listOf, listUpTo, numberIn, optional, orShort, text } from '../../../base/json/json-type';
import { LENGTH } from '../../../base/units';
import { amount, fields, keyed, point, rotation, seconds, shortOr } from '../../reading/shapes';
import { CHAIN, MODIFIER } from './posing-definition';

export const CLIP = orShort(
  fields({ name: text, loop: optional(flag, true), speed: optional(numberIn(), 1), from: optional(seconds, 0) }),
  (name) => ({ name }),
);

export const MACHINE = fields({
  files: listUpTo(text, 100, 1),
  id: optional(described('Needed if the files hold several.', text)),
  guards: optional(described("The game's guards by their ids, each as a condition.", keyed(text)), {}),
  actions: optional(described("The ids of the game's actions, which do nothing here.", listOf(text)), []),
});

export const RAGDOLL = fields({
  profile: optional(described("By default the manifest's, or else automatic.", text)),
  height: optional(amount(LENGTH, 0)),
  alive: optional(described('It follows the animation until "start". Otherwise it is limp at once.', flag), false),
  settleAfter: optional(described('Freezes it this long after "start". By default it waits for rest.', seconds)),
  ownBodies: optional(described("Simulates only the file's own bodies, such as an MMD model's hair.", flag), false),
});

export const DEFINITION = fields({
  file: text,
  animationFiles: optional(listOf(text)),
  geometry: optional(text),
  allowOutsideFiles: optional(flag),
  position: optional(point, [0, 0, 0]),
  rotation: optional(rotation),
  scale: optional(described("Metres for each of the file's units. A ragdoll's profile gives its own.", numberIn(0))),
  clip: optional(CLIP),
  stateMachine: optional(MACHINE),
  ik: optional(keyed(CHAIN), {}),
  modifiers: optional(described('Pose modifiers, by id.', keyed(MODIFIER)), {}),
  ragdoll: optional(shortOr(flag, RAGDOLL), false),
});
