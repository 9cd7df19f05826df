/** Commander's own words for a wrong command line often do not say what to type. */
import type { Command, CommanderError } from 'commander';
import { printable, quote } from '../base/text';

function surplusProblem(command: Command): string {
  const wanted = command.registeredArguments.length;
  const surplus = quote(command.args[wanted]);
  if (wanted === 0) return `${command.name()} takes no file, but was given ${surplus}`;
  const several = command.name() === 'bake' ? ', and list several models in a job file' : '';
  return `${command.name()} takes one file, so ${surplus} is left over. Put quotes around a name or a quantity with a space${several}`;
}

/** Commander stops at the missing option, and never mentions a misspelling of it. */
function missingOutputProblem(command: Command): string {
  const unknown = command.args.find((word) => word.startsWith('-'));
  const problem = `${command.name()} needs -o and the path to write to`;
  return unknown === undefined ? problem : `${problem}; it has no option ${quote(unknown)}`;
}

export function usageProblem({ code, message }: CommanderError, program: Command): string {
  const [firstWord = ''] = program.args;
  const command = program.commands.find((each) => each.name() === firstWord) ?? program;
  if (code === 'commander.help') return 'no command was given';
  if (code === 'commander.excessArguments') return surplusProblem(command);
  if (code === 'commander.missingMandatoryOptionValue' && message.includes('--output'))
    return missingOutputProblem(command);
  if (code === 'commander.unknownCommand' && /\.\w+$/.test(firstWord))
    return `a command comes before the file, as in: tumblebone inspect ${printable(firstWord)}`;
  return message.replace(/^error: /, '').replace('\n', ' ');
}
