const { autoProfile, checkRecipe, loadModel, NativeBox3D, TakeMaker, Vec3 } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { describeWithShared, sharedFile } = require('../support/environment');
const { poseAt } = require('../support/figures/keys');
const { loadMannequin } = require('../support/mannequins');
const { endOf, skinOf, takesOf, textOf } = require('../support/figures/takes');
const { range } = require('../support/numbers');

let model;
let profile;
beforeAll(async () => {
  model = await loadMannequin();
  profile = autoProfile(model);
});

describeEngines('takes', ({ engine }) => {
  const makerOf = (recipe, options) => new TakeMaker(model, recipe, { engine, profile, ...options });
  const make = (recipe, count = 1, options = {}) => takesOf(model, recipe, count, { engine, profile, ...options });

  test('a take is the same alone, in another order, and in a ragdoll that has served', () => {
    const recipe = {
      seed: 5,
      starts: [{}, { clip: 'walk', at: 0.4 }, { clip: 'walk', at: [0, 0.9] }],
      sceneries: ['ground', 'wall', 'ledge'],
      blow: { delay: [0, 0.1] },
      record: { contacts: true },
      gate: { jointGap: '8 mm' },
    };
    const numbers = range(engine === 'embedded' ? 12 : 3);
    const maker = makerOf(recipe);
    const together = [...maker.make(numbers)].map(textOf);
    expect(new Set(together).size).toBe(numbers.length);
    expect([...maker.make(numbers.toReversed())].map(textOf).reverse()).toEqual(together);
    for (const number of numbers.slice(-3)) expect(textOf(...makerOf(recipe).make([number]))).toBe(together[number]);
  });

  test('another key gives another take, and what is recorded changes nothing', () => {
    const [[plain], [keyed]] = [make({}), make({}, 1, { key: 'knight' })];
    expect(keyed.report.blow).not.toEqual(plain.report.blow);
    for (const record of [{ poses: true }, { joints: true, contacts: true }])
      expect(make({ record })[0].report).toEqual(plain.report);
    expect(JSON.parse(JSON.stringify(plain.report))).toEqual(plain.report);
  });

  test('each parameter is drawn from its range, and the figure goes that way', () => {
    const blow = {
      parts: ['head', 'chest'],
      direction: [80, 100],
      elevation: 10,
      strength: [90, 120],
      delay: [0, 0.1],
    };
    const takes = make({ blow }, 6);
    for (const take of takes) {
      const { direction, strength, time, impulse } = take.report.blow;
      expect(direction).toBeNear(90, 10);
      expect(strength).toBeNear(105, 15);
      expect(time).toBeNear(0.05, 0.0501);
      expect([Math.hypot(...impulse), impulse[1]]).toBeNear([strength, strength * Math.sin(Math.PI / 18)], 1e-9);
      // The mannequin's left is +x.
      expect(endOf(model, take).worldPosition('head').x).toBeGreaterThan(0.5);
    }
    expect(new Set(takes.map(({ report }) => report.blow.part))).toEqual(new Set(blow.parts));
    expect(new Set(takes.map(({ report }) => report.blow.strength)).size).toBe(6);
  });

  test('a blow lands when it is due, and not before', () => {
    const [take] = make({ blow: { direction: 0, strength: 300, delay: 0.2 } });
    const chestAt = (seconds) => poseAt(model, take, seconds).worldPosition('chest').z;
    expect(chestAt(0.2) - chestAt(0)).toBeNear(0, 0.03);
    expect(chestAt(0.3) - chestAt(0.2)).toBeGreaterThan(0.3);
  });

  test('a start is one of the clips, at a time in its range, and a style is played', () => {
    const recipe = { starts: [{ clip: 'walk', at: [0.2, 0.6] }] };
    const [[take], [limp]] = [make({ ...recipe, styles: ['stiff'] }), make(recipe)];
    const { start, style, secondsToRest } = take.report;
    expect([start.clip, style]).toEqual(['walk', 'stiff']);
    expect(start.at).toBeNear(0.4, 0.2);
    const stride = (pose) => pose.worldPosition('foot.L').sub(pose.worldPosition('foot.R'));
    expect(stride(poseAt(model, take, 0))).toBeNear(stride(poseAt(model, 'walk', start.at)), 1e-3);
    const hipsOf = (each) => poseAt(model, each, 0.3).worldPosition('hips').y;
    expect(hipsOf(take)).toBeGreaterThan(hipsOf(limp));
    expect(secondsToRest).toBeGreaterThan(1);
  });

  test('the landing and the time to rest are those that the keys show', () => {
    const landings = make({}, 10).map((take) => {
      const { landing, secondsToRest } = take.report;
      const end = endOf(model, take);
      const up = end.worldRotation('chest').unrotate(Vec3.Y);
      const ups = { 'face-up': up.z, 'face-down': -up.z, 'left-side': -up.x, 'right-side': up.x };
      expect(ups[landing]).toBeGreaterThan(0.55);
      const resting = poseAt(model, take, secondsToRest);
      for (const { bone } of profile.bodies)
        expect(resting.worldPosition(bone)).toBeNear(end.worldPosition(bone), 0.02);
      expect(take.duration - secondsToRest).toBeNear(16 / 30, 1e-6);
      return landing;
    });
    expect(landings).toEqual(expect.arrayContaining(['face-up', 'face-down']));
  });

  test('a sound take passes the gate at once, and its figures are small but measured', () => {
    const { quality, attempts, rejection } = make({})[0].report;
    expect([attempts, rejection]).toEqual([1, null]);
    const bounds = { penetration: 0.04, jointGap: 0.03, limitViolation: 20 };
    for (const [figure, bound] of Object.entries(bounds)) {
      expect(quality[figure]).toBeGreaterThan(bound / 1000);
      expect(quality[figure]).toBeLessThan(bound);
    }
  });

  test('a take that tears passes with finer steps', () => {
    const { quality } = make({})[0].report;
    const { report } = make({ gate: { jointGap: 0.9 * quality.jointGap } })[0];
    expect(report).toMatchObject({ rejection: null, attempts: 2, hertz: 240 });
    expect(report.quality.jointGap).toBeLessThan(0.9 * quality.jointGap);
  });

  test.each([
    ['sinks', { penetration: 0, seconds: 0.3 }, /sinks into the scenery by [\d.]+ mm, and the gate allows 0 mm/],
    ['tears', { jointGap: 0, seconds: 0.3 }, /comes apart by [\d.]+ mm/],
    ['breaks-limit', { limitViolation: 0, seconds: 0.3 }, /passes its limit by [\d.]+°/],
    ['never-rests', { seconds: 0.3 }, /still moving after 0.3 s/],
  ])('a take that %s is rejected after three tries', (reason, gate, message) => {
    expect(make({ gate })[0].report).toMatchObject({
      rejection: { reason, message: expect.stringMatching(message) },
      attempts: 3,
      hertz: 480,
    });
  });

  test('takes that are not waited for leave no world open', () => {
    const maker = makerOf({ starts: [{ clip: 'walk', at: [0, 0.9] }] });
    const [first] = maker.make(range(1000));
    expect(first.name).toBe('ragdoll_000');
    // By now the engine has the scratch memory that it keeps.
    const after = NativeBox3D.allocatedBytes();
    const [again] = maker.make(range(1000));
    expect(textOf(again)).toBe(textOf(first));
    expect(NativeBox3D.allocatedBytes()).toBeLessThanOrEqual(after);
  });
});

describeWithShared('MMD models', () => {
  test('skin that hangs on copies of the legs falls with them, the same each time', async () => {
    const figure = await loadModel(sharedFile('mmd/three-mmd-loader/yw_test_model.pmx'));
    const maker = new TakeMaker(figure, { record: { poses: true } });
    const [take, again] = [0, 0].flatMap((number) => [...maker.make([number])]);
    expect(textOf(again)).toBe(textOf(take));
    const lowest = skinOf(figure, endOf(figure, take)).reduce((least, { y }) => Math.min(least, y), Infinity);
    expect(lowest / maker.profile.height).toBeNear(0, 0.04);
  });

  test('hair is keyed, and does not keep a fall from resting', async () => {
    const figure = await loadModel(sharedFile('mmd/gene/Gene.pmx'));
    const maker = new TakeMaker(figure);
    const [{ report, channels, duration }] = maker.make([0]);
    expect(report).toMatchObject({ rejection: null, lying: true });
    expect(duration).toBeLessThan(report.secondsToRest + 1.5);
    expect(channels.filter(({ times }) => times.length > 1).length).toBeGreaterThan(3 * maker.profile.bodies.length);
  });
});

describe('recipes', () => {
  test('short forms and units are read, and what has been read reads the same again', () => {
    const recipe = checkRecipe({
      starts: 'walk',
      sceneries: ['stairs', { type: 'ledge', height: ['6 ft', '250 cm'] }],
      blow: { parts: 'head', direction: '0.5 rad' },
      record: { sensors: {} },
    });
    expect(recipe).toMatchObject({
      starts: [{ clip: 'walk' }],
      sceneries: [{ type: 'stairs' }, { height: [expect.closeTo(1.8288), expect.closeTo(2.5)] }],
      blow: { parts: ['head'], direction: expect.closeTo(28.648) },
      record: { sensors: { parts: ['pelvis'], rate: 100 } },
    });
    expect(checkRecipe(JSON.parse(JSON.stringify(recipe)))).toEqual(recipe);
  });

  test('a misspelt option is refused', () => {
    expect(() => new TakeMaker(model, {}, { profil: null })).toThrow(/did you mean "profile"/);
  });

  test('a misspelt key is a warning that suggests the right one', () => {
    const onWarning = jest.fn();
    checkRecipe({ blow: { strenght: 5 } }, onWarning);
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/strenght.*"strength"/)]]);
  });

  test.each([
    [{ blow: { strength: [9, 1] } }, /blow\.strength.*lower end first/],
    [{ blow: { parts: ['head', 'l_shn'] } }, /l_shin/],
    [{ starts: [{}, 'wlak'] }, /no clip "wlak".*"walk"/],
    [{ starts: [{ clip: 'walk', at: [0, 99] }] }, /within the clip/],
    [{ starts: [{ at: 1 }] }, /needs a clip/],
    [{ styles: [] }, /styles/],
    [{ sceneries: ['stars'] }, /stairs/],
    [{ sceneries: [{ type: 'stairs', steps: 1e9 }] }, /steps/],
    [{ sceneries: [{ type: 'mesh', file: 'hill.glb' }] }, /hill\.glb/],
    [{ record: { sensors: { parts: ['wrist'] } } }, /wrist/],
    [{ seed: Number.NaN }, /seed/],
  ])('%j is refused before any take is made', (recipe, message) => {
    expect(() => new TakeMaker(model, recipe, { profile })).toThrow(message);
  });
});
