import { checkInteger, checkList, checkName, checkNumber, checkObject, invalidArgument } from '../base/checks';
import { quote } from '../base/text';
import type { Skeleton } from './skeleton';

export interface MorphDefinition {
  readonly name: string;
  /** A second name that it answers to, such as a glTF `MorphId`. */
  readonly id?: string | null;
  /** 0 when left out. */
  readonly defaultWeight?: number;
  /** The index of the bone whose meshes it shapes. One bone's morphs stand together, in the order of their targets. */
  readonly bone?: number | null;
}

export interface Morph extends Required<MorphDefinition> {
  /** Into `model.getMorphs()` and a pose's `morphWeights`. */
  readonly index: number;
  /** Unique: a repeated name gains `#<index>`. */
  readonly name: string;
}

/** What a pose may set besides bones. */
export interface ChannelDefinitions {
  readonly morphs?: readonly MorphDefinition[];
  /** For each material that is a flip-book, how many frames it has. */
  readonly materialFrames?: Readonly<Record<string, number>>;
}

export const MAX_FRAME = 2 ** 30 - 1;

/** The channels of one model's poses, and their defaults. */
export class PoseLayout {
  readonly morphs: readonly Morph[];
  readonly defaultWeights: Float64Array;
  readonly frameCounts = new Map<string, number>();
  readonly #morphsByName = new Map<string, Morph>();

  constructor(
    readonly skeleton: Skeleton,
    { morphs = [], materialFrames = {} }: ChannelDefinitions = {},
  ) {
    this.morphs = Object.freeze(checkList(morphs, 'morphs').map((morph, index) => this.#addMorph(morph, index)));
    this.defaultWeights = Float64Array.from(this.morphs, (morph) => morph.defaultWeight);
    for (const [material, count] of Object.entries(checkObject(materialFrames, 'materialFrames'))) {
      this.frameCounts.set(material, checkInteger(count, `the frame count of ${quote(material)}`, 1, MAX_FRAME));
    }
  }

  morph(name: string): Morph | null {
    return this.#morphsByName.get(name) ?? null;
  }

  resolveMorph(morph: Morph | string): Morph {
    const found = typeof morph === 'string' ? this.morph(morph) : this.morphs[morph?.index] === morph ? morph : null;
    if (found) return found;
    throw invalidArgument('morph', 'a morph of this model, or its name', morph);
  }

  #addMorph(definition: MorphDefinition, index: number): Morph {
    const place = `morphs[${index}]`;
    const { defaultWeight = 0, bone = null, id = null } = checkObject(definition, place);
    checkNumber(defaultWeight, `${place}.defaultWeight`);
    if (bone !== null) checkInteger(bone, `${place}.bone`, 0, this.skeleton.bones.length - 1);
    let name = checkName(definition.name, `${place}.name`);
    while (this.#morphsByName.has(name)) name += `#${index}`;
    const morph = Object.freeze({ index, name, id, defaultWeight, bone });
    if (id !== null) this.#morphsByName.set(checkName(id, `${place}.id`), morph);
    this.#morphsByName.set(name, morph);
    return morph;
  }
}
