const { mkdirSync, readdirSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const fc = require('fast-check');
const { loadModel, Vec3 } = require('../../..');
const {
  animationFile,
  bytesOf,
  geometryFile,
  loadJson,
  poseOf,
  projectFile,
  verticesOf,
} = require('../../support/files/blockbench');
const { describeWithShared, scratchFolder, sharedFile } = require('../../support/environment');
const { tumblebone } = require('../../support/programs');

const folder = scratchFolder();
const GEOMETRY = geometryFile([{ name: 'leg', pivot: [0, 12, 0], cubes: [{ origin: [0, 0, 0], size: [4, 12, 4] }] }]);
const ANIMATION = animationFile({
  walk: { loop: true, bones: { leg: { rotation: { 0: 'q.speed', 1: [0, '1 +', 0] } } } },
});

const clipsOf = (model) => [...model.getAnimations().clips().keys()];

function write(name, json) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytesOf(json));
  return path;
}

describe('as people save them', () => {
  const text = JSON.stringify(GEOMETRY, null, 2);
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');

  test.each([
    ['a byte-order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16 LE', utf16()],
    ['UTF-16 BE', utf16().swap16()],
    ['comments', Buffer.from(`// a 2" leg\n${text.replace('"bones"', '/* all\nof them */ "bones"')}`)],
    ['trailing commas', Buffer.from(text.replace(/(\n *[\]}])/g, ',$1'))],
    ['numbers in strings', Buffer.from(text.replace(/ (\d+)(,?\n)/g, ' " $1"$2'))],
    ['a string over two lines', Buffer.from(text.replace('geometry.test', 'geometry.\r\ntest'))],
  ])('%s', async (_, bytes) => {
    expect(verticesOf(await loadModel(bytes))).toEqual(verticesOf(await loadJson(GEOMETRY)));
  });
});

describe('animation files', () => {
  test.each([
    ['a/cow.geo.json', 'a/cow.animation.json'],
    ['b/geo/entity/cow.geo.json', 'b/animations/entity/cow.animation.json'],
    ['c/models/main.json', 'c/animations/main.animation.json'],
  ])('%s and %s find each other', async (geometry, animation) => {
    for (const path of [write(geometry, GEOMETRY), write(animation, ANIMATION)]) {
      const model = await loadModel(path);
      expect([clipsOf(model), model.getMeshes().length]).toEqual([['walk'], 1]);
    }
  });

  test('the caller may name the files, or the clips', async () => {
    const path = write('d/pig.geo.json', GEOMETRY);
    write('d/pig.animation.json', '{\n  "animations": {\n    "walk" {}');
    await expect(loadModel(path)).rejects.toThrow(/pig\.animation\.json: it is not valid JSON at line 3, column 12/);
    expect(clipsOf(await loadModel(path, { animations: false }))).toEqual([]);
    const animationFiles = [write('d/moves.json', ANIMATION), bytesOf(animationFile({ run: {} }))];
    expect(clipsOf(await loadModel(path, { animationFiles }))).toEqual(['walk', 'run']);
    expect(clipsOf(await loadModel(path, { animationFiles, animations: ['run'] }))).toEqual(['run']);
    await expect(loadModel(path, { animationFiles, animations: ['fly'] })).rejects.toMatchObject({
      code: 'UNKNOWN_CLIP',
    });
  });
});

describe('bad input', () => {
  test.each([
    [ANIMATION, 'UNSUPPORTED_FILE', /only animations/],
    [{ elements: [] }, 'UNSUPPORTED_FILE', /Java block or item/],
    [projectFile('6.0'), 'UNSUPPORTED_FILE', /version 6\.0/],
    ['<lz>abc', 'UNSUPPORTED_FILE', /compressed Blockbench/],
    [{ 'minecraft:geometry': [] }, 'INVALID_FILE', /no geometry/],
    [geometryFile([{ name: 'arm', pivot: [1, 2] }]), 'INVALID_FILE', /pivot of bone "arm" must be 3 numbers/],
    [geometryFile([{ name: 'arm', cubes: [{ size: [1, '1,5', 1] }] }]), 'INVALID_FILE', /cube 1 of bone "arm".*'1,5'/],
    [
      { ...GEOMETRY, animations: { a: { bones: { leg: { scale: { soon: 1 } } } } } },
      'INVALID_FILE',
      /"leg" in clip "a".*'soon'/,
    ],
  ])('refusal %# says what is wrong', async (json, code, message) => {
    await expect(loadJson(json)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  const keyframes = [0, 1].map((time) => ({
    channel: 'scale',
    time,
    interpolation: 'bezier',
    data_points: [{ x: 'q.a' }],
  }));
  const PROJECT = projectFile('5.0', {
    textures: [{ name: 't' }],
    elements: [
      { uuid: 'c', from: [0, 0, 0], to: [1, 1, 1], faces: { up: { texture: 0 } } },
      { uuid: 'm', type: 'mesh', vertices: { a: [0, 0, 1] }, faces: { f: { vertices: ['a'] } } },
    ],
    groups: [{ uuid: 'g', name: 'leg' }],
    outliner: [{ uuid: 'g', children: ['c', 'm'] }],
    animations: [{ name: 'walk', animators: { g: { keyframes } } }],
  });

  test.each([[PROJECT], [{ ...GEOMETRY, ...ANIMATION }]])(
    'any value in any place of file %# loads or is refused in our words',
    async (file) => {
      const junk = fc.constantFrom(null, true, -1, 1e300, '', 'x', '__proto__', [], [[]], [null], {}, { x: {} });
      const property = fc.asyncProperty(fc.nat(70), junk, async (place, value) => {
        let visited = 0;
        const text = JSON.stringify(file, (_, original) => (visited++ === place ? value : original));
        const result = await loadJson(text).catch((error) => error);
        if (result.name === 'TumbleboneError') expect(result.message).not.toMatch(/not a valid model/);
        else
          expect(
            verticesOf(result, poseOf(result, 0.5, null, 'walk'))
              .flat()
              .every(Number.isFinite),
          ).toBe(true);
      });
      await fc.assert(property, { seed: 3, numRuns: 400 });
    },
  );
});

describe('the command line', () => {
  const path = write('e/cow.geo.json', GEOMETRY);
  write('e/cow.animation.json', ANIMATION);

  test('inspect shows the unit, the clips and what is broken', () => {
    const { status, stdout, stderr } = tumblebone('inspect', path, '--json');
    const clips = [{ name: 'walk', duration: 1, loop: 'loop', inputs: ['query.speed'] }];
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ format: 'Bedrock geometry', metresPerUnit: 1, clips });
    expect(stderr).toMatch(/^warning: Clip "walk", bone "leg", rotation: the formula "1 \+"/);
  });
});

describeWithShared('real files', () => {
  const open = (name) => loadModel(sharedFile('blockbench', name));

  test('each loads, with no broken formula, and each clip gives finite poses', async () => {
    const names = readdirSync(sharedFile('blockbench'), { recursive: true }).filter((name) =>
      /\.(json|bbmodel)$/.test(name),
    );
    expect(names.length).toBeGreaterThanOrEqual(13);
    for (const name of names) {
      const model = await open(name);
      expect(model.getData().warnings.filter((warning) => !/no such bone/.test(warning))).toEqual([]);
      expect(clipsOf(model)).not.toEqual([]);
      for (const clip of model.getAnimations().clips().values()) {
        const poses = [0, 0.31, 0.77, 1].map((share) => poseOf(model, share * (clip.duration() || 1), null, clip.name));
        expect(poses.every(({ world }) => world.every(Number.isFinite))).toBe(true);
      }
    }
  });

  test.each([
    ['ysm/default.geo.json', 'run', 'LeftLeg', 'LeftLowerLeg'],
    ['ysm/default_boy.geo.json', 'run', 'LeftLeg', 'LeftLowerLeg'],
    ['bettermodel/demon_knight.bbmodel', 'run', 'left_leg', 'left_sub_leg'],
    ['bettermodel/steve.bbmodel', 'roll', 'pll_left_leg', 'plfl_left_foreleg'],
  ])('in %s, the left leg is on the left and its knee bends backward', async (name, clip, thigh, shin) => {
    const model = await open(name);
    expect(poseOf(model).worldPosition(thigh).x).toBeLessThan(0);
    const bends = Array.from({ length: 12 }, (_, i) => {
      const pose = poseOf(model, (i / 12) * model.getAnimations().get(clip).duration(), null, clip);
      return pose.worldRotation(thigh).unrotate(pose.worldRotation(shin).rotate(new Vec3(0, -1, 0))).z;
    });
    expect(Math.max(...bends)).toBeGreaterThan(0.3);
    expect(Math.min(...bends)).toBeGreaterThan(-0.1);
  });
});
