/** What a bone's name suggests. Names lie, so these are hints for the search to weigh, never decisions. */
import type { Bone } from '../../model/skeleton';
import type { Side } from '../profile/profile';

export type Part =
  | 'pelvis'
  | 'spine'
  | 'neck'
  | 'head'
  | 'clavicle'
  | 'upper_arm'
  | 'lower_arm'
  | 'hand'
  | 'upper_leg'
  | 'lower_leg'
  | 'foot'
  | 'digit'
  /** Or a fin. */
  | 'wing'
  | 'tail'
  /** An antenna or a tentacle. */
  | 'feeler'
  /** A control, a target or an end marker. */
  | 'helper'
  /** Whatever a person's frame does without: hair, clothing, wings and the like. */
  | 'accessory';

export interface NameHint {
  /** Every part that the name is used for: Mixamo's "Leg" is a shin, and other people's a thigh. */
  readonly parts: readonly Part[];
  readonly side: Side | null;
  /** Above 1 when the file states the bone's role outright. */
  readonly weight: number;
}

/** The first match wins. A name is matched as lower-case words with single spaces, without sides and numbers. */
const VOCABULARY: readonly [RegExp, ...Part[]][] = [
  [
    /\b(ik|fk|mch|ctrl|control|pole|target|roll|end|leaf|nub|tip|top|socket|slot|twist|share)\b|ＩＫ|捩|補助|キャンセル/iu,
    'helper',
  ],
  [
    /hair|(pony|pig|twin) ?tail|skirt|dress|cape|cloak|coat|cloth|sleeve|ribbon|scarf|髪|スカート|袖|リボン/,
    'accessory',
  ],
  [/breast|bust|weapon|sword|shield|saddle|\b(ear|eye|jaw|horn|antler)/, 'accessory'],
  [/\b(wing|fins?\b|flipper)|翼|羽/, 'wing', 'accessory'],
  [/\btail|尻尾|しっぽ/, 'tail', 'accessory'],
  [/antenna|tentacle|feeler/, 'feeler', 'accessory'],
  [/thumb|finger|index|middle|pinky|little|\bring|\btoe|\bball\b|つま先|指/, 'digit'],
  [/fore ?arm|(low|lower|lo) ?arm|arm ?(low|lower|fore)|elbow|ひじ|肘/, 'lower_arm'],
  [/(up|upper) ?arm|arm ?(up|upper)|shldr|bicep|humerus|^腕$/, 'upper_arm'],
  [/(up|upper) ?leg|leg ?(up|upper)|thigh|femur|^足$/, 'upper_leg'],
  [/(low|lower|lo) ?leg|leg ?(low|lower)|shin|calf|knee|tibia|ひざ|膝/, 'lower_leg'],
  [/hand|wrist|palm|手首/, 'hand'],
  [/foot|ankle|足首/, 'foot'],
  [/clavicle|collar|scapula|肩/, 'clavicle'],
  [/shoulder/, 'clavicle', 'upper_arm'],
  [/\barm\b/, 'upper_arm', 'lower_arm', 'hand'],
  [/\bleg\b/, 'upper_leg', 'lower_leg', 'foot'],
  [/head|skull|頭/, 'head'],
  [/neck|首/, 'neck', 'head'],
  [/pelvis|hips|下半身/, 'pelvis'],
  [/\bhip\b/, 'pelvis', 'upper_leg'],
  [/spine|chest|torso|waist|abdomen|上半身/, 'spine'],
];

const SIDE_WORDS = new Map<string, Side>([
  ...['l', 'left', 'lf', '左'].map((word) => [word, 'left'] as const),
  ...['r', 'right', 'rt', '右'].map((word) => [word, 'right'] as const),
]);

const STATED_ROLE_WEIGHT = 3;

function wordsOf(name: string): string[] {
  return name
    .replace(/^.*[:|]/, '')
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4')
    .replace(/[左右]/g, ' $& ')
    .toLowerCase()
    .replace(/\b(left|right)/g, '$1 ')
    .split(/\P{L}+/u)
    .filter(Boolean);
}

export function hintOf({ name, humanoidRole }: Bone): NameHint {
  const words = wordsOf((humanoidRole ?? name).slice(-200));
  const side = words.map((word) => SIDE_WORDS.get(word)).find(Boolean) ?? null;
  const phrase = words.filter((word) => !SIDE_WORDS.has(word)).join(' ');
  const [, ...parts] = VOCABULARY.find(([pattern]) => pattern.test(phrase)) ?? [];
  return { parts, side, weight: humanoidRole === null ? 1 : STATED_ROLE_WEIGHT };
}

/** Whether the name is of something that a body only carries, such as hair or a sword. */
export function isWorn({ parts }: NameHint): boolean {
  return parts[0] === 'accessory';
}

/** Positive when the name fits the part, negative when it names another, and zero when it says nothing. */
export function agreement({ parts, weight }: NameHint, part: Part): number {
  if (parts.length === 0) return 0;
  return parts.includes(part) ? weight / parts.length : -0.6 * weight;
}
