const { ModelInstance, Namespace, pixels } = require('../../..');
const { inPixels, loadAnimated, loadJson, poseOf, projectFile } = require('../../support/files/blockbench');

const EXACT = 1e-9;
const LEG = [
  { name: 'leg', pivot: [0, 12, 0] },
  { name: 'foot', parent: 'leg', pivot: [0, 0, 0] },
];

const footAt = (model, seconds, namespace) => inPixels(poseOf(model, seconds, namespace).worldPosition('foot'));
const loadLeg = (leg, clip) => loadAnimated(LEG, { bones: { leg }, ...clip });
const heightsOf = (model, times) => times.map((seconds) => footAt(model, seconds).y);
const heights = async (position, times, clip) => heightsOf(await loadLeg({ position }, clip), times);
const up = (y) => [0, y, 0];

function loadProject(version, keyframes, { animator, ...fields } = {}) {
  const outliner = [{ uuid: 'u', name: 'leg', origin: [0, 12, 0], children: [{ name: 'foot' }] }];
  const animations = [{ name: 'clip', animators: { u: { name: 'renamed', keyframes, ...animator } } }];
  return loadJson(projectFile(version, { outliner, animations, ...fields }));
}

const keyframe = (channel, time, [x, y, z], fields) => ({ channel, time, data_points: [{ x, y, z }], ...fields });

const lerp = (a, b, t) => a + t * (b - a);

/** By Barry and Goldman's pyramid, with the end values repeated. */
function spline(values, at) {
  const [index, t] = [Math.floor(at), at % 1];
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => values[index + step] ?? values[index + Math.max(step - 1, 0)]);
  const [first, second, third] = [lerp(a, b, t + 1), lerp(b, c, t), lerp(c, d, t - 1)];
  return lerp(lerp(first, second, (t + 1) / 2), lerp(second, third, t / 2), t);
}

/** By de Casteljau's construction. */
function bezier(points, s) {
  return points.length === 1
    ? points[0]
    : bezier(
        points.slice(1).map((point, i) => lerp(points[i], point, s)),
        s,
      );
}

describe('signs', () => {
  test.each([
    ['rotation', [90, 0, 0], [-90, 0, 0], [0, 12, 12]],
    ['rotation', [90, 90, 0], [-90, -90, 0], [-12, 12, 0]],
    ['rotation', [0, 0, 90], [0, 0, 90], [12, 12, 0]],
    ['position', [1, 2, 3], [-1, 2, 3], [-1, 2, 3]],
    ['scale', [2, 0.5, 2], [2, 0.5, 2], [0, 6, 0]],
  ])('a %s of %j, exported or in version 4, is %j in version 5', async (channel, exported, shown, foot) => {
    expect(footAt(await loadLeg({ [channel]: exported }))).toBeNear(foot, EXACT);
    expect(footAt(await loadProject('4.10', [keyframe(channel, 0, exported)]))).toBeNear(foot, EXACT);
    expect(footAt(await loadProject('5.0', [keyframe(channel, 0, shown)]))).toBeNear(foot, EXACT);
  });

  test("rotations add to the bone's own angles, and positions ignore them", async () => {
    const bones = [{ ...LEG[0], rotation: [0, 0, 90] }, LEG[1]];
    const model = await loadAnimated(bones, { bones: { 'LEG ': { rotation: [90, 0, -90], position: up(1) } } });
    expect(footAt(model)).toBeNear([0, 13, 12], EXACT);
  });

  test('`this` is the default pose, with a root measured from a height of 24', async () => {
    const bones = [{ name: 'leg', pivot: [3, 12, 0], rotation: [30, 20, 10] }, LEG[1]];
    const leg = { rotation: '-this', position: ['-this', '-10 - this', 0] };
    expect(footAt(await loadAnimated(bones, { bones: { leg } }))).toBeNear([3, 2, 0], EXACT);
  });

  test("the IK helper `pixels` takes a geometry file's coordinates", async () => {
    const model = await loadAnimated([{ name: 'leg', pivot: [3, 12, -5] }], {});
    expect(poseOf(model).worldPosition('leg')).toBeNear(pixels(3, 12, -5), EXACT);
  });

  test('rotations relative to the entity may nest, with a plain one between', async () => {
    const chain = ['a', 'b', 'c', 'd'].map((name, i, names) => ({ name, parent: names[i - 1] }));
    const own = { b: { rotation: [10, 20, 30] }, d: { rotation: [-70, 5, 15] } };
    const relative_to = { rotation: 'entity' };
    const bones = {
      a: { rotation: [40, 50, 60] },
      b: { ...own.b, relative_to },
      c: { rotation: [0, 90, 0] },
      d: { ...own.d, relative_to },
    };
    const nested = poseOf(await loadAnimated(chain, { bones }));
    const apart = poseOf(await loadAnimated([{ name: 'b' }, { name: 'd' }], { bones: own }));
    for (const name of ['b', 'd'])
      expect(Math.abs(nested.worldRotation(name).dot(apart.worldRotation(name)))).toBeNear(1, EXACT);
  });

  test('a rotation relative to the entity ignores its parents', async () => {
    const foot = { relative_to: { rotation: 'entity' } };
    const pose = poseOf(await loadAnimated(LEG, { bones: { foot, leg: { rotation: [40, 50, 60] } } }));
    expect(pose.worldRotation('foot')).toBeNear([0, 0, 0, 1], EXACT);
  });
});

describe('keys', () => {
  test.each([
    [2],
    ['2'],
    [[2]],
    [[0, '2\n', 0]],
    [{ vector: up(2) }],
    [[{ y: 2 }]],
    [{ post: up(2) }],
    [{ '0.0': { post: { vector: up(2) } }, easing: 'linear' }],
  ])('%j is a constant', async (position) => {
    expect(await heights(position, [0, 5])).toEqual([2, 2]);
  });

  test('linear keys are sorted, and hold outside their span', async () => {
    expect(await heights({ 2: up(4), '1.0': up(2) }, [0, 1.25, 3])).toEqual([2, 2.5, 4]);
  });

  test('angles are interpolated, so a whole turn is one', async () => {
    expect(footAt(await loadLeg({ rotation: { 0: [0, 0, 0], 1: [360, 0, 0] } }), 0.5)).toBeNear(up(24), EXACT);
  });

  test('quaternion_interpolation takes the short way', async () => {
    const keys = [keyframe('rotation', 0, [0, 0, 0]), keyframe('rotation', 1, [270, 0, 0])];
    const model = await loadProject('5.0', keys, { animator: { quaternion_interpolation: true } });
    expect(footAt(model, 0.5)).toBeNear([0, 12 - 12 * Math.SQRT1_2, 12 * Math.SQRT1_2], EXACT);
  });

  test('a key is reached at pre and left at post', async () => {
    const position = { 0: up(0), 1: { pre: up(2), post: up(10) }, 2: up(12) };
    expect(await heights(position, [0.5, 1, 1.5])).toEqual([1, 10, 11]);
  });

  test('a step holds until the next key', async () => {
    const keys = [keyframe('position', 0, up(1), { interpolation: 'step' }), keyframe('position', 1, up(5))];
    expect(heightsOf(await loadProject('4.10', keys), [0.99, 1])).toEqual([1, 5]);
  });

  const smooth = (values) =>
    Object.fromEntries(values.map((y, time) => [time, { post: up(y), lerp_mode: 'catmullrom' }]));
  const TIMES = [0.25, 0.8, 1.5, 2.1, 2.9];

  test('Catmull-Rom keys follow the uniform spline, and carry on round a loop', async () => {
    const values = [0, 4, -3, 0];
    expect(await heights(smooth(values), TIMES)).toBeNear(
      TIMES.map((t) => spline(values, t)),
      EXACT,
    );
    const looped = TIMES.map((t) => spline([-3, ...values, 4], t + 1));
    expect(await heights(smooth(values), TIMES, { loop: true })).toBeNear(looped, EXACT);
  });

  test('a jump breaks a Catmull-Rom curve', async () => {
    const position = { ...smooth([50, 0, 4, 1]), 1: { pre: up(9), post: up(0), lerp_mode: 'catmullrom' } };
    expect(await heights(position, [1.5])).toBeNear([spline([0, 4, 1], 0.5)], EXACT);
  });

  test('Bézier keys follow their curve, with handles signed as their values', async () => {
    const handle = (side, time, x) => ({
      interpolation: 'bezier',
      [`bezier_${side}_time`]: [time, time, time],
      [`bezier_${side}_value`]: [x, 0, 0],
    });
    const keys = [
      keyframe('position', 0, [1, 0, 0], handle('right', 1.5, 5)),
      keyframe('position', 2, [3, 0, 0], handle('left', -0.2, -4)),
    ];
    const [old, recent] = [await loadProject('4.10', keys), await loadProject('5.0', keys)];
    const exported = await loadLeg({
      position: {
        0: { vector: [1, 0, 0], easing: 'bezier', right_time: [1.5, 0, 0], right: [5, 0, 0] },
        2: { vector: [3, 0, 0], lerp_mode: 'bezier', left_time: [-0.2, 0, 0], left: [-4, 0, 0] },
      },
    });
    for (const s of [0, 0.1, 0.4, 0.75, 1]) {
      const [time, y] = [bezier([0, 1.5, 1.8, 2], s), bezier([1, 6, -1, 3], s)];
      expect([old, exported, recent].map((model) => footAt(model, time).x)).toBeNear([-y, -y, y], EXACT);
    }
  });

  test.each([
    ['easeInQuad', undefined, 0.5, 0.25],
    ['easeOutCubic', undefined, 0.5, 0.875],
    ['easeInOutQuart', undefined, 0.25, 1 / 32],
    ['EASEINQUINT', undefined, 0.5, 1 / 32],
    ['easeOutSine', undefined, 1 / 3, 0.5],
    ['easeInExpo', undefined, 0.9, 0.5],
    ['easeInCirc', undefined, 0.6, 0.2],
    ['easeInBack', undefined, 0.5, (1 - 1.70158) / 8],
    ['easeInBack', ['0'], 0.5, 1 / 8],
    ['easeInElastic', [3], 2 / 3, 7 / 8],
    ['easeInBounce', undefined, 6 / 11, 0.5],
    ['easeOutBounce', [0.25], 2 / 11, 1 / 16],
    ['step', [4], 0.6, 0.5],
  ])('%s %j shapes the way to its key', async (easing, easingArgs, time, share) => {
    const position = { 0: up(0), 1: { vector: up(1), easing, easingArgs }, 2: up(2) };
    expect(await heights(position, [0, time, 1, 1.5])).toBeNear([0, share, 1, 1.5], EXACT);
  });

  test('an unknown easing and a missing bone are reported', async () => {
    const bones = { leg: { position: { 0: up(0), 1: { vector: up(1), easing: 'wild' } } }, tail: { scale: 2 } };
    const model = await loadAnimated(LEG, { bones });
    expect(footAt(model, 0.25).y).toBe(0.25);
    expect(model.getData().warnings).toEqual([
      'Clip "clip", bone "leg", position: the unknown easing "wild" is played as linear.',
      'Clip "clip", bone "tail": the model has no such bone.',
    ]);
  });
});

describe('clips', () => {
  test.each([
    [{}, 'once', 1.5],
    [{ loop: 'true', animation_length: '4' }, 'loop', 4],
    [{ loop: 'hold_on_last_frame' }, 'hold', 1.5],
  ])('%j plays as "%s" for %d s', async (fields, loop, duration) => {
    const clip = (await loadLeg({ scale: { 1.5: 1 } }, fields)).getAnimations().get('clip');
    expect([clip.data.loop, clip.duration()]).toEqual([loop, duration]);
  });

  test('a loop of formulas with no length runs on', async () => {
    const instance = new ModelInstance(await loadLeg({ position: up('q.anim_time * v.rate') }, { loop: true }));
    instance.getPosing().namespace().set('variable.rate', 2);
    instance.getPosing().play('clip', true);
    instance.animate(7);
    instance.sample();
    expect(inPixels(instance.getSkeleton().worldPosition('foot'))).toBeNear(up(14), EXACT);
  });

  test('blend_weight scales every channel', async () => {
    const model = await loadLeg({ position: up(4), rotation: [180, 0, 0], scale: 3 }, { blend_weight: '1 / 2' });
    expect(footAt(model)).toBeNear([0, 14, 24], EXACT);
  });

  test('anim_time_update takes over once its input is given', async () => {
    const clip = { loop: true, anim_time_update: 'query.modified_distance_moved' };
    const model = await loadLeg({ position: { 0: up(0), 2: up(2) } }, clip);
    expect(footAt(model, 0.5).y).toBe(0.5);
    expect(footAt(model, 0.5, new Namespace().set('query.modified_distance_moved', 5.5)).y).toBe(1.5);
  });

  test("a timeline's assignments hold from their time on", async () => {
    const timeline = { 2: ['v.y = 7;', '/say a=b'], 1: 'v.y = 3;', 0.5: 'footstep' };
    const model = await loadLeg({ position: up('v.y') }, { timeline });
    expect(heightsOf(model, [2.5, 0, 1.5])).toEqual([7, 0, 3]);
    expect(model.getData().warnings).toEqual([]);
  });

  test("a project's placeholders stand in for what the caller does not set", async () => {
    const variable_placeholders = "v.half = 2\r\nv.knob = slider('knob')\ndegrees=v.half * 2";
    const model = await loadProject('5.0', [keyframe('position', 0, up('degrees + v.knob'))], {
      variable_placeholders,
    });
    expect(footAt(model).y).toBe(4);
    expect(footAt(model, 0, new Namespace().set('degrees', 9)).y).toBe(9);
    expect(model.getData().warnings).toEqual([]);
  });

  test('blank and repeated names are made unique', async () => {
    const model = await loadJson(projectFile('5.0', { animations: [{ name: 'a' }, {}, { name: 'a' }] }));
    expect([...model.getAnimations().clips().keys()]).toEqual(['a', 'animation_1', 'a#2']);
  });
});
