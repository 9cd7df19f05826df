const iconv = require('iconv-lite');
const {
  Model,
  PoseBuffer,
  Skeleton,
  SkeletonPose,
  VmdRecorder,
  VmdSampler,
  VpdSampler,
  encodeVmd,
  encodeVpd,
  loadModel,
  loadMotion,
  readVmd,
  readVpd,
  vmdChunks,
} = require('tumblebone');
const { player, turn, vmdMotion } = require('../../support/mmd');
const { EVERYTHING } = require('../../support/files/mmd-models');
const { pmxFile } = require('../../support/files/pmx-file');

const EXACT = 1e-6;
const [HEADER_BYTES, KEY_BYTES] = [54, 111];

const modelOf = (...names) => loadModel(pmxFile({ bones: names.map((name) => ({ name })) }));

/** Through the file's bytes. */
async function playing(model, ...motion) {
  const loaded = await loadMotion(model, encodeVmd(vmdMotion(...motion)));
  return { ...loaded, at: player(model, loaded.clip.name) };
}

describe('playing a VMD', () => {
  test('keys are mirrored and scaled, and held outside their span', async () => {
    const keys = [{ frame: 10 }, { frame: 20, move: [12, 24, 36], turn: turn([1, 1, 1], 1) }];
    const { at, clip } = await playing(await modelOf('a'), { a: keys }, { morphs: { absent: { 45: 1 } } });
    expect(clip.duration()).toBe(1.5);
    expect(at(0).worldPosition('a')).toBeNear([0, 0, 0], 0);
    expect(at(15).worldPosition('a')).toBeNear([0.5, 1, -1.5], EXACT);
    expect(at(15).worldRotation('a')).toBeNear(turn([-1, -1, 1], 0.5), EXACT);
    expect(at(40).worldPosition('a')).toBeNear([1, 2, -3], EXACT);
  });

  test.each([[[127, 0, 0, 127]], [[0, 127, 127, 0]], [[0, 0, 0, 127]], [[127, 0, 127, 0]], [[40, 5, 70, 120]]])(
    'the curve %j of the later key is followed',
    async (curve) => {
      const { at } = await playing(await modelOf('a'), {
        a: [{}, { frame: 100, move: [12, 0, 0], turn: turn([0, 0, 1], 2), curve }],
      });
      const bezier = (t, first, second) => (3 * t * (1 - t) * ((1 - t) * first + t * second)) / 127 + t ** 3;
      for (const t of [0.1, 0.3, 0.45, 0.7, 0.9]) {
        const [pose, share] = [at(100 * bezier(t, curve[0], curve[2])), bezier(t, curve[1], curve[3])];
        expect([pose.worldPosition('a').x, pose.worldRotation('a').toRotationVector().z]).toBeNear(
          [share, 2 * share],
          EXACT,
        );
      }
    },
  );

  test('keys may be in any order, and of two on one frame the later in the file counts', async () => {
    const bytes = encodeVmd(vmdMotion({ a: [12, 24, 36].map((x) => ({ move: [x, 0, 0] })) }));
    for (const [key, frame] of [10, 0, 10].entries()) bytes.writeUInt32LE(frame, HEADER_BYTES + KEY_BYTES * key + 15);
    const model = await modelOf('a');
    await loadMotion(model, bytes);
    expect([0, 10].map((frame) => player(model, 'motion')(frame).worldPosition('a').x)).toBeNear([2, 3], EXACT);
  });

  test('morphs are linear, and the IK track and the physics toggle switch on their frames', async () => {
    const { at } = await playing(
      await loadModel(pmxFile(EVERYTHING)),
      { ik: [{ move: [0, 3, 0] }], 捩: [{}, { frame: 123, physicsOff: true }, { frame: 130 }] },
      { morphs: { あ: { 0: 0, 200: 1 } }, ik: { 0: { ik: true }, 123: { ik: false }, 125: {}, 130: { ik: true } } },
    );
    expect(at(50).morphWeight('あ')).toBeNear(0.25, EXACT);
    // 123 / 30 * 30 is a little less than 123.
    for (const [frame, isOn] of [
      [122.9, true],
      [123, false],
      [126, false],
      [130, true],
    ]) {
      expect([at(frame).isIkEnabled('ik'), at(frame).physicsSwitch('捩'), at(frame).physicsSwitch('hip')]).toEqual([
        isOn,
        isOn,
        true,
      ]);
      expect(at(frame).worldPosition('ankle').y).toBeNear(isOn ? 4 / 12 : 1 / 12, 1e-4);
    }
  });

  test('the samplers play on a model from any source, from its default pose', () => {
    const model = new Model(
      new Skeleton([{ name: 'a', translation: [0, 1, 0], rotation: turn([0, 1, 0], Math.PI / 2) }]),
    );
    const [clips, pose] = [model.getAnimations(), new SkeletonPose(model)];
    clips.register('dance', new VmdSampler(2), vmdMotion({ a: [{ move: [1, 0, 0] }] })).sampleInto(pose, 0);
    expect(pose.worldPosition('a')).toBeNear([0, 1, -2], EXACT);
    const bones = [{ name: 'a', translation: [0, 12, 0], rotation: [0, 0, 0, 1] }];
    clips.register('stance', VpdSampler.INSTANCE, { modelName: '', bones, morphs: [] }).sampleInto(pose, 0);
    expect(pose.worldPosition('a')).toBeNear([0, 2, 0], EXACT);
  });
});

describe('VMD names lose characters', () => {
  const LONG = 'とても長いボーンの名前';
  const TWINS = ['スカート前の飾り_左', 'スカート前の飾り_右'];
  const WHOLE = '123456789012345';
  const NAMES = ['头发1', '头发2', '左边', '左发', LONG, ...TWINS, `${WHOLE}6`, WHOLE, 'plain', 'plain'];

  test('they bind uniquely, or are reported', async () => {
    const model = await modelOf(...NAMES);
    const keyed = ['头发2', '左边', LONG, TWINS[1], WHOLE, 'plain', '尻尾'];
    const keys = Object.fromEntries(keyed.map((name) => [name, [{ move: [12, 0, 0] }]]));
    const { at, missingBones, missingMorphs, ambiguous, warnings } = await playing(model, keys, {
      morphs: { 笑い: { 0: 1 } },
    });
    const moved = model.getSkeleton().bones.filter((bone) => at(0).worldPosition(bone).x > 0);
    expect(moved.map(({ name }) => name)).toEqual(['头发2', LONG, WHOLE, 'plain']);
    expect([missingBones, missingMorphs]).toEqual([['尻尾'], ['笑い']]);
    expect([...ambiguous]).toEqual([
      ['左?', ['左边', '左发']],
      ['スカート前の飾', TWINS],
    ]);
    expect(warnings.join('\n')).toMatch(/"尻尾"\n.*"笑い"\n.*15 bytes of Shift-JIS.*"左\?", "スカート前の飾"$/);
  });

  test('one that is cut between characters binds too', async () => {
    const { at } = await playing(await modelOf(LONG), { [LONG.slice(0, 7)]: [{ move: [12, 0, 0] }] });
    expect(at(0).worldPosition(LONG).x).toBe(1);
  });

  test('a recorder says which bones it cannot name', async () => {
    const model = await modelOf(...NAMES);
    const recorder = new VmdRecorder(model, model.getSkeleton().bones, 1);
    expect(recorder.unnameable.map(({ name }) => name)).toEqual(['左边', '左发', ...TWINS, `${WHOLE}6`, 'plain#10']);
    expect(recorder.tracks().map(({ name }) => name)).toEqual(['头发1', '头发2', LONG, WHOLE, 'plain']);
  });
});

describe('VMD files', () => {
  const stage = {
    camera: new Uint8Array(61).fill(1),
    light: new Uint8Array(56).fill(2),
    shadow: new Uint8Array(9).fill(3),
  };
  const keys = [{ move: [1, 2, 3], curve: [1, 2, 3, 4], physicsOff: true }, { turn: turn([1, 2, 3], 1) }];
  const motion = vmdMotion(
    { とても長いボーンの名前: keys },
    { morphs: { あ: { 3: 0.5 } }, ik: { 7: { 左足ＩＫ: false } } },
  );

  test('what is read is written back byte for byte', () => {
    const bytes = encodeVmd({ ...motion, stage });
    const read = readVmd(bytes);
    expect(read).toMatchObject({ ...motion, stage, bones: [{ ...motion.bones[0], name: 'とても長いボー' }] });
    expect(encodeVmd(read)).toEqual(bytes);
  });

  test('an old file has a shorter name, and any file may end between sections', () => {
    const bytes = encodeVmd({ ...motion, properties: [] });
    const old = Buffer.concat([Buffer.from('Vocaloid Motion Data file'), bytes.subarray(25, 40), bytes.subarray(50)]);
    expect(readVmd(old)).toEqual(readVmd(bytes));
    for (const lost of [4, 8, 12, 16]) expect(readVmd(bytes.subarray(0, -lost))).toEqual(readVmd(bytes));
    expect(readVmd(bytes.subarray(0, HEADER_BYTES + 2 * KEY_BYTES))).toEqual({ ...readVmd(bytes), morphs: [] });
  });

  test('a long motion is written in small pieces', () => {
    const long = vmdMotion({ a: Array.from({ length: 10_000 }, (_, frame) => ({ frame, move: [frame, 0, 0] })) });
    const chunks = [...vmdChunks(long)];
    expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(2 ** 19);
    expect(readVmd(Buffer.concat(chunks)).bones[0].translations).toBeNear(long.bones[0].translations, 0);
  });

  test("a camera's motion says what it is, and so does a motion that is loaded as a model", async () => {
    const camera = encodeVmd({ ...vmdMotion(), stage });
    await expect(loadMotion(await modelOf('a'), camera)).rejects.toMatchObject({
      code: 'UNSUPPORTED_FILE',
      message: expect.stringMatching(/for the camera/),
    });
    await expect(loadModel(camera)).rejects.toThrow(/for the camera/);
    await expect(loadModel(encodeVmd(motion))).rejects.toThrow(/MMD motion or pose, not a model/);
    await expect(loadMotion(await modelOf('a'), pmxFile())).rejects.toThrow(/it is an MMD model, not a VMD/);
  });

  test('a motion that is put together wrongly is refused before anything is written', () => {
    const changed = (change) => () => vmdChunks({ ...motion, bones: [{ ...motion.bones[0], ...change }] });
    expect(changed({ frames: [2, 1] })).toFailWith(
      'INVALID_ARGUMENT',
      /bones\[0\].frames must be whole numbers in ascending/,
    );
    expect(changed({ rotations: [0, 0, 0, 1] })).toFailWith('INVALID_ARGUMENT', /rotations must be 8 finite numbers/);
    expect(changed({ translations: [0, 0, 0, 0, 0, Number.NaN] })).toFailWith('INVALID_ARGUMENT', /translations/);
  });
});

describe('VPD files', () => {
  const TEXT = `Vocaloid Pose Data file

miku.osm;		// 親ファイル名
1;				// 総ポーズボーン数

Bone0{ソ;能}
  0.000000,12.000000,-1.5e1;				// trans x,y,z
  0.000000,0.000000,0.600000,0.800000;		// Quaternion x,y,z,w
}

Morph0{あ
  0.5;
}
`;
  const POSE = {
    modelName: 'miku',
    bones: [{ name: 'ソ;能}', translation: [0, 12, -15], rotation: [0, 0, 0.6, 0.8] }],
    morphs: [{ name: 'あ', weight: 0.5 }],
  };

  test.each([
    ['Shift-JIS and CRLF', iconv.encode(TEXT.replaceAll('\n', '\r\n'), 'cp932')],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['spaces and no semicolons', Buffer.from(TEXT.replaceAll(',', ' , ').replace(/;(?=\s)/g, ''))],
    ['our own writing', encodeVpd(POSE)],
  ])('one in %s is read', (_, bytes) => {
    expect(readVpd(bytes)).toEqual(POSE);
  });

  test('it loads as a clip', async () => {
    const model = await modelOf('ソ;能}');
    await loadMotion(model, encodeVpd(POSE), { name: 'stance' });
    expect(player(model, 'stance')(0).worldPosition('ソ;能}')).toBeNear([0, 1, 1.25], EXACT);
  });

  test('a fault has its line and byte', () => {
    const bytes = iconv.encode(TEXT.replace('0.600000,', ''), 'cp932');
    const offset = bytes.indexOf('  0.000000,0.000000');
    expect(() => readVpd(bytes)).toFailWith(
      'INVALID_FILE',
      new RegExp(`bones, at byte ${offset}, on line 8, 4 numbers`),
    );
    expect(() => readVpd(bytes.subarray(0, bytes.indexOf('Bone0')))).toFailWith('INVALID_FILE', /cut off/);
  });
});

describe('VmdRecorder', () => {
  test('its keys show the same poses with IK off, though append bones and morphs act on them again', async () => {
    const bones = [
      ...EVERYTHING.bones,
      {
        name: 'echo',
        parent: 'root',
        append: { source: 'kneeD', ratio: -0.5, translation: true, local: true },
        layer: 2,
      },
    ];
    const model = await loadModel(pmxFile({ ...EVERYTHING, bones }));
    const extras = { morphs: { both: { 0: 0.2, 4: 1 } } };
    const keys = {
      ik: [{ move: [1, 3, 2] }, { frame: 4, move: [-2, 5, -1] }],
      kneeD: [{ turn: turn([1, 2, 3], 0.4) }],
    };
    const { at } = await playing(model, keys, extras);
    const recorder = new VmdRecorder(model, model.getSkeleton().bones, 5);
    for (let frame = 0; frame < 5; frame++) recorder.record(frame, at(frame));
    const baked = { ...vmdMotion({}, { ...extras, ik: { 0: { ik: false } } }), bones: recorder.tracks(true) };
    await loadMotion(model, encodeVmd(baked), { name: 'baked' });
    for (let frame = 0; frame < 5; frame++)
      expect(player(model, 'baked')(frame).world).toBeNear(at(frame).world, EXACT);
    expect(player(model, 'baked')(2).physicsSwitch('hip')).toBe(false);
  });

  test("it refuses another model's pose, and a frame out of range", async () => {
    const [model, other] = [await modelOf('a'), await modelOf('a')];
    const recorder = new VmdRecorder(model, ['a'], 2);
    expect(() => recorder.record(0, new PoseBuffer(other))).toFailWith('INVALID_ARGUMENT', /pose/);
    expect(() => recorder.record(2, new PoseBuffer(model))).toFailWith('INVALID_ARGUMENT', /frame/);
  });
});
