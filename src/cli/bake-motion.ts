/** What `bake` does with `--motion`: it bakes the motion's physics, or falls from a moment of it. */
import { type Command, Option } from 'commander';
import { chooseEngine } from '../../binding/choose-engine';
import { bakeClip } from '../bake/dance/bake-clip';
import { bakeMotion } from '../bake/dance/bake-motion';
import { checkName } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { plural, printable } from '../base/text';
import { replaceFile } from '../formats/files';
import { MmdModelData } from '../formats/mmd/model-data';
import { clipNameOf } from '../formats/mmd/motion/load-motion';
import { VMD_FRAME_RATE } from '../formats/mmd/motion/vmd';
import { vmdChunks } from '../formats/mmd/motion/write-vmd';
import { loadModel } from '../formats/model-file';
import { checkOutput, saveClips } from '../formats/save-model';
import type { Model } from '../model/model';
import { aboutFile, type ProfileOptions } from './options';
import { printJson, rounded, showProgress, warn } from './output';

export interface MotionOptions extends ProfileOptions {
  output: string;
  motion?: string;
  /** False if it was switched off. */
  ground: boolean;
  clip?: string;
  at?: number;
  poses?: boolean;
  engine?: string;
}

/** The rest would change a fall, and so must not be passed over in silence. */
const MOTION_FLAGS = ['output', 'motion', 'ground', 'engine', 'seed', 'jobs', 'allowOutsideFiles', 'json'];

export function motionOption(): Option {
  const description =
    "a file of clips to fall from, with --clip or --at; alone, a VMD or VPD in which to bake an MMD model's hair and skirt";
  return new Option('--motion <file>', description).argParser((path: string, earlier: string | undefined) => {
    if (earlier !== undefined) throw usage('--motion may be given only once in a bake');
    return checkName(path, '--motion');
  });
}

export function noGroundOption(): Option {
  return new Option('--no-ground', 'with --motion: let hair and skirts pass through the floor');
}

function usage(problem: string): TumbleboneError {
  return new TumbleboneError('INVALID_ARGUMENT', problem);
}

/** Whether the options ask for a motion's physics, and not for falls. It throws if they mix the two. */
export function isMotionBake({ motion, clip, at, ground }: MotionOptions, command: Command): boolean {
  if (motion === undefined || (clip ?? at) !== undefined) {
    if (!ground) throw usage('--no-ground is for baking a --motion. A fall needs its ground');
    return false;
  }
  const stray = command.options.find((option) => {
    const name = option.attributeName();
    return !MOTION_FLAGS.includes(name) && command.getOptionValueSource(name) === 'cli';
  });
  if (stray === undefined) return true;
  throw usage(`${stray.long} is for falls. To fall from a moment of the --motion, add --at`);
}

function loadWithMotion(file: string, { motion, allowOutsideFiles }: MotionOptions): Promise<Model> {
  return loadModel(file, { allowOutsideFiles, animationFiles: motion === undefined ? undefined : [motion] });
}

export async function bakeMotionFile(file: string, options: MotionOptions): Promise<void> {
  const { output, motion = '' } = options;
  const engine = chooseEngine(options).engine.name;
  const model = await loadWithMotion(file, options);
  const data = model.getData();
  if (!(data instanceof MmdModelData))
    throw usage(
      `${printable(file)} is not an MMD model, so it has no physics to bake. To fall from a clip, add --clip or --at`,
    );
  const warnings = [...data.warnings];
  const saving = { ownClips: false, onWarning: (warning: string) => warnings.push(warning) };
  await checkOutput(output, model, 1, saving);

  const clip = clipNameOf(motion);
  const baking = {
    engine,
    ground: options.ground ? undefined : false,
    onProgress: (done: number, count: number) => showProgress(done, count, 'frames'),
  };
  let bones: string[] | undefined;
  if (/\.vmd$/i.test(output)) {
    const baked = aboutFile(motion, () => bakeMotion(model, clip, baking));
    await replaceFile(output, vmdChunks(baked.motion));
    warnings.push(...baked.warnings);
    bones = baked.bones.map(({ name }) => name);
  } else {
    await saveClips(output, model, [aboutFile(motion, () => bakeClip(model, clip, baking))], saving);
  }

  for (const warning of warnings) warn(warning);
  const duration = model.getAnimations().get(clip)?.duration() ?? 0;
  const frames = Math.round(duration * VMD_FRAME_RATE) + 1;
  if (options.json) {
    printJson({ output, engine, duration: rounded(duration), frames, bones, warnings });
  } else {
    const what = isPoseFile(output) ? 'the last pose' : plural(frames, 'frame');
    const keyed = bones === undefined ? '' : `${plural(bones.length, 'bone')} baked; `;
    console.log(`Wrote ${what} to ${printable(output)} (${keyed}${engine} engine)`);
  }
}

function isPoseFile(path: string): boolean {
  return /\.vpd$/i.test(path);
}

/** The model with the clips of `--motion`, and the options with what that and the output imply. */
export async function loadForFalls<Options extends MotionOptions>(
  file: string,
  given: Options,
): Promise<{ model: Model; options: Options }> {
  const { motion, output } = given;
  const clip = given.clip ?? (motion === undefined ? undefined : clipNameOf(motion));
  const options = { ...given, clip, poses: given.poses || isPoseFile(output) };
  return { model: await loadWithMotion(file, given), options };
}
