import { rm } from 'node:fs/promises';
import { extname, join, relative } from 'node:path';
import type { Command } from 'commander';
import { chooseEngine } from '../../binding/choose-engine';
import { checkNumber, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { printable } from '../base/text';
import { LENGTH, parseQuantity, TIME } from '../base/units';
import { checkFile, isScenarioFile } from '../check/check-file';
import { findFiles } from '../check/find-files';
import { githubAnnotations } from '../check/reports/github';
import { junitReport } from '../check/reports/junit';
import { describeResult, summarise, tally } from '../check/reports/text';
import { type CharacterOptions, DEFAULT_TIMEOUT, newResult, type ScenarioResult } from '../check/result';
import { replaceFile } from '../formats/files';
import { EXIT, printJson, warn } from './output';

interface Options extends CharacterOptions {
  engine?: string;
  update?: boolean;
  junit?: string;
  github?: boolean;
  plot?: string;
  replay?: string;
  timeout?: number;
  json?: boolean;
}

const REPORT_VERSION = 1;

function exitStatus(results: readonly ScenarioResult[]): number {
  const codes = results.flatMap(({ error }) => error?.code ?? []);
  if (codes.includes('PHYSICS_UNAVAILABLE') || codes.includes('ENGINE_UNAVAILABLE')) return EXIT.noPhysics;
  if (codes.some((code) => code !== 'INTERNAL')) return EXIT.badInput;
  return results.every(({ status }) => status === 'passed') ? 0 : EXIT.failed;
}

/** The whole path goes into the name, so that scenarios of one name in two folders keep apart. */
function pictureFile(folder: string | undefined, scenario: string, extension: string): string | undefined {
  const parts = relative('', scenario).split(/[\\/:]+/);
  return folder && join(folder, parts.filter((part) => part !== '..').join('-') + extension);
}

async function writeJunit({ junit }: Options, results: readonly ScenarioResult[]): Promise<void> {
  if (junit !== undefined) await replaceFile(junit, Buffer.from(junitReport(results)));
}

/** A scenario would pass over them, and check another figure than the one that was meant. */
function checkSuitsFiles(character: CharacterOptions, files: readonly string[]): void {
  const scenario = files.find(isScenarioFile);
  if (scenario === undefined || Object.values(character).every((value) => value === undefined)) return;
  const problem = `--profile, --height and --allow-outside-files are for a model. For ${printable(scenario)}, say it in "models"`;
  throw new TumbleboneError('INVALID_ARGUMENT', problem);
}

async function check(patterns: string[], options: Options): Promise<void> {
  const { engine, update, timeout, json, github = process.env.GITHUB_ACTIONS === 'true' } = options;
  const character = { profile: options.profile, height: options.height, allowOutsideFiles: options.allowOutsideFiles };
  if (options.junit !== undefined && extname(options.junit).toLowerCase() !== '.xml')
    throw invalidArgument('--junit', 'an .xml file', options.junit);
  let files: string[];
  try {
    chooseEngine({ engine });
    files = await findFiles(patterns);
    checkSuitsFiles(character, files);
  } catch (error) {
    // A report that an earlier run left would otherwise say that all is well.
    if (error instanceof TumbleboneError)
      await writeJunit(options, [
        newResult(patterns.join(' '), { code: error.code, message: error.message, line: null }),
      ]);
    throw error;
  }

  // As it would if this run were killed.
  if (options.junit !== undefined) await rm(options.junit, { force: true }).catch(() => undefined);

  const results: ScenarioResult[] = [];
  for (const file of files) {
    const [plotFile, replayFile] = [
      pictureFile(options.plot, file, '.svg'),
      pictureFile(options.replay, file, '.html'),
    ];
    const result = await checkFile(file, { ...character, engine, update, timeout, plotFile, replayFile });
    results.push(result);
    for (const warning of result.warnings) warn(`${printable(file)}: ${warning}`);
    if (!json) console[result.status === 'broken' ? 'error' : 'log'](describeResult(result));
    for (const annotation of github ? githubAnnotations(result) : []) console[json ? 'error' : 'log'](annotation);
  }
  await writeJunit(options, results);
  if (json) printJson({ version: REPORT_VERSION, ...tally(results), scenarios: results });
  else console.log(summarise(results));
  process.exitCode = exitStatus(results);
}

export function addCheckCommand(program: Command): void {
  const seconds = (text: string): number =>
    checkNumber(parseQuantity(text, '--timeout', TIME), '--timeout', 0.001, 86_400);
  program
    .command('check')
    .description('assert physical behaviour from scenarios, or lint a character')
    .argument('<scenario...>', 'scenario files, folders or globs; or a model, which must load, rig, fall and rest')
    .option('--update', 'write the baselines of the scenarios that otherwise pass')
    .option('--junit <file>', 'also write a JUnit XML report')
    .option('--github', 'print GitHub annotations (default: in GitHub Actions)')
    .option('--no-github', 'do not print them')
    .option('--plot <folder>', 'write an SVG plot of each failing scenario')
    .option('--replay <folder>', 'write an HTML replay of each failing scenario')
    .option('--engine <name>', 'embedded or box3d (default: box3d if it is linked)')
    .option(
      '--timeout <seconds>',
      `the time that a JavaScript scenario may take (default: ${DEFAULT_TIMEOUT})`,
      seconds,
    )
    // Not from options.ts, which would load the rigger for every scenario.
    .option('--profile <file>', "for a model: a ragdoll profile (default: its manifest's, or automatic)")
    .option('--height <metres>', 'for a model: its true height, such as 1.8 or "6 ft"', (text) =>
      parseQuantity(text, '--height', LENGTH),
    )
    .option('--allow-outside-files', 'for a model: let it refer to files outside its own folder')
    .option('--json', 'print one JSON value instead of text')
    .addHelpText(
      'after',
      '\nExamples:\n  tumblebone check checks/ --junit physics.xml --replay failures\n  tumblebone check knight.glb',
    )
    .action(check);
}
