const { cpSync, mkdirSync, readdirSync, symlinkSync } = require('node:fs');
const { join } = require('node:path');
const { hasEngine } = require('../support/engines');
const { ROOT, scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { tumblebone } = require('../support/programs');
const { writeFile } = require('../support/scenarios');

const project = scratchFolder();
const folder = join(project, 'examples', 'scenarios');

beforeAll(async () => {
  cpSync(join(ROOT, 'examples', 'scenarios'), folder, { recursive: true });
  writeFile(project, 'out/mannequin.glb', Buffer.from(await mannequinBytes()));
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(ROOT, join(project, 'node_modules', 'tumblebone'));
});

test.each(['embedded', 'box3d'].filter(hasEngine))('every example passes on %s', (engine) => {
  const { status, stdout } = tumblebone('check', folder, '--engine', engine, '--json');
  const { scenarios } = JSON.parse(stdout);
  expect(scenarios.filter((each) => each.status !== 'passed' || each.warnings.length > 0)).toEqual([]);
  expect(scenarios).toHaveLength(readdirSync(folder).filter((name) => name.includes('.scenario.')).length);
  expect(status).toBe(0);
});
