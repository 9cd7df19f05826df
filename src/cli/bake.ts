import type { Command } from 'commander';
import { MAX_TAKES } from '../bake/bake-falls';
import { MAX_DISTINCT, MAX_JOB_TAKES } from '../bake/batch/job';
import { MAX_IMPULSE, MAX_SEED } from '../bake/recipe';
import { invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { decodeText } from '../base/json/lenient-json';
import { IMPULSE, TIME } from '../base/units';
import { readWholeFile } from '../formats/files';
import { mayBeBlockbench } from '../formats/recognise';
import { namesClipFile } from '../formats/save-model';
import { checkStyle, FALL_STYLES } from '../ragdoll/muscles/styles/styles';
import type { JobOptions } from './bake-job';
import { bakeModelFile, type FallOptions } from './bake-model';
import { bakeMotionFile, isMotionBake, motionOption, noGroundOption } from './bake-motion';
import {
  heightOption,
  jobsOption,
  jsonOption,
  outsideFilesOption,
  profileOption,
  quantity,
  resourcesOption,
  wholeNumber,
} from './options';
import { refuseOwnFile } from './own-files';

/** The limit on the count depends on what the file is. */
type Options = Omit<FallOptions & JobOptions, 'count' | 'seed'> & { count?: string; seed?: number };

const ONLY_FOR_JOBS = ['queue', 'take'];
const FOR_JOBS = [
  ...ONLY_FOR_JOBS,
  'output',
  'count',
  'seed',
  'distinct',
  'engine',
  'jobs',
  'allowOutsideFiles',
  'json',
];

function parseTake(text: string): JobOptions['take'] {
  const [, model, digits] = /^(?:(.+)\/)?(\d+)$/.exec(text.trim()) ?? [];
  if (digits === undefined)
    throw invalidArgument('--take', 'a number from the manifest, such as 17 or knight/17', text);
  return { model, number: wholeNumber('--take', 0, MAX_SEED)(digits) };
}

/** Some models are JSON too. A file that is clearly neither is taken for what the output suits, to be faulted as that. */
async function isJobFile(file: string, output: string): Promise<boolean> {
  const [isNamedJson, suitsModel] = [/\.json[5c]?$/i.test(file), namesClipFile(output)];
  if (suitsModel && !isNamedJson) return false;
  const start = (await readWholeFile(file)).subarray(0, 2 ** 20);
  const text = decodeText(start);
  if (/\basset["']?\s*:\s*\{/.test(text) || mayBeBlockbench(start)) return false;
  return /\bmodels["']?\s*:/i.test(text) || (isNamedJson && !suitsModel);
}

function refuseFlags(command: Command, isStray: (name: string) => boolean, advice: string): void {
  const stray = command.options.find((option) => {
    const name = option.attributeName();
    return isStray(name) && command.getOptionValueSource(name) === 'cli';
  });
  if (stray !== undefined) throw new TumbleboneError('INVALID_ARGUMENT', `${stray.long} ${advice}`);
}

async function bake(file: string, options: Options, command: Command): Promise<void> {
  const countUpTo = (most: number) =>
    options.count === undefined ? undefined : wholeNumber('--count', 1, most)(options.count);
  await refuseOwnFile(file, 'job');
  if (await isJobFile(file, options.output)) {
    refuseFlags(command, (name) => !FOR_JOBS.includes(name), 'is for a model. For a job, say it in the job file');
    if (namesClipFile(options.output)) throw invalidArgument("A job's output", 'a folder', options.output);
    return (await import('./bake-job')).bakeJobFile(file, { ...options, count: countUpTo(MAX_JOB_TAKES) });
  }
  refuseFlags(
    command,
    (name) => ONLY_FOR_JOBS.includes(name),
    'needs a job file, such as {"models": ["knight.glb"], "count": 1000}',
  );
  if (isMotionBake(options, command)) return bakeMotionFile(file, options);
  return bakeModelFile(file, { ...options, count: countUpTo(MAX_TAKES) ?? 1, seed: options.seed ?? 0 });
}

export function addBakeCommand(program: Command): void {
  program
    .command('bake')
    .description('add ragdoll falls to a character as clips, run a job file, or bake the physics of an MMD motion')
    .argument('<file>', 'a glTF, VRM, Blockbench, Bedrock or MMD model, or a job file')
    .requiredOption(
      '-o, --output <path>',
      'the .glb, .vrm, .vrma, .vmd, .vpd or .animation.json to write; for a job, a folder',
    )
    .option('--count <n>', 'how many falls (default: 1)')
    .option('--seed <n>', 'the same seed gives the same falls (default: 0)', wholeNumber('--seed', 0, MAX_SEED))
    .option(
      '--distinct <n>',
      'write only the n falls whose resting poses differ most',
      wholeNumber('--distinct', 1, MAX_DISTINCT),
    )
    .option('--poses', 'write only the resting poses, as clips of one key')
    .option('--clip <name>', "go limp during one of the model's clips, keeping its momentum")
    .option('--at <seconds>', 'when in that clip (default: 0)', quantity('--at', TIME, 0))
    .option(
      '--impulse <N·s>',
      'the strength of the shove (default: varied, to suit the mass)',
      quantity('--impulse', IMPULSE, 0, MAX_IMPULSE),
    )
    .option('--style <name>', `how it falls: ${FALL_STYLES.join(', ')} (default: limp)`, (text) =>
      checkStyle(text, '--style'),
    )
    .addOption(motionOption())
    .addOption(noGroundOption())
    .addOption(profileOption())
    .addOption(resourcesOption())
    .addOption(heightOption())
    .option('--engine <name>', 'embedded or box3d (default: box3d if it is linked)')
    .addOption(jobsOption())
    .option('--queue <url>', 'for a job: have the workers of this Redis server make the takes')
    .option('--take <[model/]number>', 'for a job: make only this take', parseTake)
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  tumblebone bake knight.glb -o falls.glb --count 8 --clip walk --at 0.5\n  tumblebone bake job.json -o takes\n  tumblebone bake miku.pmx --motion dance.vmd -o baked.vmd',
    )
    .action(bake);
}
