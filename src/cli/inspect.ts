import type { Command } from 'commander';
import { TumbleboneError } from '../base/errors';
import { openFile } from '../formats/files';
import { isVmd } from '../formats/mmd/motion/read-vmd';
import { isVpd } from '../formats/mmd/motion/read-vpd';
import { loadModel } from '../formats/model-file';
import { chooseProfile } from '../formats/profile/choose-profile';
import type { Model } from '../model/model';
import { contentsOf, contentsText } from './inspection/contents';
import { motionContentsOf, motionText } from './inspection/mmd';
import { type Rig, rigJson, rigText } from './inspection/rig';
import { heightOption, jsonOption, type ModelOptions, outsideFilesOption } from './options';
import { printJson, warn } from './output';
import { refuseOwnFile } from './own-files';

interface Options extends ModelOptions {
  animations?: string[];
  geometry?: string;
  profile?: string;
}

/** A model that cannot be rigged is still worth describing. A bad profile is the user's to mend. */
async function tryRigging(model: Model, { height, profile }: Options): Promise<Rig | TumbleboneError> {
  try {
    return await chooseProfile(model, { height, profile });
  } catch (error) {
    const isUnriggable = error instanceof TumbleboneError && ['NO_SKELETON', 'LIMIT_EXCEEDED'].includes(error.code);
    if (isUnriggable && profile === undefined) return error;
    throw error;
  }
}

async function inspectModel(file: string, options: Options): Promise<void> {
  const { allowOutsideFiles, animations, geometry, json } = options;
  const model = await loadModel(file, { allowOutsideFiles, animationFiles: animations, geometry });
  const [contents, rig] = [contentsOf(model), await tryRigging(model, options)];
  const hasFailed = rig instanceof TumbleboneError;
  if (json) {
    printJson({
      file,
      ...contents,
      rig: hasFailed ? null : rigJson(rig, model),
      rigError: hasFailed ? rig.message : null,
    });
  } else {
    console.log(`${contentsText(file, contents)}\n\n${hasFailed ? `Ragdoll: none. ${rig.message}.` : rigText(rig)}`);
  }
  for (const warning of [...contents.warnings, ...(hasFailed ? [] : rig.profile.warnings)]) warn(warning);
}

async function inspect(file: string, options: Options): Promise<void> {
  await refuseOwnFile(file);
  try {
    await inspectModel(file, options);
  } catch (error) {
    const opened = error instanceof TumbleboneError && error.code === 'UNSUPPORTED_FILE' ? await openFile(file) : null;
    if (opened === null || !(isVmd(opened.bytes) || isVpd(opened.bytes))) throw error;
    const motion = motionContentsOf(opened);
    if (options.json) printJson({ file, ...motion });
    else console.log(motionText(file, motion));
  }
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('show what is in a file, and how it would be rigged')
    .argument('<file>', 'a .glb, .gltf, .vrm, .pmx, .pmd, .bbmodel or .geo.json model, or a .vmd or .vpd')
    .option(
      '--animations <file>',
      'a file of clips for the model; may be repeated (default: the one beside a Bedrock geometry)',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option('--geometry <identifier>', 'which geometry of a Bedrock file (default: the first)')
    .option('--profile <file>', "show this ragdoll profile (default: the manifest's, or the automatic one)")
    .addOption(heightOption())
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone inspect knight.glb')
    .action(inspect);
}
