import { range } from '../base/lists';
import type { SaveOptions } from '../formats/clip-format';
import { checkNotAnInput, checkOutput, saveClips } from '../formats/save-model';
import type { NamedKeyframes } from '../model/keyframes';
import type { Model } from '../model/model';

/** A VMD or a VPD holds one fall, so several are numbered: falls_000.vmd, falls_001.vmd and so on. */
export function fallFiles(output: string, count: number): string[] {
  if (count === 1 || !/\.v[mp]d$/i.test(output)) return [output];
  const [stem, ending] = [output.slice(0, -4), output.slice(-4)];
  return range(count).map((i) => `${stem}_${String(i).padStart(3, '0')}${ending}`);
}

export async function checkFallFiles(
  files: readonly string[],
  model: Model,
  count: number,
  options: SaveOptions,
  otherInputs: readonly string[],
): Promise<void> {
  await checkOutput(files[0], model, count / files.length, options);
  for (const file of files) await checkNotAnInput(file, model, otherInputs);
}

/** What is left out of every file is reported once. */
export async function saveFallFiles(
  files: readonly string[],
  model: Model,
  falls: readonly NamedKeyframes[],
  options: SaveOptions,
): Promise<void> {
  const warnings = new Set<string>();
  const saving = { ...options, onWarning: (warning: string) => warnings.add(warning) };
  for (const [i, file] of files.entries()) await saveClips(file, model, files.length > 1 ? [falls[i]] : falls, saving);
  for (const warning of warnings) options.onWarning?.(warning);
}
