// The public API as sorted lines without comments, so that a diff of it shows what users would notice, and no more.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/** @param {import('./surface.mjs').Item} item */
function describeItem({ entries, isTypeOnly, outlines }) {
  const origin = entries.length === 0 ? 'not exported' : entries.join(', ') + (isTypeOnly ? ', as a type' : '');
  const lines = outlines.flatMap(({ code, members }) => [code, ...members.map((each) => `  ${each.code}`).sort()]);
  return [`[${origin}]`, ...lines].join('\n');
}

/** @param {import('commander').Option} option */
function describeOption({ flags, mandatory, argChoices, defaultValue }) {
  const notes = [
    mandatory && 'required',
    argChoices && `one of ${argChoices.join(', ')}`,
    defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
  ];
  return `  ${[flags, ...notes.filter(Boolean)].join('; ')}`;
}

async function describeCommands() {
  /** @type {import('commander').Command} */
  const program = await createRequire(import.meta.url)(resolve('dist/src/cli/program.js')).loadProgram();
  return program.commands.map((command) =>
    [`tumblebone ${command.name()} ${command.usage()}`, ...command.options.map(describeOption).sort()].join('\n'),
  );
}

/** @param {import('./surface.mjs').Item[]} items */
export async function writeReport(items) {
  const head = 'The public API. `npm run api` writes this file. A line that changes or goes may break users.';
  return `${[head, ...(await describeCommands()), ...items.map(describeItem)].join('\n\n')}\n`;
}
