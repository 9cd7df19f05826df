#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, TumbleboneError } from '../base/errors';
import { packageVersion } from '../base/package-info';
import { EXIT, printJson } from './output';

type AddCommand = (program: Command) => void;

const COMMANDS = new Map<string, () => Promise<AddCommand>>([
  ['bake', async () => (await import('./bake')).addBakeCommand],
  ['inspect', async () => (await import('./inspect')).addInspectCommand],
  ['rig', async () => (await import('./rig')).addRigCommand],
  ['preview', async () => (await import('./preview')).addPreviewCommand],
  ['worker', async () => (await import('./worker')).addWorkerCommand],
  ['check', async () => (await import('./check')).addCheckCommand],
  ['doctor', async () => (await import('./doctor')).addDoctorCommand],
]);

/** A command starts sooner without the others. Help, and suggestions for a misspelt name, need them all. */
function loadCommands(name: string): Promise<AddCommand[]> {
  const named = COMMANDS.get(name);
  return Promise.all((named ? [named] : [...COMMANDS.values()]).map((load) => load()));
}

function describeFailure(error: unknown): { status: number; code: string; message: string } {
  if (error instanceof TumbleboneError) {
    const isPhysicsOff = error.code === 'PHYSICS_UNAVAILABLE' || error.code === 'ENGINE_UNAVAILABLE';
    return { status: isPhysicsOff ? EXIT.noPhysics : EXIT.badInput, code: error.code, message: error.message };
  }
  if (error instanceof CommanderError) {
    const problem =
      error.code === 'commander.help'
        ? 'no command was given'
        : error.message.replace(/^error: /, '').replace('\n', ' ');
    return { status: EXIT.badInput, code: 'USAGE', message: `${problem} (see --help)` };
  }
  return { status: EXIT.failed, code: 'INTERNAL', message: `an unexpected fault, which is a bug: ${messageOf(error)}` };
}

async function main(): Promise<void> {
  const program = new Command('tumblebone')
    .description('Bake ragdoll falls and MMD physics, preview them, and check physics in CI.')
    .version(packageVersion())
    .addHelpText('after', '\nExample:\n  tumblebone bake knight.glb -o falls.glb --count 8')
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  for (const addCommand of await loadCommands(process.argv[2])) addCommand(program);

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const { status, code, message } = describeFailure(error);
    console.error(`tumblebone: ${message}`);
    if (process.argv.includes('--json')) printJson({ error: { code, message } });
    process.exitCode = status;
  }
}

void main();
