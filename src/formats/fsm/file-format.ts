/** The state machine file. `npm run schemas` writes schemas/state-machine.schema.json from it. */
import { namesBetweenCommas } from '../../animation/fsm/bone-mask';
import { LAYER_MODES } from '../../animation/fsm/definition';
import { VARIABLE_TYPES } from '../../animation/fsm/variables';
import { TYPED_CHANNELS } from '../../animation/typed-channels';
import {
  anything,
  described,
  flag,
  type JsonType,
  listOf,
  mapOf,
  numberIn,
  objectOf,
  optional,
  orShort,
  text,
  word,
} from '../../base/json/json-type';
import { EASING_NAMES } from '../../base/math/easing';
import { APPLY_MODES } from '../../model/apply-mode';
import { MAX_FRAME } from '../../model/pose-layout';

export const FORMAT_VERSION = 1;

const optionalList = <T>(item: JsonType<T>): JsonType<T[]> => optional(listOf(item), []);

export const NUMBER = numberIn();
export const VECTOR = listOf(NUMBER, 3);
const FRAME = numberIn(0, MAX_FRAME, 'integer');
const EASING = optional(word(EASING_NAMES, 'linear'), 'linear');
const FUNCTION_IDS = described(
  'Ids of functions that the program registers.',
  optional(
    orShort(listOf(text), (id) => [id]),
    [],
  ),
);
const FORMULA = optional({ ...text, schema: { type: ['string', 'number'] } });

export const TRANSFORM = described(
  "From the bone's default pose.",
  objectOf({
    translate: optional(VECTOR, [0, 0, 0]),
    rotate: described('In degrees, as Rx·Ry·Rz.', optional(VECTOR, [0, 0, 0])),
    scale: optional(VECTOR, [1, 1, 1]),
  }),
);

export const POSE = objectOf({
  morphs: optional(mapOf(NUMBER), {}),
  bones: optionalList(
    objectOf({ name: text, transform: TRANSFORM, mode: optional(word(APPLY_MODES, 'replace'), 'replace') }),
  ),
  frames: optionalList(objectOf({ material: text, frame: FRAME })),
  ik_enabled: optional(mapOf(flag), {}),
});

export const STATE = objectOf({
  id: text,
  duration_ticks: described('In twentieths of a second.', optional(numberIn(0))),
  pose: optional(POSE),
  clip: described(
    "The id of one of animation_clips, or else the name of one of the model's clips.",
    optional(orShort(objectOf({ id: text, loop: optional(flag, false) }), (id) => ({ id }))),
  ),
  on_enter: FUNCTION_IDS,
  on_exit: FUNCTION_IDS,
  on_update: FUNCTION_IDS,
});

export const TRANSITION = objectOf({
  id: optional(text),
  from: text,
  to: text,
  trigger_on: described('A bool variable that must be true.', optional(text)),
  when_complete: optional(flag, false),
  cross_fade_seconds: optional(numberIn(0), 0),
  interruptible: optional(flag, true),
  when: FUNCTION_IDS,
  on_fire: FUNCTION_IDS,
});

export const LAYER = objectOf({
  id: text,
  initial_state: text,
  mode: optional(word(LAYER_MODES), 'base'),
  weight: optional(numberIn(0, 1), 1),
  bone_mask: described(
    'Exact names, between commas or in a list. A blank or * means every bone.',
    optional(orShort(listOf(text), namesBetweenCommas), '*'),
  ),
  states: optionalList(STATE),
  transitions: optionalList(TRANSITION),
});

export const VARIABLE = objectOf({
  name: text,
  type: optional(word(VARIABLE_TYPES), 'float'),
  default: optional(anything),
  reference: described('The id of a registered variable, whose type and default it takes.', optional(text)),
  ephemeral: optional(flag, false),
  external_writable: optional(flag, true),
  sync: optional(flag, false),
});

export const MACHINE = objectOf({ id: text, state_vars: optionalList(VARIABLE), layers: listOf(LAYER) });

const TIME = optional(NUMBER, 0);

export const CLIP = objectOf({
  id: text,
  duration_seconds: optional(numberIn(0), 1),
  bones: optionalList(
    objectOf({ bone: text, keyframes: listOf(objectOf({ time: NUMBER, transform: TRANSFORM, easing: EASING })) }),
  ),
  morphs: optionalList(
    objectOf({ morph: text, keyframes: listOf(objectOf({ time: TIME, value: optional(NUMBER, 0), easing: EASING })) }),
  ),
  frames: optionalList(
    objectOf({ material: text, keyframes: listOf(objectOf({ time: TIME, frame: optional(FRAME, 0) })) }),
  ),
  functions: optionalList(objectOf({ bone: text, channel: word(TYPED_CHANNELS), x: FORMULA, y: FORMULA, z: FORMULA })),
});

/** Elements are left unread here, so that a malformed one can be skipped alone. */
const elements = (type: JsonType<unknown>): JsonType<unknown[] | undefined> =>
  optional(listOf({ ...anything, schema: type.schema }));

export const FILE = objectOf({
  version: optional({ ...anything, schema: { const: FORMAT_VERSION } }),
  state_machines: elements(MACHINE),
  animation_clips: elements(CLIP),
});

export const STATE_MACHINE_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'tumblebone state machines and clips',
  ...FILE.schema,
  anyOf: [{ required: ['state_machines'] }, { required: ['animation_clips'] }],
};
