import type { Command } from 'commander';
import { chooseEngine } from '../../binding/choose-engine';
import { bakeFalls, MAX_TAKES, type BakedFall as Take } from '../bake/bake-falls';
import { MAX_IMPULSE, MAX_SEED } from '../bake/recipe';
import { plural, printable } from '../base/text';
import { IMPULSE, TIME } from '../base/units';
import { checkStyle, FALL_STYLES, type FallStyle } from '../ragdoll/muscles/styles/styles';
import {
  bakeMotionFile,
  isMotionBake,
  loadForFalls,
  type MotionOptions,
  motionOption,
  noGroundOption,
} from './bake-motion';
import { checkFallFiles, fallFiles, saveFallFiles } from './fall-files';
import {
  aboutFile,
  heightOption,
  jsonOption,
  outsideFilesOption,
  profileFor,
  profileOption,
  quantity,
  resourcesOption,
  wholeNumber,
} from './options';
import { EXIT, printJson, rounded, showProgress, warn } from './output';

interface Options extends MotionOptions {
  count: number;
  seed: number;
  impulse?: number;
  style?: FallStyle;
}

function describeTake({ name, duration, shove, rested, lying, attempts }: Take): object {
  return { name, duration: rounded(duration), impulse: shove.impulse.toArray().map(rounded), rested, lying, attempts };
}

function faultsOf({ name, rested, lying, attempts }: Take): string[] {
  if (!rested)
    return [`${name} did not come to rest in ${attempts} attempts, and is cut short. Try a weaker --impulse.`];
  return lying ? [] : [`${name} ends propped up rather than lying down, in the best of ${attempts} attempts.`];
}

async function bake(file: string, given: Options, command: Command): Promise<void> {
  if (isMotionBake(given, command)) return bakeMotionFile(file, given);
  const engine = chooseEngine(given).engine.name;
  const { model, options } = await loadForFalls(file, given);
  const { output, seed, poses } = options;
  const files = fallFiles(output, options.count);
  const { profile, path } = await profileFor(file, model, options);
  const warnings = [...(model.getData()?.warnings ?? []), ...profile.warnings];
  const saving = { profile, onWarning: (warning: string) => warnings.push(warning) };
  await checkFallFiles(files, model, options.count, saving, path === null ? [] : [path]);

  const takes = aboutFile(file, () => bakeFalls(model, { ...options, profile, onProgress: showProgress }));
  await saveFallFiles(files, model, takes, saving);

  warnings.push(...takes.flatMap(faultsOf));
  for (const warning of warnings) warn(warning);
  if (takes.some((take) => !take.rested)) process.exitCode = EXIT.failed;
  if (options.json) {
    printJson({
      output,
      files,
      engine,
      seed,
      metresPerUnit: profile.metresPerUnit,
      takes: takes.map(describeTake),
      warnings,
    });
  } else {
    const names = takes.length === 1 ? takes[0].name : `${takes[0].name} to ${takes[takes.length - 1].name}`;
    const target = printable(files.length === 1 ? output : `${files[0]} to ${files.at(-1)}`);
    console.log(`Wrote ${plural(takes.length, poses ? 'pose' : 'fall')} to ${target} (${names}; ${engine} engine)`);
  }
}

export function addBakeCommand(program: Command): void {
  program
    .command('bake')
    .description('write a copy of a character with ragdoll falls added as clips, or an MMD motion with its physics')
    .argument('<model>', 'a glTF, VRM, Blockbench, Bedrock or MMD model')
    .requiredOption('-o, --output <file>', 'the .glb, .vrm, .vrma, .vmd, .vpd or .animation.json file to write')
    .option('--count <n>', 'how many falls', wholeNumber('--count', 1, MAX_TAKES), 1)
    .option('--seed <n>', 'the same seed gives the same falls', wholeNumber('--seed', 0, MAX_SEED), 0)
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
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  tumblebone bake knight.glb -o falls.glb --count 8 --clip walk --at 0.5\n  tumblebone bake miku.pmx --motion dance.vmd -o baked.vmd',
    )
    .action(bake);
}
