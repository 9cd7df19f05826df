import { TumbleboneError } from '../../../base/errors';
import { getOrAdd } from '../../../base/lists';
import { printable, quote } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import type { Channel, NamedKeyframes } from '../../../model/keyframes';
import type { Model } from '../../../model/model';
import type { ClipFormat } from '../../clip-format';
import { unsupportedFile } from '../../file-errors';
import { nameIndex } from '../figure';
import { BlockbenchModelData } from '../model-data';
import { type LinearKey, linearKeys } from './linear-keys';

const CHANNEL_NAMES = { translation: 'position', rotation: 'rotation', scale: 'scale' } as const;

function dataOf(model: Model): BlockbenchModelData {
  const data = model.getData();
  if (data instanceof BlockbenchModelData) return data;
  const problem = 'An .animation.json is only for Blockbench and Bedrock figures';
  const kind = data === null ? '' : `, and this model is ${printable(data.format)}`;
  throw unsupportedFile(`${problem}${kind}. Write a .glb instead`);
}

/** Written by hand, so that each key has a line of its own, as in Blockbench's files. */
function objectText(entries: Iterable<readonly [string, string]>): string {
  const lines = Array.from(entries, ([key, text]) => `${JSON.stringify(key)}: ${text}`);
  return lines.length === 0 ? '{}' : `{\n\t${lines.join(',\n').replaceAll('\n', '\n\t')}\n}`;
}

/** With a decimal point, or JavaScript's parsers would move whole seconds ahead of the other times. */
function timeText(seconds: number): string {
  return seconds.toFixed(6).replace(/0{1,5}$/, '');
}

function channelText({ interpolation }: Channel, keys: readonly LinearKey[]): string {
  const values = keys.map(
    ({ value }) =>
      `[${value
        .toArray()
        .map((part) => Number(part.toFixed(4)))
        .join(', ')}]`,
  );
  if (values.every((text) => text === values[0])) return values[0];
  const entries = keys.flatMap(({ time }, i): [string, string][] => {
    if (values[i] === values[i - 1] && values[i] === values[i + 1]) return [];
    const jumps = interpolation === 'STEP' && i > 0;
    return [[timeText(time), jumps ? `{"pre": ${values[i - 1]}, "post": ${values[i]}}` : values[i]]];
  });
  return objectText(new Map(entries));
}

/** By bone index. The game finds bones by name, in any case, so it cannot reach the second of two that share one. */
function boneNamer(model: Model, warn: WarningListener): (bone: number) => string {
  const parts = dataOf(model).parts();
  const find = nameIndex(parts.map(({ name }) => name));
  const names = new Map<number, string>();
  return (bone) =>
    getOrAdd(names, bone, () => {
      const { sourceIndex, name: unique } = model.getSkeleton().bones[bone];
      const { name } = parts[sourceIndex];
      if (find(name) === sourceIndex) return name;
      warn(`Several bones are named ${quote(name)}. Rename the later one ${quote(unique)} for its keys to play`);
      return unique;
    });
}

function clipText(model: Model, { duration, channels }: NamedKeyframes, nameOf: (bone: number) => string): string {
  const skeleton = model.getSkeleton();
  const bones = new Map<string, Map<string, string>>();
  for (const channel of channels) {
    const { degrees } = dataOf(model).parts()[skeleton.bones[channel.bone].sourceIndex];
    const text = channelText(channel, linearKeys(channel, skeleton, degrees));
    getOrAdd(bones, nameOf(channel.bone), () => new Map()).set(CHANNEL_NAMES[channel.path], text);
  }
  return objectText([
    ['loop', '"hold_on_last_frame"'],
    ...(duration > 0 ? [['animation_length', timeText(duration)] as const] : []),
    ['bones', objectText(Array.from(bones, ([name, own]) => [name, objectText(own)]))],
  ]);
}

/** Bedrock loads only names that start with "animation.", and all of a pack's share one space. */
function fullName(name: string, identifier: string): string {
  if (name.startsWith('animation.')) return name;
  const figure = identifier.replace(/^geometry\.|:.*/gs, '').replace(/[^\w.]+/g, '_');
  return `animation.${figure.toLowerCase() || 'model'}.${name}`;
}

export const BEDROCK_ANIMATION: ClipFormat = {
  endings: ['.animation.json', '.animations.json', '.anim.json'],
  check: dataOf,
  async encode(model, clips, { onWarning }) {
    const nameOf = boneNamer(model, onWarning);
    const animations = new Map<string, string>();
    for (const clip of clips) {
      const name = fullName(clip.name, dataOf(model).identifier());
      if (animations.has(name)) throw new TumbleboneError('INVALID_ARGUMENT', `Two clips are named ${quote(name)}`);
      animations.set(name, clipText(model, clip, nameOf));
    }
    // A piece for each clip, since thousands of them would not fit in one string.
    const pieces = Array.from(
      animations,
      ([name, text], i) => `${i > 0 ? ',' : ''}\n\t\t${JSON.stringify(name)}: ${text.replaceAll('\n', '\n\t\t')}`,
    );
    return ['{\n\t"format_version": "1.8.0",\n\t"animations": {', ...pieces, '\n\t}\n}\n'].map((text) =>
      Buffer.from(text),
    );
  },
};
