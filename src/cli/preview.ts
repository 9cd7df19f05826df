import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { invalidArgument } from '../base/checks';
import { plural, printable } from '../base/text';
import { replaceFile } from '../formats/files';
import { loadModel } from '../formats/model-file';
import { MAX_CLIPS } from '../preview/clip-choice';
import { drawContactSheet, MAX_CELL_SIZE, MAX_COLUMNS, MIN_CELL_SIZE } from '../preview/preview';
import { type PreviewView, VIEWS } from '../preview/stage';
import { autoProfile } from '../ragdoll/auto/auto-profile';
import { aboutFile, heightOption, jsonOption, type ModelOptions, outsideFilesOption, wholeNumber } from './options';
import { printJson, warn } from './output';

interface Options extends ModelOptions {
  output: string;
  clip?: string[];
  limit?: number;
  columns?: number;
  size?: number;
  view: PreviewView;
  colliders?: boolean;
  motion?: string[];
}

async function preview(file: string, options: Options): Promise<void> {
  const { output, height, allowOutsideFiles, clip: clips, limit, view, columns, size: cellSize } = options;
  if (extname(output).toLowerCase() !== '.png') throw invalidArgument('-o', 'a .png file', output);
  const model = await loadModel(file, { allowOutsideFiles, animationFiles: options.motion });
  const colliders = options.colliders ? aboutFile(file, () => autoProfile(model, { height })) : undefined;
  const { png, ...sheet } = await drawContactSheet(model, { clips, limit, view, colliders, columns, cellSize });
  await replaceFile(output, png);
  for (const warning of sheet.warnings) warn(warning);
  if (options.json) printJson({ output, ...sheet });
  else console.log(`Wrote ${plural(sheet.takes.length, 'take')} to ${printable(output)}`);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addPreviewCommand(program: Command): void {
  program
    .command('preview')
    .description("draw a character's clips as a contact sheet")
    .argument('<file>', 'a model, with or without baked clips')
    .requiredOption('-o, --output <file>', 'the .png file to write')
    .option('--clip <name>', 'a clip to show; * is any text; may be repeated (default: the baked ones)', collect)
    .option('--limit <n>', 'the most clips to show (default: 12 rows)', wholeNumber('--limit', 1, MAX_CLIPS))
    .option('--columns <n>', 'moments of each clip (default: 7)', wholeNumber('--columns', 1, MAX_COLUMNS))
    .option('--size <pixels>', 'the side of a cell (default: 224)', wholeNumber('--size', MIN_CELL_SIZE, MAX_CELL_SIZE))
    .addOption(new Option('--view <name>', 'whence the figure is seen').choices(Object.keys(VIEWS)).default('angle'))
    .option('--colliders', "show the ragdoll's shapes")
    .option('--motion <file>', 'an animation file for an MMD or Bedrock model; may be repeated', collect)
    .addOption(heightOption())
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone preview falls.glb -o sheet.png --colliders')
    .action(preview);
}
