import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { plural, printable, quote } from '../base/text';
import { borrowClips } from '../formats/borrow-clips';
import { replaceFile } from '../formats/files';
import { loadModel } from '../formats/model-file';
import { chooseProfile } from '../formats/profile/choose-profile';
import { checkNotAnInput } from '../formats/save-model';
import type { Model } from '../model/model';
import { MAX_CLIPS } from '../preview/clip-choice';
import { type GroundLevel, type PreviewView, VIEWS } from '../preview/framing';
import {
  drawContactSheet,
  MAX_CELL_SIZE,
  MAX_COLUMNS,
  MIN_CELL_SIZE,
  makeViewerPage,
  type PreviewOptions,
} from '../preview/preview';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { aboutFile, heightOption, jsonOption, type ModelOptions, outsideFilesOption, wholeNumber } from './options';
import { printJson, warn } from './output';
import { refuseOwnFile } from './own-files';

interface Options extends ModelOptions {
  output: string;
  model?: string;
  motion?: string[];
  scenery?: string[];
  clip?: string[];
  limit?: number;
  view: PreviewView;
  ground?: GroundLevel;
  colliders?: boolean;
  profile?: string;
  columns?: number;
  size?: number;
}

/** These cannot be loaded alone, so they are read with their model. */
const MOTION_FILE = /\.(vmd|vpd|anim(ations?)?\.json)$/i;

async function loadSubject(file: string, options: Options): Promise<{ model: Model; warnings: string[] }> {
  if (options.model !== undefined && MOTION_FILE.test(file))
    return loadSubject(options.model, { ...options, model: undefined, motion: [file] });
  const { output, allowOutsideFiles, motion: animationFiles } = options;
  const source = await loadModel(file, { allowOutsideFiles, animationFiles }).catch((cause: unknown) => {
    const lacksModel = cause instanceof TumbleboneError && cause.code === 'UNSUPPORTED_FILE' && MOTION_FILE.test(file);
    if (!lacksModel) throw cause;
    throw new TumbleboneError(cause.code, `${printable(file)} holds only clips. Name their character with --model`, {
      cause,
    });
  });
  const model =
    options.model === undefined ? source : await loadModel(options.model, { allowOutsideFiles, animations: false });
  for (const input of [source, model]) await checkNotAnInput(output, input);
  const warnings = [...(model.getData()?.warnings ?? [])];
  if (model !== source) warnings.push(...aboutFile(file, () => borrowClips(source, model)));
  else if (model.getMeshes().length === 0)
    warnings.push('The file has no mesh. To see its clips on a character, name that with --model.');
  return { model, warnings };
}

/** A page has a switch for colliders, so it takes them unasked if the model can be rigged. */
async function findProfile(model: Model, options: Options, isAsked: boolean): Promise<RagdollProfile | undefined> {
  try {
    return (await chooseProfile(model, options)).profile;
  } catch (error) {
    if (isAsked || !(error instanceof TumbleboneError)) throw error;
    return undefined;
  }
}

/** A VRMA is fitted to the character that plays it, so its take's scenery would not fit. */
async function findFooting(file: string, options: Options, warnings: string[]): Promise<PreviewOptions> {
  const { ground, scenery } = options;
  if (ground !== undefined || (/\.vrma$/i.test(file) && scenery === undefined)) return { ground };
  const { sceneries, lacking } = await (await import('./job-sceneries')).jobSceneries(file, options);
  for (const mesh of lacking) warnings.push(`Takes fall on ${quote(mesh)}. To see it, name that file with --scenery.`);
  return { sceneries, ground: lacking.length > 0 ? 'lowest' : undefined };
}

function isPageOutput({ output, columns, size }: Options): boolean {
  const extension = extname(output).toLowerCase();
  if (extension === '.png') return false;
  if (extension !== '.html' && extension !== '.htm') throw invalidArgument('-o', 'a .png or .html file', output);
  if ((columns ?? size) !== undefined) throw invalidArgument('-o', 'a .png file, to have --columns or --size', output);
  return true;
}

async function preview(file: string, options: Options): Promise<void> {
  const { output, clip: clips, limit, view, columns, size: cellSize } = options;
  const isPage = isPageOutput(options);
  await refuseOwnFile(file);
  const { model, warnings } = await loadSubject(file, options);
  const showColliders = options.colliders === true || options.profile !== undefined;
  const colliders = showColliders || isPage ? await findProfile(model, options, showColliders) : undefined;
  const shared = { clips, limit, view, colliders, ...(await findFooting(file, options, warnings)) };

  const made = isPage
    ? await makeViewerPage(model, { ...shared, title: basename(file), showColliders })
    : await drawContactSheet(model, { ...shared, columns, cellSize });
  await replaceFile(output, 'html' in made ? Buffer.from(made.html) : made.png);

  warnings.push(...made.warnings);
  for (const warning of warnings) warn(warning);
  if (options.json) printJson({ output, ...made, png: undefined, html: undefined, warnings });
  else
    console.log(
      `Wrote ${made.takes[0].clip === null ? 'the default pose' : plural(made.takes.length, 'take')} to ${printable(output)}`,
    );
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function groundLevel(text: string): GroundLevel {
  if (text.trim().toLowerCase() === 'lowest') return 'lowest';
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw invalidArgument('--ground', 'a height in the file\'s units, or "lowest"', text);
}

export function addPreviewCommand(program: Command): void {
  program
    .command('preview')
    .description("show a character's clips, as a contact sheet or as an offline page")
    .argument('<file>', 'a model in any format that tumblebone reads, or a file of clips alone')
    .requiredOption('-o, --output <file>', 'the .png or .html file to write')
    .addOption(new Option('--model <file>', 'the character for a file of clips alone').conflicts('motion'))
    .option('--motion <file>', 'a file of clips for the model; may be repeated', collect)
    .option(
      '--clip <name>',
      'a clip to show, where * is any text; may be repeated (default: the baked ones, or all)',
      collect,
    )
    .option(
      '--limit <n>',
      'the most clips to show (default: 12 rows, or 100 on a page)',
      wholeNumber('--limit', 1, MAX_CLIPS),
    )
    .addOption(new Option('--view <name>', 'where the camera stands').choices(Object.keys(VIEWS)).default('angle'))
    .option(
      '--ground <height>',
      'in the file\'s units, or "lowest" to suit each take (default: a job\'s scenery, or 0)',
      groundLevel,
    )
    .addOption(
      new Option('--scenery <file>', "a mesh that a job's takes fall on; may be repeated")
        .argParser(collect)
        .conflicts('ground'),
    )
    .option('--colliders', "show the ragdoll's shapes")
    .option('--profile <file>', 'show the shapes of this profile')
    .addOption(heightOption())
    .option('--columns <n>', 'moments of each clip on a sheet (default: 7)', wholeNumber('--columns', 1, MAX_COLUMNS))
    .option(
      '--size <pixels>',
      "the side of a sheet's cells (default: 224)",
      wholeNumber('--size', MIN_CELL_SIZE, MAX_CELL_SIZE),
    )
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone preview falls.glb -o sheet.png --colliders')
    .action(preview);
}
