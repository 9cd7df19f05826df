const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { tumblebone } = require('../support/programs');

const folder = scratchFolder();

test('rig replaces an edited profile only with --force', async () => {
  const [model, output] = [join(folder, 'hero.glb'), join(folder, 'hero.json')];
  const rig = (...flags) => tumblebone('rig', model, '-o', output, ...flags);
  writeFileSync(model, await mannequinBytes());
  expect([rig().status, rig().status]).toEqual([0, 0]);
  const automatic = readFileSync(output, 'utf8');

  appendFileSync(output, '// mine');
  expect(rig()).toMatchObject({ status: 2, stderr: expect.stringMatching(/hero\.json exists.*--force/) });
  expect(readFileSync(output, 'utf8')).toBe(`${automatic}// mine`);
  expect([rig('--force').status, readFileSync(output, 'utf8')]).toEqual([0, automatic]);
});
