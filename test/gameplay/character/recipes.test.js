const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const { ROOT } = require('../../support/environment');

test.each([
  ['fps-player', /ends 18 m along and 2\.65 m up/],
  ['hitscan', /head leaves 0 .*chest leaves 50 .*chest leaves 0 .*settled and settled/s],
  ['debris', /through 6 shards, to x = 6\.70 m/],
  ['terrain', /x = 11 m, with 0 frames in the air.*lies 0\.\d\d to 0\.[0-3]\d m up/s],
])('the recipe %s does what it says', (name, outcome) => {
  const program = join(ROOT, 'dist/examples/gameplay', `${name}.js`);
  expect(execFileSync(process.execPath, [program], { encoding: 'utf8' })).toMatch(outcome);
});
