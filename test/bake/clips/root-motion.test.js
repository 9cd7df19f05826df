const { Model, Skeleton, Vec3, withRootMotion } = require('tumblebone');
const { clipOf, poseAt, timesUpTo, turn } = require('../../support/figures/keys');

/** As Blender exports one: in centimetres with z up, and with a foot that hangs from the root. */
const model = new Model(
  new Skeleton([
    { name: 'armature', isJoint: false, rotation: turn([1, 0, 0], -Math.PI / 2), scale: [0.01, 0.01, 0.01] },
    { name: 'root', parent: 0, rotation: turn([0, 0, 1], 0.7) },
    { name: 'hips', parent: 1, translation: [5, 0, 90] },
    { name: 'head', parent: 2, translation: [0, 0, 70] },
    { name: 'foot', parent: 1, translation: [10, 0, 5] },
  ]),
);
const FALL = [
  ['hips', 'translation', (t) => new Vec3(5 + 80 * t, 60 * t * t, 90 - 70 * t)],
  ['hips', 'rotation', (t) => turn([1, 1, 0], t)],
  ['foot', 'translation', (t) => new Vec3(10 + 20 * t, 0, 5 + 10 * t)],
];
const WALKING_ROOT = ['root', 'translation', (t) => new Vec3(0, 100 * t, 0)];
const BODY = ['hips', 'head', 'foot'];

describe.each([
  ['a still root', clipOf(model, 'fall', 1, FALL)],
  ['a root that walks', clipOf(model, 'fall', 1, [...FALL, WALKING_ROOT])],
])('under %s', (_, clip) => {
  const place = (keys, bone, t) => poseAt(model, keys, t).worldPosition(bone);
  const travel = (t) => {
    const { x, z } = place(clip, 'hips', t).sub(place(clip, 'hips', 0));
    return new Vec3(x, 0, z);
  };

  test('in place, the whole body loses the travel of the hips, and keeps its height', () => {
    const result = withRootMotion(model, clip, 'in-place');
    expect(travel(1).length()).toBeGreaterThan(0.5);
    for (const t of timesUpTo(1, 7))
      for (const bone of BODY) expect(place(result, bone, t)).toBeNear(place(clip, bone, t).sub(travel(t)), 1e-6);
  });

  test('on the root, the body moves as before, and the root goes along the ground with it', () => {
    const result = withRootMotion(model, clip, 'root');
    for (const t of timesUpTo(1, 7)) {
      for (const bone of BODY) expect(place(result, bone, t)).toBeNear(place(clip, bone, t), 1e-6);
      expect(place(result, 'root', t)).toBeNear(travel(t), 1e-6);
    }
  });

  test('kept, the clip is the same', () => expect(withRootMotion(model, clip, 'keep')).toBe(clip));
});

test('a root must be above the hips', () => {
  const clip = clipOf(model, 'fall', 1, FALL);
  const move = (mode, options) => () => withRootMotion(model, clip, mode, options);
  expect(move('root', { root: 'foot' })).toFailWith('INVALID_ARGUMENT', /a bone above "hips"/);
  expect(move('root', { hips: 'armature' })).toFailWith('NO_SKELETON', /no root bone above "armature"/);
  expect(move('inplace')).toFailWith('INVALID_ARGUMENT', /keep, in-place, root/);
});
