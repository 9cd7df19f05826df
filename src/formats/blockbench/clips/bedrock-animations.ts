/** Animation files of Bedrock, GeckoLib and AzureLib. */
import { invalidArgument } from '../../../base/checks';
import { type Fields, isJsonObject } from '../../../base/json/lenient-json';
import { quote } from '../../../base/text';
import { CHANNEL_NAMES, EXPORTED_SIGNS } from '../axes';
import { isAbsent, readFields, readNumber, readText } from '../fields';
import { type AnimationSource, type BoneSource, type KeySource, readKey, readLoopMode } from './animation-source';

const VALUE_FIELDS = ['vector', 'pre', 'post'];
/** These may stand among a channel's times, and then hold for each of its keys. */
const STYLE_FIELDS = ['easing', 'easingArgs', 'lerp_mode'];

export function isAnimationFile(file: Fields): boolean {
  return isJsonObject(file.animations);
}

/** One value serves all three axes. GeckoLib wraps values in `vector`, and old files write `[{ "y": 1 }]`. */
function readAxes(written: unknown, place: string): unknown[] {
  const value = isJsonObject(written) ? written.vector : written;
  if (typeof value === 'number' || typeof value === 'string') return [value, value, value];
  if (Array.isArray(value) && value.length > 0 && value.every(isJsonObject)) {
    return ['x', 'y', 'z'].map((axis) => value.find((part) => axis in part)?.[axis]);
  }
  if (Array.isArray(value) && value.length === 1) return [value[0], value[0], value[0]];
  if (Array.isArray(value) && value.length === 3) return value;
  throw invalidArgument(`a key of ${place}`, 'one or three numbers or formulas', written);
}

function readTimedKey(time: unknown, written: unknown, style: Fields, place: string): KeySource {
  const key: Fields = { ...style, ...(isJsonObject(written) ? written : { vector: written }) };
  const post = key.post ?? key.vector ?? key.pre;
  // GeckoLib may put the easing beside the wrapped value.
  const whole = isJsonObject(post) ? { ...key, ...post } : key;
  return readKey(whole, time, readAxes(key.pre ?? post, place), readAxes(post, place), place);
}

function readChannel(channel: unknown, place: string): KeySource[] {
  if (isAbsent(channel)) return [];
  if (!isJsonObject(channel) || VALUE_FIELDS.some((field) => field in channel)) {
    return [readTimedKey(0, channel, {}, place)];
  }
  const style = Object.fromEntries(STYLE_FIELDS.map((field) => [field, channel[field]]));
  return Object.entries(channel)
    .filter(([time]) => !STYLE_FIELDS.includes(time))
    .map(([time, key]) => readTimedKey(time, key, style, place));
}

function readBone(name: string, written: unknown, clip: string): BoneSource {
  const place = `bone ${quote(name)} in ${clip}`;
  const bone = readFields(written, place);
  return {
    name,
    hasGlobalRotation: readFields(bone.relative_to, `the relative_to of ${place}`).rotation === 'entity',
    slerps: false,
    channels: CHANNEL_NAMES.map((name) => ({ name, keys: readChannel(bone[name], `the ${name} of ${place}`) })),
  };
}

function readScripts(timeline: unknown, clip: string): AnimationSource['scripts'] {
  const place = `the timeline of ${clip}`;
  return Object.entries(readFields(timeline, place)).flatMap(([time, lines]) =>
    [lines].flat().map((line) => ({ time: readNumber(time, `a time in ${place}`), formula: readText(line, place) })),
  );
}

export function readBedrockAnimations(file: Fields): AnimationSource[] {
  return Object.entries(readFields(file.animations, 'animations')).map(([name, written]) => {
    const clip = `clip ${quote(name)}`;
    const animation = readFields(written, clip);
    const bones = Object.entries(readFields(animation.bones, `the bones of ${clip}`));
    return {
      name,
      loop: readLoopMode(animation.loop),
      length: readNumber(animation.animation_length, `the animation_length of ${clip}`, 0),
      signs: EXPORTED_SIGNS,
      bones: bones.map(([bone, channels]) => readBone(bone, channels, clip)),
      placeholders: [],
      scripts: readScripts(animation.timeline, clip),
      blendWeight: animation.blend_weight,
      timeUpdate: animation.anim_time_update,
    };
  });
}
