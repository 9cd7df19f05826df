const { bakeFalls, loadModel, sampleClip, Vec3, withLeadIn } = require('tumblebone');
const { describeEngines } = require('../../support/engines');
const { clipOf, gapBetween, poseAt, timesUpTo, turn } = require('../../support/figures/keys');
const { mannequinBytes } = require('../../support/mannequins');

let model;
beforeAll(async () => {
  model = await loadModel(await mannequinBytes());
});

/** The farthest that a joint moves in one frame of a stretch. */
const fastestStep = (clip, from, frames) =>
  Math.max(
    ...timesUpTo((frames - 1) / 30, frames - 1).map((t) =>
      gapBetween(poseAt(model, clip, from + t), poseAt(model, clip, from + t + 1 / 30)),
    ),
  );

describeEngines('a lead-in', ({ engine }) => {
  test('shows the walk, and then the take as it was', () => {
    const [take] = bakeFalls(model, { engine, clip: 'walk', at: 0.8 });
    const joined = withLeadIn(model, take, { clip: 'walk', at: 0.8, seconds: 0.5 });
    expect([joined.name, joined.releaseTime]).toEqual([take.name, 0.5]);
    expect(joined.duration).toBeNear(take.duration + 0.5, 1e-6);
    for (const t of timesUpTo(take.duration, 23))
      expect(gapBetween(poseAt(model, joined, 0.5 + t), poseAt(model, take, t))).toBeLessThan(1e-5);
    const lift = gapBetween(poseAt(model, take, 0), poseAt(model, 'walk', 0.8));
    expect(gapBetween(poseAt(model, joined, 0), poseAt(model, 'walk', 0.3))).toBeLessThan(lift + 1e-5);
  });
});

test('a take that starts elsewhere, turned and with a joint moved, is met without a jump', () => {
  const take = clipOf(model, 'placed', 1, [
    ['hips', 'translation', (t) => new Vec3(5, 3 - t, 0)],
    ['hips', 'rotation', () => turn([0, 1, 0], 2)],
    ['shin.L', 'rotation', () => turn([1, 0, 0], 1)],
  ]);
  const joined = withLeadIn(model, take, { clip: 'walk', at: 1 });
  expect(
    poseAt(model, joined, 0)
      .worldPosition('hips')
      .distanceTo(new Vec3(5, 3, 0)),
  ).toBeLessThan(0.1);
  expect(gapBetween(poseAt(model, joined, 1), poseAt(model, take, 0))).toBeLessThan(1e-5);
  expect(fastestStep(joined, 0, 30)).toBeLessThan(2 * fastestStep('walk', 0, 30));
});

test("it stops at the clip's start, unless it may loop", () => {
  const take = sampleClip(model, 'walk');
  expect(withLeadIn(model, take, { clip: 'walk', at: 0.25, seconds: 9 }).releaseTime).toBe(0.25);
  expect(withLeadIn(model, take, { clip: 'walk' })).toEqual({ ...take, releaseTime: 0 });
  const looped = withLeadIn(model, take, { clip: 'walk', seconds: take.duration + 0.5, loop: true });
  expect(gapBetween(poseAt(model, looped, 0.8), poseAt(model, 'walk', 0.3))).toBeLessThan(1e-4);
});

test('an unknown clip, and a time outside it, are refused', () => {
  const join = (options) => () => withLeadIn(model, { duration: 0, channels: [] }, options);
  expect(join({ clip: 'wlak' })).toFailWith('UNKNOWN_CLIP', /did you mean "walk"/);
  expect(join({ clip: 'walk', at: 99 })).toFailWith('INVALID_ARGUMENT', /^at /);
});
