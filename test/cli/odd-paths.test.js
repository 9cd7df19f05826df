const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { scratchFolder } = require('../support/environment');
const { skeletonBytes } = require('../support/jobs');
const { tumblebone } = require('../support/programs');
const { writeFile } = require('../support/scenarios');

const folder = join(scratchFolder(), "Zoë's 資料 (100%) [#1]");
const at = (name) => join(folder, name);
const [MODEL, PROFILE] = ['рыцарь 1%20.glb', 'ملف 1.json'];

beforeAll(async () => {
  writeFile(folder, MODEL, Buffer.from(await skeletonBytes()));
  writeFile(folder, '作業 1.json', { models: { path: 'рыцарь *.glb', profile: PROFILE } });
  writeFile(
    folder,
    '試験 1/试验 1.scenario.mjs',
    `export default ${JSON.stringify({
      duration: 0.1,
      models: { knight: { file: `../${MODEL}`, clip: 'walk' } },
      expect: [{ always: 'knight.bone(head).position.y > 1 m' }],
    })};`,
  );
});

test.each([
  ['inspect', [at(MODEL)], MODEL],
  ['rig', [at(MODEL), '-o', at(PROFILE)], PROFILE],
  ['bake', [at(MODEL), '--profile', at(PROFILE), '-o', at('낙하 1.glb')], '낙하 1.glb'],
  ['bake', [at('作業 1.json'), '-o', at('出力 1')], '出力 1/рыцарь_1_20'],
  ['preview', [at('낙하 1.glb'), '-o', at('εικόνα 1.html')], 'εικόνα 1.html'],
  ['check', [folder, '--junit', at('結果 1.xml')], '結果 1.xml'],
])('%s takes paths with spaces, signs and other scripts', (command, args, made) => {
  expect(tumblebone(command, ...args)).toMatchObject({ status: 0 });
  expect(existsSync(at(made))).toBe(true);
});
