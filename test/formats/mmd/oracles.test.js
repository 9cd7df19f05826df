/** Against babylon-mmd and mmd-parser, which are run as black boxes. */
const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const fc = require('fast-check');
const { Parser } = require('mmd-parser');
const { encodeVmd, encodeVpd, loadModel, loadMotion, readVmd, Vec3 } = require('tumblebone');
const { describeWithShared, hasShared, scratchFolder, sharedFile } = require('../../support/environment');
const { askBabylon, gapsFromBabylon, matricesOf, player, turn, vmdMotion } = require('../../support/mmd');
const { EVERYTHING, legBones } = require('../../support/files/mmd-models');
const { theirsAsOurs } = require('../../support/oracles/mmd-terms');
const { pmxFile } = require('../../support/files/pmx-file');

const MILLIMETRE = 1e-3;
const folder = scratchFolder();
const questions = [];
let answers;

/** Questions are gathered while the tests are declared, since starting Babylon is slow. Returns a way to the answer. */
function ask(question) {
  const place = questions.push(question) - 1;
  return () => answers[place];
}

beforeAll(() => {
  answers = askBabylon(folder, questions);
}, 120_000);

function write(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

const framesTo = (last, step = 1) => Array.from({ length: Math.floor(last / step) + 1 }, (_, i) => i * step);

/** Seeded keys for bones, each with how far it may move and turn. */
function wildMotion(name, reaches, extras) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed: 6, numRuns: 2000 });
  const next = (scale) => (numbers.pop() * scale) / 1000;
  const key = (frame, move, angle) => ({
    frame,
    move: [next(move), next(move), next(move)],
    turn: turn([next(1), next(1), next(1)], next(angle)),
    curve: [0, 1, 2, 3].map(() => 64 + Math.round(next(50))),
  });
  const tracks = Object.entries(reaches).map(([bone, reach]) => [
    bone,
    framesTo(40, 4).map((frame) => key(frame, ...reach)),
  ]);
  return write(`${name}.vmd`, encodeVmd(vmdMotion(Object.fromEntries(tracks), extras)));
}

/** The bones' keys at one frame, as a motion with no curves to follow. */
function stillOf(path, frame) {
  const motion = readVmd(readFileSync(path));
  const keys = motion.bones.map(({ name, frames, translations, rotations }) => {
    const key = frames.indexOf(frame);
    const [move, turn] = [translations.slice(3 * key, 3 * key + 3), rotations.slice(4 * key, 4 * key + 4)];
    return [name, [{ move: [...move], turn: [...turn] }]];
  });
  return write(`still-${frame}.vmd`, encodeVmd(vmdMotion(Object.fromEntries(keys))));
}

const loaded = new Map();

function loadOnce(path) {
  if (!loaded.has(path)) loaded.set(path, loadModel(path));
  return loaded.get(path);
}

function testPlaying(title, model, motion, frames, mend = (matrices) => matrices) {
  const answer = ask({ model, motion, frames });
  test(title, async () => {
    const ours = await loadOnce(model);
    const at = player(ours, (await loadMotion(ours, motion)).clip.name);
    const gaps = frames.flatMap((frame, i) => gapsFromBabylon(at(frame), mend(matricesOf(answer()[i]), ours)));
    const far = gaps.filter(({ position, axes }) => !(Math.max(position, axes) <= MILLIMETRE));
    expect([...new Set(far.map(({ name }) => name))]).toEqual([]);
  });
}

/** It is the same JSON if it is the same, and far quicker than jest's own comparison. */
function expectSame(ours, theirs) {
  const plain = (_, value) => value?.toArray?.() ?? (ArrayBuffer.isView(value) ? [...value] : value);
  const [a, b] = [ours, theirs].map((value) => JSON.stringify(value, plain));
  if (a !== b) expect(JSON.parse(a)).toEqual(JSON.parse(b));
}

function testModel(path) {
  const answer = ask({ parse: path });
  test(`${basename(path)} is read alike`, async () => {
    const { document } = (await loadOnce(path)).getData();
    for (const [part, theirs] of Object.entries(theirsAsOurs(answer()))) expectSame(document[part], theirs);
  });
}

/** Our keys, as babylon-mmd lists them, but by name and frame. Its decoder leaves a mark for half a character. */
function expectSameKeys({ bones, morphs, properties, stage }, theirs) {
  const whole = (name) => name.replace(/\uFFFD$/, '');
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  const part = (values, key, size) => [...values.slice(size * key, size * (key + 1))];
  const boneRows = bones.flatMap(({ name, frames, translations, rotations, curves, physicsOff }) =>
    [...frames].map((frame, key) => [
      name,
      frame,
      part(translations, key, 3),
      part(rotations, key, 4),
      part(curves, key, 16),
      physicsOff[key] === 1,
    ]),
  );
  const theirRows = theirs.bones.map(({ boneName, frameNumber, position, rotation, interpolation: bytes }) => [
    whole(boneName),
    frameNumber,
    position,
    rotation,
    bytes.filter((_, i) => i % 4 === 0),
    bytes[2] === 0x63 && bytes[3] === 0x0f,
  ]);
  expectSame(sorted(boneRows), sorted(theirRows));
  expectSame(
    sorted(morphs.flatMap(({ name, frames, weights }) => [...frames].map((frame, key) => [name, frame, weights[key]]))),
    sorted(theirs.morphs.map(({ morphName, frameNumber, weight }) => [whole(morphName), frameNumber, weight])),
  );
  expectSame(
    properties.map(({ frame, visible, ik }) => [frame, visible, ik.map(({ name, enabled }) => [name, enabled])]),
    theirs.properties.map(({ frameNumber, visible, ikStates }) => [frameNumber, visible, ikStates]),
  );
  expect(stage.camera.length / 61).toBe(theirs.camera.length);
}

describe('generated files', () => {
  for (const indexSize of [1, 4])
    testModel(write(`everything-${indexSize}.pmx`, pmxFile({ ...EVERYTHING, indexSize })));

  const pose = {
    modelName: '人形',
    bones: [{ name: '左腕', translation: [1, 2, 3], rotation: [0, 0.6, 0, 0.8] }],
    morphs: [{ name: 'あ', weight: 0.5 }],
  };
  const readPose = ask({ parse: write('pose.vpd', encodeVpd(pose)) });
  test('a VPD that we write is read back', () => {
    expect(readPose()).toEqual({
      bones: { 左腕: { position: [1, 2, 3], rotation: [0, 0.6, 0, 0.8] } },
      morphs: { あ: 0.5 },
    });
  });

  const kicks = wildMotion(
    'kicks',
    { root: [1, 1], ik: [6, 1], hip: [0.2, 1], knee: [0, 0.5], second: [3, 0] },
    { ik: { 0: { ik: true }, 30: { ik: false }, 35: { ik: true } } },
  );
  const LEGS = {
    'a knee': legBones(),
    'no limits': legBones({ knee: {} }),
    'small steps': legBones({ step: 0.03, iterations: 15 }),
    'a locked link': legBones({ knee: { lower: [0, 0, 0], upper: [0, 0, 0] } }),
    'a hip that is narrow in x': legBones({ hip: { lower: [-1, -0.5, -0.7], upper: [1.2, 0.3, 0.4] } }),
    'a hip that is narrow in y': legBones({ hip: { lower: [-2, -0.5, -0.7], upper: [1.2, 0.3, 0.4] } }),
    'a hip that is narrow in z': legBones({ hip: { lower: [-2, -2, -0.7], upper: [1.2, 0.3, 0.4] } }),
    'a second chain on its hip': [
      ...legBones(),
      { name: 'second', at: [1, 5, -2], ik: { effector: 'knee', links: ['hip'] } },
    ],
    'IK in a later layer than the D bones': legBones().map((bone) => (bone.ik ? { ...bone, layer: 2 } : bone)),
  };
  for (const [title, bones] of Object.entries(LEGS)) {
    const model = write(`${title}.pmx`, pmxFile({ bones }));
    // babylon-mmd follows curves to about 0.02 mm, even at a key, and there CCD magnifies that a hundredfold.
    const touchy = title.endsWith('narrow in x') ? 20 : null;
    const frames = framesTo(40).filter((frame) => frame !== touchy);
    testPlaying(`a leg with ${title} kicks alike`, model, kicks, frames);
    if (touchy !== null) testPlaying(`a leg with ${title} holds that frame alike`, model, stillOf(kicks, touchy), [0]);
  }

  const follower = (name, rest) => ({ name, parent: 'root', at: [2, 1, -1], ...rest });
  const append = (source, ratio, rest) => ({ append: { source, ratio, translation: true, ...rest } });
  const bones = [
    { name: 'root', at: [0, 1, 0] },
    follower('source', { at: [1, 2, 3] }),
    follower('too early', append('share', 1)),
    follower('after physics', { ...append('share', 1), afterPhysics: true }),
    follower('share', append('source', 0.6)),
    follower('negative', append('share', -0.7)),
    follower('local', append('source', 0.6, { local: true })),
    follower('itself', append('itself', 0.5)),
    follower('twist', { fixedAxis: [0.6, 0, 0.8], ...append('source', 0.5) }),
  ];
  const morphs = [
    { name: 'lean', kind: 'bone', offsets: [['source', [1, 2, 3], turn([3, 1, 2], 1)]] },
    { name: 'group', kind: 'group', offsets: [[0, 0.5]] },
  ];
  const sways = wildMotion('sways', Object.fromEntries(bones.map(({ name }) => [name, [1, 1.2]])), {
    morphs: { group: { 0: 0, 40: 1 } },
  });
  testPlaying(
    'append bones, fixed axes and bone morphs act alike',
    write('appends.pmx', pmxFile({ bones, morphs })),
    sways,
    framesTo(40),
  );
});

describeWithShared('real files', () => {
  const paths = hasShared
    ? readdirSync(sharedFile('mmd'), { recursive: true }).map((name) => sharedFile('mmd', name))
    : [];
  const named = (pattern) => paths.filter((path) => pattern.test(path));

  for (const path of named(/(?<!joint_orient_test)\.pmx$/)) testModel(path);

  test('the malformed model is refused with its place', async () => {
    await expect(loadModel(sharedFile('mmd/three-mmd-loader/joint_orient_test.pmx'))).rejects.toThrow(
      /in its vertices, at byte 683/,
    );
  });

  for (const path of named(/\.vmd$/)) {
    const motion = readVmd(readFileSync(path));
    const rewritten = ask({ parse: write(basename(path), encodeVmd(motion)) });
    // babylon-mmd refuses this one's signature.
    const original = path.includes('joint_orient') ? rewritten : ask({ parse: path });
    test(`${basename(path)} is read alike, and again once we have written it`, () => {
      expectSameKeys(motion, original());
      expectSameKeys(motion, rewritten());
    });
  }

  /** Gene.pmx lets a knee bend 10° backwards, which a PMD cannot say. */
  function withKneesOfPmd(path) {
    const limit = (lower, upper) => Buffer.from(Float32Array.of(lower, 0, 0, upper, 0, 0).buffer).toString('latin1');
    const [own, pmds] = [limit(-2.879793405532837, 0.1745329350233078), limit(-Math.PI, -Math.PI / 360)];
    const text = readFileSync(path, 'latin1');
    return write('Gene.pmx', Buffer.from(text.split(own).join(pmds), 'latin1'));
  }

  // babylon-mmd takes a PMD's knee limits for radians, and drops its append bones, so it is no guide here.
  test('Gene.pmd agrees with mmd-parser, and moves as Gene.pmx does', async () => {
    const animationFiles = [sharedFile('mmd/gene/22_apology.vmd')];
    const files = [sharedFile('mmd/gene/Gene.pmd'), withKneesOfPmd(sharedFile('mmd/gene/Gene.pmx'))];
    const [pmd, pmx] = await Promise.all(files.map((file) => loadModel(file, { animationFiles })));
    const ours = pmd.getData().document;
    const theirs = new Parser().parsePmd(new Uint8Array(readFileSync(sharedFile('mmd/gene/Gene.pmd'))).buffer);
    expectSame(
      ours.vertices.positions,
      theirs.vertices.flatMap(({ position }) => position),
    );
    expectSame(
      ours.indices,
      theirs.faces.flatMap(({ indices }) => indices),
    );
    expectSame(
      ours.bones.map(({ name, parent, position }) => [name, parent, position]),
      theirs.bones.map(({ name, parentIndex, position }) => [name, parentIndex, position]),
    );
    expectSame(
      ours.morphs.map(({ deltas }) => deltas),
      theirs.morphs.slice(1).map(({ elements }) => elements.flatMap(({ position }) => position)),
    );
    expectSame(
      ours.bodies.map(({ bone, size, mass }) => [bone, size, mass]),
      theirs.rigidBodies.map((body) => [body.boneIndex, [body.width, body.height, body.depth], body.weight]),
    );
    expectSame(
      ours.joints.map(({ bodyB, angularUpper }) => [bodyB, angularUpper]),
      theirs.constraints.map((joint) => [joint.rigidBodyIndex2, joint.rotationLimitation2]),
    );

    const [a, b] = [pmd, pmx].map((model) => player(model, '22_apology')(60));
    const names = pmx.getSkeleton().bones.map(({ name }) => name);
    const apart = names.filter((name) => !(a.worldPosition(name).distanceTo(b.worldPosition(name)) <= MILLIMETRE));
    expect(apart).toEqual([]);
  });

  /**
   * This bone's layer is earlier than its parent's. Unless IK happens to turn a bone above it, babylon-mmd leaves it at
   * its offset from the origin, wherever the model goes. Only there is it put under babylon-mmd's own matrix of its parent.
   */
  function hangCounterweight(matrices, model) {
    const { bones } = model.getData().document;
    const bone = bones.findIndex(({ name }) => name === '前クローク2_2錘');
    const { parent, position } = bones[bone];
    const [offset, own] = [position.sub(bones[parent].position), matrices.subarray(16 * bone, 16 * bone + 16)];
    if (offset.distanceTo(Vec3.fromArray(own, 12)) > 1e-4) return matrices;
    own.set(matrices.subarray(16 * parent, 16 * parent + 16));
    for (let row = 0; row < 3; row++)
      own[12 + row] += offset.x * own[row] + offset.y * own[4 + row] + offset.z * own[8 + row];
    return matrices;
  }

  const gene = sharedFile('mmd/gene/Gene.pmx');
  for (const motion of named(/gene.*\.vmd$/))
    testPlaying(`Gene plays ${basename(motion)} alike`, gene, motion, framesTo(300, 17), hangCounterweight);

  const dance = wildMotion('dance', {
    センター: [3, 1],
    下半身: [0, 1],
    左足ＩＫ: [6, 1.5],
    右足ＩＫ: [6, 1.5],
    右腕: [0, 2],
    右腕捩: [0, 2],
  });
  if (hasShared) {
    testPlaying('Gene dances wildly alike', gene, dance, framesTo(40));
    testPlaying(
      'a model with D bones dances wildly alike',
      sharedFile('mmd/three-mmd-loader/yw_test_model.pmx'),
      dance,
      framesTo(40),
    );
  }
});
