const { linkSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { NativeBox3D } = require('tumblebone');
const { hasEngine } = require('../support/engines');
const { scratchFolder } = require('../support/environment');
const { editGlb } = require('../support/files/glb');
const { mannequinBytes } = require('../support/mannequins');
const { Player } = require('../support/oracles/player');
const { tumblebone } = require('../support/programs');

const folder = scratchFolder();
const file = (name) => join(folder, name);
const MODEL = file('my mannequin ❤.glb');
const OUT = file('out.glb');

beforeAll(async () => {
  const bytes = await mannequinBytes();
  writeFileSync(MODEL, bytes);
  linkSync(MODEL, file('link.glb'));
  writeFileSync(file('empty.glb'), '');
  writeFileSync(file('cut.glb'), bytes.subarray(0, bytes.length / 2));
  writeFileSync(file('model.fbx'), 'Kaydara FBX Binary  ');
  writeFileSync(file('other.json'), '{"name": "x"}');
  writeFileSync(
    file('statue.glb'),
    editGlb(bytes, (json) =>
      Object.assign(json, { nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }], skins: undefined, animations: undefined }),
    ),
  );
  writeFileSync(
    file('escapes.glb'),
    editGlb(bytes, (json) => Object.assign(json.animations[0], { name: 'a\u001b[2Jb' })),
  );
});

describe('bake', () => {
  test('writes the falls into a new folder, the same each time, and reports them', () => {
    const [first, second] = ['a', 'b'].map((name) => file(`new/${name}.glb`));
    expect(tumblebone('bake', MODEL, '-o', first, '--count', '3', '--seed', '5')).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^Wrote 3 falls/),
      stderr: '',
    });
    const report = JSON.parse(tumblebone('bake', MODEL, '-o', second, '--count', '3', '--seed', '5', '--json').stdout);
    expect(report.takes).toMatchObject([0, 1, 2].map((n) => ({ name: `ragdoll_00${n}`, rested: true, lying: true })));
    expect(readFileSync(first).equals(readFileSync(second))).toBe(true);
    expect(readdirSync(file('new'))).toEqual(['a.glb', 'b.glb']);
  });

  test('passes on every option, with units', () => {
    const options = [
      '--clip',
      'walk',
      '--at',
      '500 ms',
      '--impulse',
      '0.05 kN·s',
      '--height',
      '3 ft',
      '--engine',
      'embedded',
      '--poses',
    ];
    const report = JSON.parse(tumblebone('bake', MODEL, '-o', file('pose.glb'), ...options, '--json').stdout);
    expect(report).toMatchObject({ engine: 'embedded', takes: [{ duration: 0 }] });
    expect([report.metresPerUnit, Math.hypot(...report.takes[0].impulse)]).toBeNear([0.9144 / 1.78, 50], 0.01);
    const player = new Player(readFileSync(file('pose.glb')));
    expect(player.eachKey(player.falls[0], () => player.position('root').z)).toBeNear([0.65], 1e-5);
  });

  const flags = (...args) => [MODEL, '-o', OUT, ...args];
  test.each([
    [[file('missing.glb'), '-o', OUT], /missing\.glb: there is no such file/],
    [[folder, '-o', OUT], /it is a folder/],
    [[file('empty.glb'), '-o', OUT], /empty\.glb: the file is empty/],
    [[file('cut.glb'), '-o', OUT], /cut\.glb: the file is cut off/],
    [[file('model.fbx'), '-o', OUT], /model\.fbx: it is an FBX file/],
    [[file('other.json'), '-o', OUT], /JSON, but not glTF/],
    [[file('statue.glb'), '-o', OUT], /statue\.glb: The model has no skeleton/],
    [flags('--clip', 'run'), /no clip "run".*"walk"/],
    [flags('--clip', 'walk', '--at', '9'), /from 0 to 1\.1 seconds/],
    [flags('--at', '1'), /needs a clip/],
    ...['0', '-1', '1.5', 'ten', '', '1e9', '10001'].map((count) => [
      flags('--count', count),
      /--count must be a whole number from 1 to 10000/,
    ]),
    [flags('--seed', 'NaN'), /--seed must be/],
    [flags('--impulse', '-5'), /--impulse/],
    [flags('--impulse', '5 kg'), /--impulse must be a number such as/],
    [flags('--height', '1,8'), /--height must be a number such as/],
    [flags('--height', '0'), /--height/],
    [flags('--engine', 'bullet'), /engine must be .*embedded/],
    [flags('--cuont', '2'), /unknown option '--cuont'.*--count/],
    [[MODEL], /bake needs -o and the path/],
    [[MODEL, '--out', OUT], /bake needs -o .*no option "--out"/],
    [flags('--height', '6', 'ft'), /"ft" is left over\. Put quotes around .*job file/],
    [[MODEL, '-o', file('out.fbx')], /must be a \.glb, \.vrm, /],
    [[MODEL, '-o', MODEL], /is an input/],
    [[MODEL, '-o', file('link.glb')], /is an input/],
    [[MODEL, '-o', join(MODEL, 'out.glb')], /Cannot write.*not a folder/],
  ])('mistake %# exits 2 with one line, and writes nothing', (args, pattern) => {
    const before = [readdirSync(folder), readFileSync(MODEL)];
    const { status, stdout, stderr } = tumblebone('bake', ...args);
    expect({ status, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      status: 2,
      stdout: '',
      lines: [expect.stringMatching(pattern)],
    });
    expect([readdirSync(folder), readFileSync(MODEL).equals(before[1])]).toEqual([before[0], true]);
  });

  test('--distinct warns when it has too few to choose from', () => {
    const { status, stderr } = tumblebone('bake', MODEL, '-o', file('few/out.glb'), '--distinct', '4');
    expect([status, stderr]).toEqual([0, expect.stringMatching(/--distinct 4 has only 1 fall.*--count/)]);
  });

  test('with --json, a failure is JSON too', () => {
    expect(JSON.parse(tumblebone('bake', ...flags('--clip', 'run', '--json')).stdout)).toMatchObject({
      error: { code: 'UNKNOWN_CLIP' },
    });
  });

  test('--engine box3d works if it is linked, and otherwise exits 3 with the mend', () => {
    const expected = hasEngine('box3d')
      ? { status: 0, stdout: expect.stringMatching(/box3d engine/) }
      : { status: 3, stderr: expect.stringMatching(/BOX3D_ROOT/) };
    expect(tumblebone('bake', MODEL, '-o', file('box3d.glb'), '--engine', 'box3d')).toMatchObject(expected);
  });
});

describe('inspect', () => {
  test('shows the clips and the rig', () => {
    expect(tumblebone('inspect', MODEL).stdout).toMatch(/walk +1\.1 s[\s\S]*left lower_leg +shin\.L .*hinge/);
    const report = JSON.parse(tumblebone('inspect', MODEL, '--json', '--height', '89 cm').stdout);
    expect(report).toMatchObject({ joints: 22, clips: [{ name: 'walk', duration: 1.1 }], rig: { height: 0.89 } });
    expect(report.rig.bodies).toHaveLength(17);
  });

  test('describes a model that cannot be rigged, and refuses one that cannot be read', () => {
    expect(tumblebone('inspect', file('statue.glb'))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/no skeleton/),
    });
    expect(tumblebone('inspect', file('cut.glb')).status).toBe(2);
  });

  test("a file's names cannot drive the terminal", () => {
    expect(tumblebone('inspect', file('escapes.glb')).stdout).toContain('a\\x1b[2Jb');
  });
});

test('doctor reports the engines and the SIMD level', () => {
  expect(JSON.parse(tumblebone('doctor', '--json').stdout)).toMatchObject({
    available: true,
    engines: NativeBox3D.engines(),
    simdLevels: NativeBox3D.simdLevels(),
  });
  expect(tumblebone('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('the embedded engine') });
});

test.each([[[]], [['bake']], [['inspect']], [['doctor']]])('%j has help with an example', (command) => {
  expect(tumblebone(...command, '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Example:\n {2}tumblebone /),
  });
});

test('no command, or an unknown one, exits 2', () => {
  expect([tumblebone().status, tumblebone('cook').status]).toEqual([2, 2]);
  expect(tumblebone('hero.glb').stderr).toMatch(/as in: tumblebone inspect hero\.glb/);
});

test.each([
  [['bake', '-o', file('takes')], 'a.json', { bodies: [] }, /a ragdoll profile\. .*--profile/],
  [['bake', '-o', file('takes')], 'b.json', { tumblebone: '0.1.0', job: {}, models: [] }, /a finished job's manifest/],
  [['bake', '-o', OUT], 'c.json', { models: {}, expect: [] }, /a scenario\. .*tumblebone check/],
  [['inspect'], 'd.json', { Models: 'a.glb' }, /a job\. .*tumblebone bake/],
  [['rig', '-o', file('rig.json')], 'e.gltf.json', { model_scale: 2 }, /a model's manifest/],
  [['preview', '-o', file('sheet.png')], 'f.scenario.yaml', {}, /a scenario/],
  [
    ['preview', '-o', file('sheet.png')],
    'g.animation.json',
    { format_version: '1.8.0', animations: {} },
    /only clips.*--model/,
  ],
])(
  '%# a file of ours that is given for a model is named for what it is',
  ([command, ...flags], name, json, pattern) => {
    writeFileSync(file(name), JSON.stringify(json));
    const { status, stderr } = tumblebone(command, file(name), ...flags);
    expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(pattern)]]);
  },
);
