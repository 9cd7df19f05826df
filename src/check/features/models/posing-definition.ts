/** A model's IK chains and pose modifiers. Offsets on a bone are on its own axes, in the file's units. */
import {
  described,
  flag,
  type JsonType,
  listOf,
  listUpTo,
  numberIn,
  optional,
  text,
  word,
} from '../../../base/json/json-type';
import { ACCELERATION, ANGLE, LENGTH } from '../../../base/units';
import { PLAIN } from '../../reading/dimensions';
import { amount, count, direction, fields, keyed, point, read, seconds, vector, yes } from '../../reading/shapes';

const bones = described('From the root to the tip.', listUpTo(text, 64, 1));
const offset = described("On the bone's axes, in the file's units.", vector(PLAIN));
const share = optional(numberIn(0, 1));
const angle = amount(ANGLE);
const span = listOf(angle, 2);

/** A list is read by `list`, and anything else by `other`. */
function listOr<T, U>(list: JsonType<T>, other: JsonType<U>): JsonType<T | U> {
  return {
    schema: { anyOf: [list.schema, other.schema] },
    read: (value, path) => read<T | U>(Array.isArray(value) ? list : other, value, path),
  };
}

const TARGET = described('A point in world space, or a body to follow.', listOr(point, text));

export const CONSTRAINTS = described(
  "By bone: how far its Euler angles may be from the default pose's. An axis that is left out is held still.",
  keyed(fields({ x: optional(span, [0, 0]), y: optional(span, [0, 0]), z: optional(span, [0, 0]) })),
);

export const LINK_LIMIT = fields({
  cone: optional(described('A Rotor.', angle)),
  hinge: optional(fields({ axis: direction, reference: direction, limits: span })),
  correction: optional(described('A RotationLimit.', fields({ min: vector(ANGLE), max: vector(ANGLE) }))),
});

export const CHAIN = fields({
  bones,
  effector: optional(offset),
  solver: optional(word(['twoBone', 'fabrik', 'ccd'])),
  iterations: optional(described('For fabrik and ccd.', count(1, 256))),
  tolerance: optional(described('For fabrik and ccd.', amount(LENGTH, 0))),
  pole: optional(described("For twoBone. In the model's space and the file's units.", vector(PLAIN))),
  bendToward: optional(described("For twoBone. True is the model's front.", listOr(direction, yes))),
  keepTipRotation: optional(described('For twoBone.', yes)),
  limits: optional(described('By bone.', keyed(LINK_LIMIT)), {}),
  constraints: optional(CONSTRAINTS, {}),
  target: optional(TARGET),
  ground: optional(
    described(
      'Stands on the terrain, in place of a target.',
      fields({ up: amount(LENGTH, 0), down: amount(LENGTH, 0) }),
    ),
  ),
});

const LOOK_AT = fields({ bones, target: TARGET, forward: optional(direction), constraints: optional(CONSTRAINTS, {}) });

const SPRING_COLLIDER = fields({
  bone: text,
  center: optional(offset, [0, 0, 0]),
  end: optional(described('Makes a capsule of it.', offset)),
  radius: described("In the file's units.", numberIn(0)),
});

export const MODIFIER_KINDS = {
  lookAt: optional(LOOK_AT),
  headLook: optional(
    described(
      'It follows the action "look".',
      fields({ bones, limits: optional(fields({ yaw: angle, pitch: angle })) }),
    ),
  ),
  sway: optional(fields({ bone: text, amplitude: vector(ANGLE), period: seconds, phase: optional(numberIn()) })),
  followRotation: optional(fields({ source: text, target: text, factor: optional(numberIn()) })),
  spring: optional(fields({ bone: text, stiffness: share, damping: share })),
  springBone: optional(
    fields({
      bones,
      tip: optional(offset),
      stiffness: share,
      damping: share,
      inertia: share,
      gravity: optional(amount(ACCELERATION)),
      radius: optional(numberIn(0)),
      ground: optional(flag, false),
      colliders: optional(listUpTo(SPRING_COLLIDER, 64), []),
      constraints: optional(CONSTRAINTS, {}),
    }),
  ),
  constraints: optional(CONSTRAINTS),
};

export const MODIFIER = fields({
  ...MODIFIER_KINDS,
  weight: optional(numberIn(0, 1), 1),
  priority: optional(described('Low runs first. Chains have 0.', numberIn()), 0),
  mask: optional(described('It moves only these bones, and those below them.', listOf(text)), []),
});
