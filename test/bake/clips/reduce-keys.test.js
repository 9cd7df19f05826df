const fc = require('fast-check');
const { bakeFalls, loadModel, Model, reduceKeys, Skeleton, skinMesh, Vec3 } = require('tumblebone');
const { geometryFile, loadJson } = require('../../support/files/blockbench');
const { describeEngines } = require('../../support/engines');
const { clipOf, gapBetween, poseAt, timesUpTo, turn } = require('../../support/figures/keys');
const { mannequinBytes } = require('../../support/mannequins');

const keyCount = ({ channels }) => channels.reduce((sum, { times }) => sum + times.length, 0);

/** In the model's units, at times that fall between the keys. */
const worstGap = (model, clip, reduced) =>
  Math.max(...timesUpTo(clip.duration, 211).map((t) => gapBetween(poseAt(model, clip, t), poseAt(model, reduced, t))));

const chainOf = (count, definition) =>
  new Model(
    new Skeleton(Array.from({ length: count }, (_, i) => ({ name: `b${i}`, parent: i ? i - 1 : null, ...definition }))),
  );

describeEngines('reducing a fall', ({ engine }) => {
  test('keeps every joint within the error, and drops more keys as that grows', async () => {
    const model = await loadModel(await mannequinBytes());
    const [take] = bakeFalls(model, { engine, clip: 'walk', at: 0.4 });
    const counts = [0.1, 2, 30].map((millimetres) => {
      const reduced = reduceKeys(model, take, { millimetres });
      expect(worstGap(model, take, reduced)).toBeLessThanOrEqual(millimetres / 1000);
      expect([reduced.name, reduced.duration, reduced.shove]).toEqual([take.name, take.duration, take.shove]);
      return keyCount(reduced);
    });
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(counts[2]).toBeLessThan(keyCount(take) / 2);
  });
});

test('errors that all point one way add up to nearly the limit, and no more', () => {
  const model = chainOf(6, {});
  const arc = (t) => new Vec3(t * t, 0, 0);
  const tracks = model.getSkeleton().bones.map(({ name }) => [name, 'translation', arc]);
  const clip = clipOf(model, 'arc', 1, tracks, { rate: 600 });
  const gap = worstGap(model, clip, reduceKeys(model, clip, { millimetres: 12 }));
  expect(gap).toBeGreaterThan(0.008);
  expect(gap).toBeLessThanOrEqual(0.012);
});

test('the limit holds for any chain, in any unit, under scale and stretch', () => {
  const wave = fc.record({ size: fc.integer({ min: 0, max: 20 }), rate: fc.integer({ min: 1, max: 9 }) });
  const waves = fc.array(fc.tuple(wave, wave, wave), { minLength: 2, maxLength: 6 });
  const choices = [waves, fc.constantFrom(0.5, 1, 2), fc.constantFrom(1, 0.01), fc.constantFrom(1, 20, 300)];
  const property = fc.property(...choices, (bones, scale, metresPerUnit, millimetres) => {
    const length = 0.3 / metresPerUnit;
    const model = chainOf(bones.length, { translation: [0, length, 0], scale: [scale, scale, scale] });
    const at = ({ size, rate }, t) => (size / 10) * Math.sin(rate * t);
    const tracks = bones.flatMap(([turning, sliding, growing], i) => [
      [`b${i}`, 'rotation', (t) => turn([1, Math.sin(t), i % 2], at(turning, t))],
      [`b${i}`, 'translation', (t) => new Vec3(at(sliding, t), 1, 0).scale(length)],
      [`b${i}`, 'scale', (t) => new Vec3(scale, scale * (1 + at(growing, t) / 4), scale)],
    ]);
    const clip = clipOf(model, 'waves', 1, tracks, { rate: 60 });
    const reduced = reduceKeys(model, clip, { millimetres, metresPerUnit });
    expect(worstGap(model, clip, reduced) * metresPerUnit * 1000).toBeLessThanOrEqual(millimetres);
  });
  fc.assert(property, { seed: 11, numRuns: 30 });
});

test('a limb with no joint at its end is held by its skin', async () => {
  const model = await loadJson(geometryFile([{ name: 'leg', cubes: [{ origin: [0, -32, 0], size: [1, 32, 1] }] }]));
  const clip = clipOf(model, 'kick', 1, [['leg', 'rotation', (t) => turn([1, 0, 0], t * t)]], { rate: 120 });
  const reduced = reduceKeys(model, clip, { millimetres: 5 });
  expect(keyCount(reduced)).toBeLessThan(30);
  const verticesAt = (keys, t) => skinMesh(model.getMeshes()[0], poseAt(model, keys, t));
  for (const t of timesUpTo(1, 97)) expect(verticesAt(reduced, t)).toBeNear(verticesAt(clip, t), 0.005);
});

test('a still channel keeps one key, a straight one two, and steps all of theirs', () => {
  const model = chainOf(1, {});
  const keysLeft = (valueAt, keying) =>
    keyCount(reduceKeys(model, clipOf(model, 'c', 1, [['b0', 'translation', valueAt]], keying), { millimetres: 0.01 }));
  const straight = (t) => new Vec3(t, 0, 0);
  expect([
    keysLeft(() => new Vec3(1, 2, 3)),
    keysLeft(straight),
    keysLeft(straight, { interpolation: 'STEP' }),
  ]).toEqual([1, 2, 31]);
});

test('a bad error is refused', () => {
  const reduce = (options) => () => reduceKeys(chainOf(1, {}), { duration: 0, channels: [] }, options);
  expect(reduce({ millimetres: -1 })).toFailWith('INVALID_ARGUMENT', /millimetres/);
  expect(reduce({ millimeters: 1 })).toFailWith('INVALID_ARGUMENT', /millimetres.*not 'millimeters'/);
});
