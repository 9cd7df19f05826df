const fc = require('fast-check');
const { autoProfile, encodeTakeData, mostDifferent, Quat, Vec3 } = require('tumblebone');
const { describeEngines, GRAVITY } = require('../support/engines');
const { angleBetween, poseAt } = require('../support/figures/keys');
const { loadMannequin } = require('../support/mannequins');
const { endOf, takesOf } = require('../support/figures/takes');
const { range } = require('../support/numbers');

const DROP = 5;
const RATE = 100;

describeEngines('the data of a drop', ({ engine }) => {
  let model;
  let take;
  beforeAll(async () => {
    model = await loadMannequin({ edit: (_, nodes) => nodes.root.setTranslation([0, DROP, 0]) });
    const record = { joints: true, contacts: true, sensors: { parts: ['chest'], rate: RATE } };
    [take] = takesOf(model, { record, blow: { strength: 0 } }, 1, { engine });
  });
  const frameCount = () => Math.round(30 * take.duration) + 1;

  test('joint positions are where the keys put them', () => {
    const { bones, positions } = take.data.joints;
    expect(bones).toEqual(expect.arrayContaining(['hips', 'toe.L']));
    expect(positions).toHaveLength(3 * bones.length * frameCount());
    for (const frame of [0, 20, 40, frameCount() - 1]) {
      const pose = poseAt(model, take, frame / 30);
      for (const [i, bone] of bones.entries())
        expect(Vec3.fromArray(positions, 3 * (frame * bones.length + i))).toBeNear(pose.worldPosition(bone), 1e-4);
    }
  });

  test('the first impact has the time and the speed of a free fall', () => {
    const [{ time, speed, part }] = take.report.impacts;
    expect(part).toMatch(/shin/);
    // The air's damping takes a twentieth of the speed.
    expect(time).toBeNear(Math.sqrt((2 * DROP) / GRAVITY), 0.05);
    expect(speed / Math.sqrt(2 * DROP * GRAVITY)).toBeNear(0.95, 0.1);
  });

  test('nothing touches in the air, and at rest the ground bears the weight', () => {
    const { contacts } = take.data;
    expect(contacts[0].frame).toBeGreaterThanOrEqual(30);
    const last = contacts.filter(({ frame }) => frame === frameCount() - 1);
    const mass = autoProfile(model).bodies.reduce((sum, body) => sum + body.mass, 0);
    expect(last.reduce((sum, { force }) => sum + force[1], 0) / (mass * GRAVITY)).toBeNear(1, 0.05);
    for (const { point } of last) expect(point[1]).toBeNear(0, 0.01);
  });

  test('an accelerometer feels nothing in the air, a shock on landing, and gravity at rest', () => {
    const [{ samples }] = take.data.sensors;
    const forces = range(samples.length / 6).map((sample) => Vec3.fromArray(samples, 6 * sample));
    expect(forces).toHaveLength(Math.floor(take.duration * RATE + 1e-3) + 1);
    expect(forces[RATE / 2].length()).toBeLessThan(1.5);
    expect(Math.max(...forces.map((force) => force.length()))).toBeGreaterThan(5 * GRAVITY);
    const up = endOf(model, take).worldRotation('chest').unrotate(Vec3.Y);
    expect(forces.at(-1)).toBeNear(up.scale(GRAVITY), 0.01);
  });

  test("a gyroscope's samples add up to the turn that the keys show", () => {
    const [{ samples }] = take.data.sensors;
    const turned = range(samples.length / 6)
      .map((sample) => Vec3.fromArray(samples, 6 * sample + 3))
      .reduce(
        (rotation, spin) => rotation.multiply(Quat.fromAxisAngle(spin.normalize(Vec3.X), spin.length() / RATE)),
        poseAt(model, take, 0).worldRotation('chest'),
      );
    expect(angleBetween(turned, endOf(model, take).worldRotation('chest'))).toBeLessThan(0.3);
  });
});

describe('tables', () => {
  const takeWith = (bones) => ({
    name: 'ragdoll_007',
    data: { joints: { bones, positions: Float32Array.from(range(6 * bones.length), (i) => i / 10) } },
  });

  test('CSV and JSON Lines hold the same rows', () => {
    const take = takeWith(['hips']);
    const rows = ['ragdoll_007,0,0,hips,0,0.1,0.2\n', 'ragdoll_007,1,0.033333,hips,0.3,0.4,0.5\n'].join('');
    expect(encodeTakeData(take, 'joints', 'csv')).toBe(`take,frame,time,bone,x,y,z\n${rows}`);
    expect(encodeTakeData(take, 'joints', 'csv', { header: false })).toBe(rows);
    const lines = encodeTakeData(take, 'joints', 'jsonl').trimEnd().split('\n');
    expect(lines.map((line) => `${Object.values(JSON.parse(line))}\n`).join('')).toBe(rows);
  });

  test.each([
    ['=1+1', "'=1+1"],
    [' @SUM(A1)', "' @SUM(A1)"],
    ['a,"b"\n', '"a,""b""\n"'],
    ['a;-b', `"a;'-b"`],
    ['左足', '左足'],
  ])('the bone %j stays text', (bone, cell) => {
    expect(encodeTakeData(takeWith([bone]), 'joints', 'csv')).toContain(`,0,0,${cell},0,`);
    expect(JSON.parse(encodeTakeData(takeWith([bone]), 'joints', 'jsonl').split('\n')[0]).bone).toBe(bone);
  });

  test('a table that was not recorded, or does not exist, is refused', () => {
    expect(() => encodeTakeData(takeWith([]), 'sensors', 'csv')).toThrow(/no sensors/);
    expect(() => encodeTakeData(takeWith([]), 'toString', 'csv')).toThrow(/joints, contacts, sensors/);
    expect(() => encodeTakeData(takeWith([]), 'joints', 'csv', { headers: false })).toThrow(/did you mean "header"/);
    expect(() => encodeTakeData(takeWith([]), 'joints', 'xlsx')).toThrow(/csv or jsonl/);
  });
});

describe('the most different poses', () => {
  const signatureOf = (values) => Buffer.from(Int8Array.from(values).buffer).toString('base64');
  const distance = (a, b) => a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0);

  test('each is the farthest from all before it', () => {
    const point = fc.array(fc.integer({ min: -127, max: 127 }), { minLength: 4, maxLength: 4 });
    const isGreedy = (points, count) => {
      const chosen = mostDifferent(points.map(signatureOf), count);
      expect(new Set(chosen).size).toBe(Math.min(count, points.length));
      for (let n = 1; n < chosen.length; n++) {
        const gapOf = (each) => Math.min(...chosen.slice(0, n).map((other) => distance(each, points[other])));
        expect(gapOf(points[chosen[n]])).toBe(Math.max(...points.map(gapOf)));
      }
    };
    fc.assert(fc.property(fc.array(point, { maxLength: 30 }), fc.nat(12), isGreedy), { seed: 7, numRuns: 40 });
  });

  test('four of many takes lie face up, face down and on a side', async () => {
    const takes = takesOf(await loadMannequin(), { record: { poses: true } }, 24, { engine: 'embedded' });
    const chosen = mostDifferent(
      takes.map(({ report }) => report.signature),
      4,
    );
    expect(chosen.map((index) => takes[index].report.landing)).toEqual(
      expect.arrayContaining(['face-up', 'face-down']),
    );
    expect(new Set(chosen.map((index) => takes[index].report.landing)).size).toBeGreaterThan(2);
  });

  test('signatures of different figures are refused', () => {
    expect(() => mostDifferent([[1, 2], [1]].map(signatureOf), 1)).toThrow(/signatures\[1\]/);
  });
});
