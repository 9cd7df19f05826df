import type { Fields } from '../../../base/json/lenient-json';
import { quote } from '../../../base/text';
import { CHANNEL_NAMES, EDITOR_SIGNS, EXPORTED_SIGNS } from '../axes';
import { readFields, readFlag, readNumber, readObjects, readText } from '../fields';
import { type AnimationSource, type BoneSource, type KeySource, readKey, readLoopMode } from './animation-source';

const FIRST_VERSION_WITH_EDITOR_SIGNS = 5;

interface Animator {
  readonly uuid: string;
  readonly name: string;
  readonly fields: Fields;
  readonly keyframes: readonly Fields[];
}

/** Early versions list an animator's keyframes with nothing around them. */
function readAnimators(animation: Fields, clip: string): Animator[] {
  const animators = readFields(animation.animators ?? animation.bones, `the animators of ${clip}`);
  return Object.entries(animators).map(([uuid, written]) => {
    const fields = Array.isArray(written) ? { keyframes: written } : readFields(written, `an animator of ${clip}`);
    const name = readText(fields.name, `the name of an animator of ${clip}`) || uuid;
    return {
      uuid,
      name,
      fields,
      keyframes: readObjects(fields.keyframes, `the keyframes of ${quote(name)} in ${clip}`),
    };
  });
}

/** Early versions keep the one point in the keyframe itself. */
function readPoints(keyframe: Fields, place: string): Fields[] {
  const points = readObjects(keyframe.data_points, `the data_points of ${place}`);
  return points.length > 0 ? points : [keyframe];
}

function readKeyframe(keyframe: Fields, place: string): KeySource {
  const [pre, post = pre] = readPoints(keyframe, place).map(({ x, y, z }) => [x, y, z]);
  return readKey(keyframe, keyframe.time ?? 0, pre, post, place);
}

function readBone({ uuid, name, fields, keyframes }: Animator, clip: string): BoneSource {
  const channels = CHANNEL_NAMES.map((channel) => {
    const place = `the ${channel} of bone ${quote(name)} in ${clip}`;
    const keys = keyframes.filter((keyframe) => keyframe.channel === channel);
    return { name: channel, keys: keys.map((keyframe) => readKeyframe(keyframe, place)) };
  });
  const hasGlobalRotation = readFlag(fields.rotation_global);
  const slerps = readFlag(fields.quaternion_interpolation);
  return { name, uuid, hasGlobalRotation, slerps, channels };
}

function readScripts(animators: readonly Animator[], clip: string): AnimationSource['scripts'] {
  const place = `the timeline of ${clip}`;
  const keyframes = animators.flatMap(({ keyframes }) => keyframes.filter(({ channel }) => channel === 'timeline'));
  return keyframes.flatMap((keyframe) => {
    const time = readNumber(keyframe.time, `a time in ${place}`, 0);
    return readPoints(keyframe, place).map(({ script }) => ({ time, formula: readText(script, place) }));
  });
}

/** One `name = formula` to a line. */
function readPlaceholders(text: string): AnimationSource['placeholders'] {
  const lines = text.split('\n').map((line) => /^([\p{L}\d_.]+)\s*=(.*)/u.exec(line.trim()));
  return lines.filter((match) => match !== null).map(([, name, formula]) => ({ name, formula }));
}

export function readBbmodelAnimations(file: Fields, version: number): AnimationSource[] {
  const placeholders = readPlaceholders(readText(file.variable_placeholders, 'variable_placeholders'));
  return readObjects(file.animations, 'animations').map((animation) => {
    const name = readText(animation.name, "an animation's name");
    const clip = `clip ${quote(name)}`;
    const animators = readAnimators(animation, clip);
    return {
      name,
      loop: readLoopMode(animation.loop),
      length: readNumber(animation.length, `the length of ${clip}`, 0),
      signs: version >= FIRST_VERSION_WITH_EDITOR_SIGNS ? EDITOR_SIGNS : EXPORTED_SIGNS,
      bones: animators.map((animator) => readBone(animator, clip)),
      placeholders,
      scripts: readScripts(animators, clip),
      blendWeight: animation.blend_weight,
      timeUpdate: animation.anim_time_update,
    };
  });
}
