import {
  anything,
  flag,
  type JsonType,
  listOf,
  mapOf,
  numberIn,
  objectOf,
  optional,
  text,
  word,
} from '../../../base/json/json-type';
import { FALL_STYLES } from '../../../ragdoll/muscles/styles/styles';
import { MAX_STEPS } from '../../scenery/specs';
import { MANIFEST_VERSION } from './manifest';

function orNull<T>(shape: JsonType<T>): JsonType<T | null> {
  return {
    schema: { anyOf: [shape.schema, { type: 'null' }] },
    read: (value, path, warn) => (value === null ? null : shape.read(value, path, warn)),
  };
}

const number = numberIn();
const whole = numberIn(0, undefined, 'integer');
const triple = listOf(number, 3);

const scenery = objectOf({
  type: word(['ground', 'slope', 'stairs', 'wall', 'ledge', 'mesh']),
  friction: number,
  position: triple,
  yaw: number,
  file: optional(text),
  steps: optional(numberIn(1, MAX_STEPS, 'integer')),
  ...Object.fromEntries(['angle', 'length', 'rise', 'run', 'height', 'scale'].map((key) => [key, optional(number)])),
});

export const MANIFEST_TAKE = objectOf({
  name: text,
  number: whole,
  files: listOf(text),
  duration: number,
  releaseTime: number,
  engine: text,
  start: objectOf({ clip: orNull(text), at: number }),
  blow: objectOf({
    part: orNull(text),
    time: number,
    direction: number,
    elevation: number,
    strength: number,
    impulse: triple,
    point: triple,
  }),
  style: word(FALL_STYLES),
  scenery,
  attempts: whole,
  hertz: number,
  secondsToRest: orNull(number),
  landing: word(['face-up', 'face-down', 'left-side', 'right-side', 'upright', 'head-down']),
  lying: flag,
  metScenery: flag,
  impacts: listOf(objectOf({ time: number, part: text, bone: text, speed: number })),
  quality: objectOf({ penetration: orNull(number), jointGap: orNull(number), limitViolation: orNull(number) }),
  rejection: orNull(objectOf({ reason: word(['sinks', 'tears', 'breaks-limit', 'never-rests']), message: text })),
  signature: text,
});

export const MANIFEST_MODEL = objectOf({
  name: text,
  key: text,
  file: text,
  error: orNull(objectOf({ code: text, message: text })),
  sha256: orNull(text),
  metresPerUnit: orNull(number),
  height: orNull(number),
  files: listOf(objectOf({ path: text, sha256: text })),
  takes: listOf(MANIFEST_TAKE),
});

export const MANIFEST = objectOf({
  version: numberIn(MANIFEST_VERSION, MANIFEST_VERSION, 'integer'),
  tumblebone: text,
  engine: objectOf({ name: text, version: text }),
  job: mapOf(anything),
  models: listOf(MANIFEST_MODEL),
});

export const MANIFEST_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'tumblebone bake manifest',
  ...MANIFEST.schema,
};
