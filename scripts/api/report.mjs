// The public API as sorted lines without comments, so that a diff of it shows what users would notice, and no more.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Command } from 'commander';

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

function describeCommands() {
  const require = createRequire(import.meta.url);
  const program = new Command('tumblebone');
  // main.js would run the command line.
  const files = readdirSync('dist/src/cli').filter((file) => file.endsWith('.js') && file !== 'main.js');
  for (const file of files.sort()) {
    for (const [name, add] of Object.entries(require(resolve('dist/src/cli', file)))) {
      if (/^add\w+Command$/.test(name)) add(program);
    }
  }
  return program.commands.map((command) =>
    [`tumblebone ${command.name()} ${command.usage()}`, ...command.options.map(describeOption).sort()].join('\n'),
  );
}

/** @param {import('./surface.mjs').Item[]} items */
export function writeReport(items) {
  const head = 'The public API. `npm run api` writes this file. A line that changes or goes may break users.';
  return `${[head, ...describeCommands(), ...items.map(describeItem)].join('\n\n')}\n`;
}
