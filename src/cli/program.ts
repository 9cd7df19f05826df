import { Command, CommanderError } from 'commander';
import { messageOf, TumbleboneError } from '../base/errors';
import { packageVersion } from '../base/package-info';
import { EXIT, printJson } from './output';
import { usageProblem } from './usage-problem';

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

function describeFailure(error: unknown, program: Command): { status: number; code: string; message: string } {
  if (error instanceof TumbleboneError) {
    const isPhysicsOff = error.code === 'PHYSICS_UNAVAILABLE' || error.code === 'ENGINE_UNAVAILABLE';
    return { status: isPhysicsOff ? EXIT.noPhysics : EXIT.badInput, code: error.code, message: error.message };
  }
  if (error instanceof CommanderError) {
    return { status: EXIT.badInput, code: 'USAGE', message: `${usageProblem(error, program)} (see --help)` };
  }
  return { status: EXIT.failed, code: 'INTERNAL', message: `an unexpected fault, which is a bug: ${messageOf(error)}` };
}

export async function loadProgram(commandName = ''): Promise<Command> {
  const program = new Command('tumblebone')
    .description('Bake ragdoll falls and MMD physics, preview them, and check physics in CI.')
    .version(packageVersion())
    .addHelpText('after', '\nExample:\n  tumblebone bake knight.glb -o falls.glb --count 8')
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  for (const addCommand of await loadCommands(commandName)) addCommand(program);
  return program;
}

/** Prints what the command has to say, and sets the exit code. */
export async function runCommand(words: readonly string[]): Promise<void> {
  const program = await loadProgram(words[0]);
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const { status, code, message } = describeFailure(error, program);
    console.error(`tumblebone: ${message}`);
    if (words.includes('--json')) printJson({ error: { code, message } });
    process.exitCode = status;
  }
}
