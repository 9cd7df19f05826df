import { extname } from 'node:path';
import type { Command } from 'commander';
import { invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { sum } from '../base/lists';
import { printable } from '../base/text';
import { isFile, readWholeFile } from '../formats/files';
import { loadModel } from '../formats/model-file';
import { encodeProfile, saveProfile } from '../formats/profile/write-profile';
import { checkNotAnInput } from '../formats/save-model';
import { autoProfile } from '../ragdoll/auto/auto-profile';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { aboutFile, heightOption, jsonOption, type ModelOptions, outsideFilesOption } from './options';
import { printJson, rounded, warn } from './output';
import { refuseOwnFile } from './own-files';

interface Options extends ModelOptions {
  output: string;
  force?: boolean;
}

/** A profile is written to be edited, and the same command is easily run again. */
async function checkLosesNothing(output: string, profile: RagdollProfile): Promise<void> {
  if (!(await isFile(output))) return;
  const present = await readWholeFile(output);
  if (present.length === 0 || Buffer.from(encodeProfile(profile)).equals(present)) return;
  const problem = `${printable(output)} exists, and may hold your edits; choose another name, or add --force to replace it`;
  throw new TumbleboneError('INVALID_ARGUMENT', problem);
}

async function rig(file: string, { output, force, height, allowOutsideFiles, json }: Options): Promise<void> {
  if (extname(output).toLowerCase() !== '.json') throw invalidArgument('-o', 'a .json file', output);
  await refuseOwnFile(file);
  const model = await loadModel(file, { allowOutsideFiles });
  await checkNotAnInput(output, model);
  const profile = aboutFile(file, () => autoProfile(model, { height }));
  if (!force) await checkLosesNothing(output, profile);
  await saveProfile(output, profile);

  const warnings = [...(model.getData()?.warnings ?? []), ...profile.warnings];
  for (const warning of warnings) warn(warning);
  const [bodies, mass] = [profile.bodies.length, rounded(sum(profile.bodies.map((body) => body.mass)))];
  if (json) printJson({ output, bodies, mass, height: profile.height, metresPerUnit: profile.metresPerUnit, warnings });
  else console.log(`Wrote ${bodies} bodies to ${printable(output)} (${mass} kg, ${rounded(profile.height)} m)`);
}

export function addRigCommand(program: Command): void {
  program
    .command('rig')
    .description("write a model's automatic ragdoll profile, to edit and give to bake --profile")
    .argument('<model>', 'a model in any format that tumblebone reads')
    .requiredOption('-o, --output <file>', 'the .json file to write')
    .option('--force', 'replace that file, even if it has been edited')
    .addOption(heightOption())
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone rig knight.glb -o knight.ragdoll.json')
    .action(rig);
}
