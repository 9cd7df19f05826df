/** What `bake` does with a model: all its falls go into one file. */
import { chooseEngine } from '../../binding/choose-engine';
import { bakeFalls, recipeOf } from '../bake/bake-falls';
import { checkJobs, threadsFor } from '../bake/batch/thread-count';
import { mostDifferent } from '../bake/most-different';
import type { Take } from '../bake/take';
import { plural, printable } from '../base/text';
import { encodeProfile } from '../formats/profile/write-profile';
import type { FallStyle } from '../ragdoll/muscles/styles/styles';
import { loadForFalls, type MotionOptions } from './bake-motion';
import { checkFallFiles, fallFiles, saveFallFiles } from './fall-files';
import type { Rig } from './inspection/rig';
import { aboutFile, blame, profileFor } from './options';
import { EXIT, printJson, rounded, showProgress, warn } from './output';

export interface FallOptions extends MotionOptions {
  count: number;
  seed: number;
  impulse?: number;
  style?: FallStyle;
  distinct?: number;
  jobs?: number;
}

function describeTake({ name, number, duration, report }: Take): object {
  const { blow, secondsToRest, lying, attempts, landing, rejection } = report;
  const [impulse, rested] = [blow.impulse.map(rounded), secondsToRest !== null];
  return { name, number, duration: rounded(duration), impulse, rested, lying, attempts, landing, rejection };
}

function faultsOf({ name, report: { rejection, lying, attempts } }: Take): string[] {
  if (rejection !== null)
    return [`${name} failed in ${attempts} attempts. ${rejection.message}. Try a weaker --impulse.`];
  return lying ? [] : [`${name} ends propped up rather than lying down, in the best of ${attempts} attempts.`];
}

async function bakeInThreads(
  file: string,
  options: FallOptions,
  engine: string,
  threads: number,
  rigged: Rig,
): Promise<Take[]> {
  const { motion, height, allowOutsideFiles, count } = options;
  const source = {
    model: file,
    profile: rigged.path ?? undefined,
    animations: motion === undefined ? undefined : [motion],
    meshes: [],
  };
  const spec = { source, settings: { recipe: recipeOf(options), engine, height, allowOutsideFiles } };
  const rig = rigged.path === null ? encodeProfile(rigged.profile) : undefined;
  const { makeTakesInThreads } = await import('../bake/batch/takes-in-threads');
  return makeTakesInThreads({ spec, rig }, count, threads, showProgress).catch((cause: unknown) => {
    throw blame(file, cause);
  });
}

/** The most different comes first, and they take the first names. Those that failed the gate are a last resort. */
function distinctOf(takes: readonly Take[], count: number): Take[] {
  const passed = takes.filter(({ report }) => report.rejection === null);
  const candidates = passed.length > 0 ? passed : takes;
  const signatures = candidates.map(({ report }) => report.signature);
  return mostDifferent(signatures, count).map((index, rank) => ({ ...candidates[index], name: takes[rank].name }));
}

export async function bakeModelFile(file: string, given: FallOptions): Promise<void> {
  const engine = chooseEngine(given).engine.name;
  const { model, options } = await loadForFalls(file, given);
  const { output, count, distinct, seed, poses, clip, at, impulse, style } = options;
  const { profile, path } = await profileFor(file, model, options);
  const warnings = [...(model.getData()?.warnings ?? []), ...profile.warnings];
  const saving = { profile, onWarning: (warning: string) => warnings.push(warning) };
  const wanted = Math.min(count, distinct ?? count);
  await checkFallFiles(fallFiles(output, wanted), model, wanted, saving, path === null ? [] : [path]);

  const threads = threadsFor(count, checkJobs(options.jobs));
  const made =
    threads > 1
      ? await bakeInThreads(file, options, engine, threads, { profile, path })
      : aboutFile(file, () =>
          bakeFalls(model, { count, seed, clip, at, impulse, style, poses, profile, engine, onProgress: showProgress }),
        );
  const takes = distinct === undefined ? made : distinctOf(made, distinct);
  const files = fallFiles(output, wanted).slice(0, takes.length);
  await saveFallFiles(files, model, takes, saving);

  warnings.push(...takes.flatMap(faultsOf));
  if (distinct !== undefined && distinct > count)
    warnings.push(`--distinct ${distinct} has only ${plural(count, 'fall')} to choose from. Raise --count.`);
  if (takes.length < wanted) warnings.push(`Only ${takes.length} of the ${count} falls passed the gate.`);
  for (const warning of warnings) warn(warning);
  if (takes.length < wanted || takes.some(({ report }) => report.rejection !== null)) process.exitCode = EXIT.failed;
  if (options.json) {
    const { metresPerUnit } = profile;
    printJson({ output, files, engine, threads, seed, metresPerUnit, takes: takes.map(describeTake), warnings });
  } else {
    const names = takes.length === 1 ? takes[0].name : `${takes[0].name} to ${takes[takes.length - 1].name}`;
    const target = printable(files.length === 1 ? files[0] : `${files[0]} to ${files.at(-1)}`);
    console.log(`Wrote ${plural(takes.length, poses ? 'pose' : 'fall')} to ${target} (${names}; ${engine} engine)`);
  }
}
