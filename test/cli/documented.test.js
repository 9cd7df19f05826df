const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { loadProgram } = require('../../dist/src/cli/program');
const { ROOT } = require('../support/environment');

const sections = readFileSync(join(ROOT, 'docs/cli.md'), 'utf8').split(/^## /m);

const rowsOf = (heading) =>
  (sections.find((section) => section.startsWith(`${heading}\n`)) ?? '')
    .split('\n')
    .filter((line) => line.startsWith('| `-'))
    .map((line) => line.split('|').slice(1));

function documentedFlags(name) {
  const shared = rowsOf('Shared options').filter(
    ([, users]) => users.trim() === 'All' || users.includes(`\`${name}\``),
  );
  return [...shared, ...rowsOf(name)].flatMap(([flags]) => flags.match(/(?<=`)--?[\w-]+/g));
}

test('docs/cli.md has a row for every option of every command, and for no other', async () => {
  const { commands } = await loadProgram();
  const byCommand = (flagsOf) => Object.fromEntries(commands.map((each) => [each.name(), flagsOf(each).sort()]));
  const real = byCommand(({ options }) => [
    '--help',
    ...options.flatMap(({ short, long }) => [short ?? [], long].flat()),
  ]);
  expect(Object.keys(real)).toContain('bake');
  expect(byCommand((command) => documentedFlags(command.name()))).toEqual(real);
});
