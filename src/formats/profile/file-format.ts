/** The profile format: Kasuga's ragdoll config, and our additions to it. docs/profiles.md describes it. */
import { invalidArgument } from '../../base/checks';
import {
  aboveZero,
  anything,
  described,
  flag,
  type JsonType,
  listOf,
  listUpTo,
  numberIn,
  objectOf,
  optional,
  orShort,
  quantityIn,
  type Read,
  text,
  word,
} from '../../base/json/json-type';
import { isJsonObject } from '../../base/json/lenient-json';
import { type Quat, readQuat } from '../../base/math/quat';
import { readDirection, type Vec3 } from '../../base/math/vec3';
import { ANGLE, FREQUENCY, LENGTH, MASS, TORQUE } from '../../base/units';
import { MAX_COEFFICIENT, MAX_COORDINATE, MAX_MASS, MAX_PUSH, MIN_SIZE } from '../../physics/limits';
import { BODY_ROLES, type BodyRole } from '../../ragdoll/profile/profile';
import { COEFFICIENT, SETTINGS, vectorOf } from './settings';

export const FORMAT_VERSION = 1;

const MAX_PROFILE_BODIES = 512;
const MAX_SHAPES = 64;
const MAX_NAMES = 4096;
const MIN_BODY_MASS = 1e-6;

/** Reads a value, and then makes something of it. */
function refined<T, Made>(type: JsonType<T>, make: (value: T, path: string) => Made): JsonType<Made> {
  return { schema: type.schema, read: (value, path, warn) => make(type.read(value, path, warn), path) };
}

const ROLE = word(BODY_ROLES);
const POINT = vectorOf(LENGTH, MAX_COORDINATE);
const SIZE = quantityIn(LENGTH, MIN_SIZE, MAX_COORDINATE);
const KILOGRAMS = quantityIn(MASS, MIN_BODY_MASS, MAX_MASS);
const DIRECTION: JsonType<Vec3> = refined(listOf(numberIn(), 3), readDirection);
const ROTATION: JsonType<Quat> = described('A quaternion: x, y, z, w.', refined(listOf(numberIn(), 4), readQuat));
const HALF_TURN = optional(quantityIn(ANGLE, -180, 180));
const NAMES = optional(listUpTo(text, MAX_NAMES));

const SHAPE_FIELDS = {
  type: word(['sphere', 'capsule', 'box']),
  center: described('Of a sphere or a box.', optional(POINT)),
  from: described("The centre of a capsule's first end.", optional(POINT)),
  to: described("The centre of a capsule's other end.", optional(POINT)),
  radius: optional(SIZE),
  half_extents: optional(listOf(SIZE, 3)),
  rotation: optional(ROTATION),
};
const SHAPE = objectOf(SHAPE_FIELDS);

const LIMIT_FIELDS = {
  max_swing_degrees: optional(quantityIn(ANGLE, 0, 180)),
  min_twist_degrees: HALF_TURN,
  max_twist_degrees: HALF_TURN,
  limit_stiffness: optional(numberIn(0, 1)),
  min_bend_degrees: described('With max_bend_degrees, makes a hinge. 0 is straight.', HALF_TURN),
  max_bend_degrees: HALF_TURN,
};
const LIMIT = objectOf(LIMIT_FIELDS);

const LIMITS: JsonType<Map<BodyRole, Read<typeof LIMIT>>> = {
  schema: { type: 'object', propertyNames: ROLE.schema, additionalProperties: LIMIT.schema },
  read(value, path, warn) {
    if (!isJsonObject(value)) throw invalidArgument(path, 'an object', value);
    const limits = Object.entries(value).flatMap(([key, limit]) => {
      if (/^[_$]/.test(key)) return [];
      const role = ROLE.read(key, `each key of ${path}`, warn);
      return [[role, LIMIT.read(limit, `${path}.${role}`, warn)] as const];
    });
    return new Map(limits);
  },
};

const MATERIAL_FIELDS = {
  friction: optional(COEFFICIENT),
  restitution: optional(numberIn(0, 1)),
  rolling_resistance: optional(COEFFICIENT),
  linear_damping: optional(COEFFICIENT),
  angular_damping: optional(COEFFICIENT),
};
const MATERIAL = objectOf(MATERIAL_FIELDS);

const JOINT = objectOf({
  type: optional(word(['ball', 'hinge'])),
  axis: described("A hinge's axis or the middle of a cone, in the model's axes.", optional(DIRECTION)),
  friction: optional(quantityIn(TORQUE, 0, MAX_PUSH)),
  spring: optional(
    objectOf({ hertz: quantityIn(FREQUENCY, 0, MAX_COEFFICIENT), damping_ratio: optional(COEFFICIENT, 0.7) }),
  ),
  frame: optional(ROTATION),
  parent_frame: optional(ROTATION),
});

const PARENT_INDEX = numberIn(-1, undefined, 'integer');
const PARENT: JsonType<string | number> = {
  schema: { anyOf: [text.schema, PARENT_INDEX.schema] },
  read: (value, path, warn) => (typeof value === 'string' ? value : PARENT_INDEX.read(value, path, warn)),
};

const BODY = objectOf({
  bone: described("A bone's name. Give this or rigid_body.", optional(text)),
  rigid_body: described("A glTF node's index, or an MMD rigid body's.", optional(numberIn(0, undefined, 'integer'))),
  parent: described('A name always counts; an index only where no listed bone is above this one.', optional(PARENT)),
  root: described('This body has no parent, whatever is above its bone.', optional(flag, false)),
  role: ROLE,
  side: optional(word(['left', 'right'])),
  reason: described('Why the rigger made this body.', optional(text)),
  mass: optional(KILOGRAMS),
  ...LIMIT_FIELDS,
  rotation_min_degrees: optional(listOf(quantityIn(ANGLE), 3)),
  rotation_max_degrees: optional(listOf(quantityIn(ANGLE), 3)),
  joint: optional(
    orShort(JOINT, (type) => ({ type })),
    {},
  ),
  radius: described('Of the capsule that a body with no shapes gets.', optional(SIZE)),
  shapes: described("About the bone's origin and along its axes.", optional(listUpTo(SHAPE, MAX_SHAPES, 1))),
  trims: described(
    'Weightless shapes that pass through ragdolls.',
    optional(listUpTo(objectOf({ bone: optional(text), ...SHAPE_FIELDS }), MAX_SHAPES)),
  ),
  followers: described('Bones that move with this body although they hang elsewhere.', NAMES),
  ignores: described('The bones of bodies that this one passes through.', NAMES),
  ...MATERIAL_FIELDS,
});

export const PROFILE = objectOf({
  version: optional({ ...anything, schema: { const: FORMAT_VERSION } }),
  metres_per_unit: optional(aboveZero(quantityIn(LENGTH))),
  height: described('Without metres_per_unit, it sets the unit.', optional(SIZE)),
  model_scale: described("The manifest's scale at which lengths were measured.", optional(numberIn(1e-6, 1e6), 1)),
  mass: described('Of all the bodies together.', optional(KILOGRAMS)),
  material: described('For bodies that state none.', optional(MATERIAL, {})),
  include_secondary_bodies: optional(flag, false),
  ...SETTINGS,
  limits: optional(LIMITS, {}),
  bodies: listUpTo(BODY, MAX_PROFILE_BODIES, 1),
});

export type ProfileJson = Read<typeof PROFILE>;
export type BodyJson = Read<typeof BODY>;
export type LimitJson = Read<typeof LIMIT>;
export type ShapeJson = Read<typeof SHAPE>;
export type MaterialJson = Read<typeof MATERIAL>;

export const PROFILE_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'tumblebone ragdoll profile',
  ...PROFILE.schema,
};
