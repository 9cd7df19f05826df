const fc = require('fast-check');
const { encodeClips, loadModel, Vec3 } = require('tumblebone');
const { bytesOf, geometryFile, loadJson } = require('../../support/files/blockbench');
const { angleBetween, clipOf, gapBetween, poseAt, timesUpTo, turn } = require('../../support/figures/keys');
const { DEGREE } = require('../../support/numbers');

const NAME = 'animation.test.fall';

const figure = (rotation = [0, 0, 0], legName = 'leg') =>
  geometryFile([
    { name: 'body', pivot: [1, 12, 2], rotation },
    { name: legName, parent: 'body', pivot: [3, 0, 0] },
  ]);

async function roundTrip(geometry, tracks, { duration = 1, onWarning, ...keying } = {}) {
  const model = await loadJson(geometry);
  const clip = clipOf(model, 'fall', duration, tracks, keying);
  const bytes = await encodeClips('.animation.json', model, [clip], { onWarning });
  const written = await loadModel(bytesOf(geometry), { animationFiles: [bytes] });
  const posesAt = (seconds) => [poseAt(model, clip, seconds), poseAt(written, NAME, seconds)];
  const worstAngle = () =>
    Math.max(
      ...timesUpTo(duration, 499).map((t) => angleBetween(...posesAt(t).map((one) => one.worldRotation('body')))),
    );
  return { file: JSON.parse(Buffer.from(bytes)), posesAt, worstAngle };
}

test("values are in the game's signs and units, and count from the default pose", async () => {
  const { file } = await roundTrip(
    figure([30, 0, 0]),
    [
      ['body', 'rotation', (t) => turn([1, 0, 0], -(30 + 90 * t) * DEGREE)],
      ['body', 'translation', (t) => new Vec3(-1 / 16 + t, 12 / 16, 2 / 16 + t)],
      ['leg', 'scale', () => new Vec3(1, 2, 1)],
    ],
    { rate: 1 },
  );
  const body = {
    rotation: { '0.0': [0, 0, 0], '1.0': [90, 0, 0] },
    position: { '0.0': [0, 0, 0], '1.0': [-16, 0, 16] },
  };
  expect(file).toEqual({
    format_version: '1.8.0',
    animations: {
      [NAME]: { loop: 'hold_on_last_frame', animation_length: 1, bones: { body, leg: { scale: [1, 2, 1] } } },
    },
  });
});

test.each([0, 1, 2])('two turns about axis %d count on to 720°, with no keys added', async (axis) => {
  const along = [0, 1, 2].map((i) => Number(i === axis));
  const { file, worstAngle } = await roundTrip(figure(), [['body', 'rotation', (t) => turn(along, 4 * Math.PI * t)]]);
  const keys = Object.values(file.animations[NAME].bones.body.rotation);
  expect(keys).toHaveLength(31);
  expect(keys.at(-1).map(Math.abs)).toBeNear(
    along.map((one) => 720 * one),
    1e-3,
  );
  expect(worstAngle()).toBeLessThan(0.01 * DEGREE);
});

test.each([5, 0.5, 0.01])('a turn that passes %d° from gimbal lock is followed between its keys', async (miss) => {
  const sweep = (t) => turn([0, 1, 0], 3 * t).multiply(turn([0, 0, 1], miss * DEGREE));
  const { worstAngle } = await roundTrip(figure(), [['body', 'rotation', sweep]], { rate: 10 });
  expect(worstAngle()).toBeLessThan(0.15 * DEGREE);
});

test('any tumble from any default pose reads back', async () => {
  const three = (most) => fc.array(fc.integer({ min: -most, max: most }), { minLength: 3, maxLength: 3 });
  const axis = three(3).filter((parts) => parts.some(Boolean));
  const property = fc.asyncProperty(three(180), axis, axis, async (rest, first, second) => {
    const tumble = (t) => turn(first, 9 * t).multiply(turn(second, 5 * t * t));
    const { worstAngle } = await roundTrip(figure(rest), [['body', 'rotation', tumble]]);
    expect(worstAngle()).toBeLessThan(0.15 * DEGREE);
  });
  await fc.assert(property, { seed: 7, numRuns: 15 });
});

test('steps stay steps', async () => {
  const hop = [['body', 'translation', (t) => new Vec3(0, t, 0)]];
  const { posesAt } = await roundTrip(figure(), hop, { rate: 2, interpolation: 'STEP' });
  for (const seconds of [0.25, 0.49, 0.51, 0.99, 2]) expect(gapBetween(...posesAt(seconds))).toBeLessThan(1e-5);
});

test('a pose has no length, and a name stays text', async () => {
  const raise = (name) => [[name, 'translation', () => new Vec3(0, 1, 0)]];
  for (const name of ['__proto__', 'a"\n}']) {
    const { file, posesAt } = await roundTrip(figure([0, 0, 0], name), raise(name), { duration: 0 });
    expect(Object.keys(file.animations[NAME])).toEqual(['loop', 'bones']);
    expect(gapBetween(...posesAt(0))).toBeLessThan(1e-5);
  }
});

test('a bone that the game cannot tell from another is reported', async () => {
  const onWarning = jest.fn();
  const { file } = await roundTrip(figure([0, 0, 0], 'body'), [['body#1', 'scale', () => new Vec3()]], { onWarning });
  expect(Object.keys(file.animations[NAME].bones)).toEqual(['body#1']);
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/Several bones are named "body"/)]]);
});
