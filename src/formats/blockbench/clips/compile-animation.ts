/** Binds an animation to a figure's bones, and compiles its formulas. */
import { tallyUpTo } from '../../../base/limits';
import { Vec3 } from '../../../base/math/vec3';
import { quote } from '../../../base/text';
import type { Bone, Skeleton } from '../../../model/skeleton';
import type { ChannelName } from '../axes';
import { nameIndex, type Part } from '../figure';
import { MAX_FORMULA_CHARACTERS } from '../limits';
import { fullName } from '../molang/machine';
import { assign, readOr } from '../molang/steps';
import type { BlockbenchAnimation, Program } from './animation';
import { type AnimationSource, type BoneSource, readKey } from './animation-source';
import { ClipFormulas, formulaText } from './clip-formulas';
import { compileKeys } from './compile-keys';
import type { Track } from './track';

/** Blockbench wraps no curve of fewer. */
const MIN_KEYS_TO_WRAP = 3;
/** In a timeline, these start a command or an event of the game. */
const NOT_MOLANG = /^\s*[/@]/;

/** Where `this` measures a root bone's position from: the neck of Minecraft's player. */
const ENTITY_ORIGIN = new Vec3(0, 24, 0);
const STILL = readKey({}, 0, [0, 0, 0], [0, 0, 0], '');

type Script = Program['scripts'][number];

/** Each may use those above it. One that cannot be compiled is a control of the editor, such as `slider('x')`. */
function compilePlaceholders({ placeholders }: AnimationSource, formulas: ClipFormulas): Script[] {
  const scripts: Script[] = [];
  for (const { name, formula } of placeholders.toReversed()) {
    const variable = formulas.machine.variable(fullName(name.toLowerCase()));
    const isWanted = formulas.inputs.has(variable) && !formulas.machine.provides(variable);
    const compiled = isWanted ? formulas.compile(formula, null) : null;
    if (compiled !== null) scripts.push({ time: -Infinity, run: assign(variable, readOr(variable, compiled.run)) });
  }
  return scripts.reverse();
}

/** GeckoLib puts any text in a timeline, so only lines that assign are taken for formulas. */
function compileScripts({ scripts }: AnimationSource, formulas: ClipFormulas): Script[] {
  return scripts
    .filter(({ formula }) => formula.includes('=') && !NOT_MOLANG.test(formula))
    .flatMap(({ time, formula }) => {
      const compiled = formulas.compile(formula, `timeline at ${time} s`);
      return compiled === null ? [] : [{ time, run: compiled.run }];
    })
    .sort((a, b) => a.time - b.time);
}

/** One that builds on the last frame's time needs a memory, which samplers lack. The player's clock does that job. */
function compileClock({ timeUpdate }: AnimationSource, formulas: ClipFormulas): Program['clock'] {
  const place = 'anim_time_update';
  const compiled = formulas.compile(timeUpdate, place);
  if (compiled === null) return null;
  if (!compiled.inputs.has(formulas.machine.animTime)) return { run: compiled.run, inputs: [...compiled.inputs] };
  const isDefault = /^q(uery)?\.anim_time\+q(uery)?\.delta_time;?$/i.test(formulaText(timeUpdate).replace(/\s/g, ''));
  if (!isDefault) formulas.warn(place, "a formula that reads the clip's own time is ignored; use setSpeed");
  return null;
}

function durationOf({ length }: AnimationSource, tracks: readonly Track[]): number {
  return length > 0 ? length : tracks.reduce((latest, { keys }) => Math.max(latest, keys[keys.length - 1].time), 0);
}

export class AnimationCompiler {
  readonly #byUuid: ReadonlyMap<string | undefined, number>;
  readonly #byName: (name: string) => number | null;
  readonly #addCharacters = tallyUpTo(MAX_FORMULA_CHARACTERS, 'characters in its formulas');
  readonly #missingBones = new Set<string>();

  constructor(
    private readonly parts: readonly Part[],
    private readonly skeleton: Skeleton,
    private readonly warnings: string[],
  ) {
    this.#byUuid = new Map(parts.flatMap(({ uuid }, index) => (uuid ? [[uuid, index]] : [])));
    this.#byName = nameIndex(parts.map(({ name }) => name));
  }

  compile(source: AnimationSource): BlockbenchAnimation {
    const formulas = new ClipFormulas(source.name, this.warnings, this.#addCharacters);
    // Every clip looks through all of a project's placeholders.
    for (const { name } of source.placeholders) this.#addCharacters(name.length);
    const { machine } = formulas;
    const tracks = source.bones.flatMap((bone) => this.#compileTracks(bone, source, formulas));
    const clock = compileClock(source, formulas);
    const weight = formulas.compile(source.blendWeight, 'blend_weight')?.run ?? null;
    const timeline = compileScripts(source, formulas);
    const scripts = [...compilePlaceholders(source, formulas), ...timeline];
    const globalBones = new Set(
      source.bones.flatMap((bone) => (bone.hasGlobalRotation ? (this.#find(bone)?.index ?? []) : [])),
    );
    const inputs = [...formulas.inputs].filter((input) => !machine.provides(input)).map(({ name }) => name);
    return {
      loop: source.loop,
      duration: durationOf(source, tracks),
      inputs: inputs.sort(),
      program: { machine, tracks, scripts, clock, weight, globalBones },
    };
  }

  #find({ uuid, name }: BoneSource): Bone | null {
    const part = this.#byUuid.get(uuid) ?? this.#byName(name);
    return part === null ? null : this.skeleton.boneAtSource(part);
  }

  #restOf(bone: Bone | null, channel: ChannelName): Vec3 {
    if (channel === 'scale') return new Vec3(1, 1, 1);
    if (bone === null) return Vec3.ZERO;
    const { degrees, pivot, parent } = this.parts[bone.sourceIndex];
    return channel === 'rotation' ? degrees : pivot.sub(parent === null ? ENTITY_ORIGIN : this.parts[parent].pivot);
  }

  #compileTracks(source: BoneSource, { signs, loop }: AnimationSource, formulas: ClipFormulas): Track[] {
    const bone = this.#find(source);
    const tracks = source.channels.flatMap(({ name: channel, keys: written }) => {
      const isRotation = channel === 'rotation';
      // A global rotation is always written, or else sampling twice into one pose would cancel the parents twice.
      const sources = written.length === 0 && isRotation && source.hasGlobalRotation ? [STILL] : written;
      if (sources.length === 0) return [];
      const neutral = channel === 'scale' ? 1 : 0;
      const keys = compileKeys(sources, { formulas, place: `bone ${quote(source.name)}, ${channel}`, neutral });
      const rest = Float64Array.from(this.#restOf(bone, channel).toArray());
      const wraps = loop === 'loop' && keys.length >= MIN_KEYS_TO_WRAP;
      const slerps = isRotation && source.slerps;
      return [{ bone: bone?.index ?? null, channel, keys, signs: signs[channel], rest, wraps, slerps }];
    });
    if (bone === null && tracks.length > 0 && !this.#missingBones.has(source.name)) {
      this.#missingBones.add(source.name);
      formulas.warn(`bone ${quote(source.name)}`, 'the model has no such bone');
    }
    return tracks;
  }
}
