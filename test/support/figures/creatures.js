/** Generated creatures. Each faces +z with its left on +x, and is written as chains of bones with a tube on each. */
const { Model, Quat, Skeleton, Vec3 } = require('tumblebone');
const { buildSurface } = require('../../../dist/examples/mannequin/surface');
const { Random } = require('../../../dist/src/base/random');

/**
 * Bones `name0`, `name1`, … stand at all points but the last. A point is "x y z radius", and then a thickness if the
 * tube is flat.
 */
const chain = (name, parent, points) => ({
  name,
  parent,
  points: points.split(',').map((point) => point.trim().split(' ').map(Number)),
});

/** The left one is given, and both are made: `name.L0`, `name.R0`, … */
function pair(name, parent, points) {
  const left = chain(`${name}.L`, parent.replace('*', 'L'), points);
  const mirrored = left.points.map(([x, ...rest]) => [-x, ...rest]);
  return [left, { name: `${name}.R`, parent: parent.replace('*', 'R'), points: mirrored }];
}

const BEAST = [
  chain('spine', null, '0 .8 -.45 .16, 0 .8 -.15 .15, 0 .8 .15 .17, 0 .8 .35 .17, 0 .82 .5 .13'),
  ...pair('hind_leg', 'spine0', '.12 .75 -.4 .07, .12 .48 -.28 .05, .12 .25 -.48 .035, .12 0 -.42 .035'),
  ...pair('front_leg', 'spine3', '.12 .72 .38 .06, .12 .42 .3 .045, .12 .12 .38 .035, .12 0 .42 .035'),
];
const HEAD = [
  chain('neck', 'spine3', '0 .85 .5 .09, 0 .97 .62 .08, 0 1.08 .72 .08'),
  chain('head', 'neck1', '0 1.08 .72 .12, 0 1.05 1 .07'),
  ...pair('ear', 'head0', '.07 1.17 .75 .03, .1 1.3 .75 .01'),
];
const TAIL = chain('tail', 'spine0', '0 .85 -.5 .05, 0 .8 -.72 .04, 0 .72 -.94 .03, 0 .66 -1.15 .015');
const ARMS = '.2 1.4 0 .05, .48 1.4 0 .045, .74 1.4 0 .04, .9 1.4 0 .03';
const LEGS = '.1 .92 0 .08, .1 .5 .02 .06, .1 .08 0 .045, .1 .02 .2 .04';
const BUST = [
  chain('spine', null, '0 1 0 .14, 0 1.2 0 .16, 0 1.48 0 .13'),
  chain('head', 'spine1', '0 1.52 0 .09, 0 1.76 0 .09'),
  ...pair('arm', 'spine1', '.2 1.42 0 .05, .25 1.14 -.03 .045, .27 .9 .03 .04, .27 .76 .05 .03'),
];

const CREATURES = {
  dog: [...BEAST, ...HEAD, TAIL],
  'tailless dog': [...BEAST, ...HEAD],
  dragon: [
    ...BEAST,
    ...HEAD,
    chain('tail', 'spine0', '0 .8 -.5 .12, 0 .75 -.9 .1, 0 .65 -1.3 .08, 0 .55 -1.7 .05, 0 .5 -2.1 .02'),
    ...pair('wing', 'spine2', '.12 .95 .2 .2 .02, .6 1.1 .2 .3 .015, 1.2 1.15 .15 .3 .01, 1.8 1.1 0 .1 .01'),
  ],
  lizard: [
    chain('spine', null, '0 .12 -.2 .08, 0 .12 0 .09, 0 .12 .2 .08, 0 .12 .32 .06'),
    chain('head', 'spine2', '0 .12 .32 .07, 0 .11 .55 .04'),
    chain('tail', 'spine0', '0 .12 -.22 .06, 0 .1 -.5 .045, 0 .08 -.75 .03, 0 .06 -1 .01'),
    ...pair('hind_leg', 'spine0', '.07 .11 -.18 .03, .22 .13 -.15 .025, .28 0 -.18 .02'),
    ...pair('front_leg', 'spine2', '.07 .11 .22 .03, .2 .13 .19 .025, .25 0 .24 .02'),
  ],
  tyrannosaur: [
    chain('spine', null, '0 1.2 0 .3, 0 1.25 .4 .3, 0 1.35 .8 .24, 0 1.45 1.05 .16'),
    chain('neck', 'spine2', '0 1.45 1.05 .15, 0 1.65 1.25 .14'),
    chain('head', 'neck0', '0 1.65 1.25 .2, 0 1.6 1.8 .12'),
    chain('tail', 'spine0', '0 1.2 -.1 .24, 0 1.2 -.6 .18, 0 1.15 -1.1 .12, 0 1.1 -1.6 .07, 0 1.1 -2 .02'),
    ...pair('leg', 'spine0', '.25 1.15 0 .16, .27 .7 .25 .1, .27 .3 -.1 .06, .27 0 .15 .07'),
    ...pair('arm', 'spine2', '.22 1.2 .85 .05, .28 1 .85 .04, .28 .95 1.08 .03'),
  ],
  centaur: [
    ...BEAST,
    TAIL,
    chain('torso', 'spine3', '0 .9 .45 .13, 0 1.1 .47 .13, 0 1.3 .47 .15, 0 1.5 .47 .08'),
    chain('head', 'torso2', '0 1.52 .47 .09, 0 1.76 .47 .09'),
    ...pair('arm', 'torso2', '.17 1.42 .47 .05, .44 1.42 .47 .04, .68 1.42 .47 .035, .82 1.42 .47 .03'),
  ],
  beetle: [
    chain('spine', null, '0 .3 -.1 .15, 0 .3 .1 .15, 0 .3 .3 .12'),
    chain('head', 'spine1', '0 .3 .3 .1, 0 .28 .5 .08'),
    chain('abdomen', 'spine0', '0 .3 -.1 .18, 0 .28 -.7 .1'),
    ...[-0.3, 0.05, 0.4].flatMap((z, i) =>
      pair(
        `leg${'abc'[i]}`,
        i ? 'spine1' : 'spine0',
        `.12 .25 ${0.1 + 0.3 * z} .025, .4 .42 ${z} .02, .6 0 ${1.4 * z} .015`,
      ),
    ),
  ],
  fish: [
    chain('spine', null, '0 .3 .3 .07 .16, 0 .3 .1 .07 .17, 0 .3 -.1 .06 .14, 0 .3 -.3 .04 .08, 0 .3 -.45 .02 .04'),
    chain('head', 'spine0', '0 .3 .3 .07 .15, 0 .29 .55 .03 .05'),
    chain('tail', 'spine3', '0 .3 -.45 .01 .04, 0 .3 -.65 .005 .16'),
    ...pair('fin', 'spine0', '.07 .24 .25 .04 .005, .24 .18 .17 .06 .005'),
  ],
  worm: [chain('spine', null, Array.from({ length: 17 }, (_, i) => `0 .04 ${1 - i / 8} ${0.04 - i / 600}`).join())],
  bust: BUST,
  'pair of arms': [{ name: 'root', parent: null, points: [[0, 0, 0]] }, ...pair('arm', 'root0', ARMS)],
  'pair of legs': [chain('hips', null, '0 .9 0 .16, 0 1.08 0 .15'), ...pair('leg', 'hips0', LEGS)],
  'one-armed person': [...BUST.filter(({ name }) => name !== 'arm.L'), ...pair('leg', 'spine0', LEGS)],
  'four-armed person': [
    ...BUST,
    ...pair('low_arm', 'spine1', '.2 1.25 0 .05, .48 1.2 0 .045, .74 1.15 0 .04, .9 1.1 0 .03'),
    ...pair('leg', 'spine0', LEGS),
  ],
  'doll with one-piece limbs': [
    chain('spine', null, '0 .75 0 .22, 0 1.5 0 .22'),
    chain('head', 'spine0', '0 1.5 0 .24, 0 2 0 .24'),
    ...pair('arm', 'spine0', '.35 1.45 0 .12, .35 .72 0 .12'),
    ...pair('leg', 'spine0', '.12 .75 0 .12, .12 0 0 .12'),
  ],
};

function tubeOf({ name, points }, place, scale) {
  const centers = points.map(([x, y, z]) => new Vec3(x, y, z));
  const boneAt = (i) => `${name}${Math.min(Math.max(i, 0), points.length - 2)}`;
  const along = centers.at(-1).sub(centers[0]).normalize();
  const wide = Vec3.Y.cross(along).normalize(Vec3.X);
  const ringAt = (i, share) => {
    const [from, to] = [points[i], points[i + 1] ?? points[i]];
    const mix = (k) => scale * ((1 - share) * (from[k] ?? from[3]) + share * (to[k] ?? to[3]));
    const center = centers[i].lerp(centers[i + 1] ?? centers[i], share);
    return {
      center: place(center),
      radii: [mix(3), mix(4)],
      bones: [...new Set([boneAt(i), boneAt(share ? i : i - 1)])],
    };
  };
  const rings = points.flatMap((_, i) => (i + 1 < points.length ? [ringAt(i, 0), ringAt(i, 0.5)] : [ringAt(i, 0)]));
  return { axes: [wide, along.cross(wide)].map((axis) => place(axis).normalize()), rings };
}

/** A mesh for each bone, of the triangles that it moves most, in its own frame. */
function rigidParts({ positions, indices, joints }, bones) {
  return bones.flatMap(({ position, rotation, index }, joint) => {
    const corners = indices.filter((_, i) => joints[4 * indices[i - (i % 3)]] === joint);
    const local = corners.flatMap((vertex) =>
      rotation.unrotate(Vec3.fromArray(positions, 3 * vertex).sub(position)).toArray(),
    );
    const triangles = Uint32Array.from(corners.keys());
    return corners.length === 0
      ? []
      : [{ bone: index, positions: Float32Array.from(local), triangles, skinning: null }];
  });
}

function skinnedMesh({ positions, indices, joints, weights }, bones) {
  const inverseBinds = bones.flatMap(({ position, rotation }) => [
    ...[Vec3.X, Vec3.Y, Vec3.Z].flatMap((axis) => [...rotation.unrotate(axis).toArray(), 0]),
    ...rotation.unrotate(position.scale(-1)).toArray(),
    1,
  ]);
  const skin = { bones: Int32Array.from(bones, ({ index }) => index), inverseBinds: Float64Array.from(inverseBinds) };
  const skinning = { skin, influences: 4, joints: Uint16Array.from(joints), weights: Float32Array.from(weights) };
  return { bone: 0, positions: Float32Array.from(positions), triangles: Uint32Array.from(indices), skinning };
}

/**
 * Every bone gets random axes. `turn` and `scale` move the whole; `mesh` is 'skinned', 'rigid' or 'none'; `decoys` adds
 * a weightless target on the ground for each chain. `trueName` tells which bone a renamed one is.
 */
function makeCreature(
  chains,
  { turn = new Quat(), scale = 1, rename = (name) => name, mesh = 'skinned', decoys = false } = {},
) {
  const random = new Random(1);
  const place = (point) => turn.rotate(point).scale(scale);
  const boneAt = (name, parent, [x, y, z]) => {
    const axis = new Vec3(random.between(-1, 1), random.between(-1, 1), 1).normalize();
    return {
      name,
      parent,
      position: place(new Vec3(x, y, z)),
      rotation: Quat.fromAxisAngle(axis, random.between(0, 6)),
    };
  };
  const bones = chains.flatMap(({ name, parent, points }) =>
    points
      .slice(0, Math.max(1, points.length - 1))
      .map((point, i) => boneAt(`${name}${i}`, i ? `${name}${i - 1}` : parent, point)),
  );
  if (decoys)
    bones.push(...chains.map(({ name, points }) => boneAt(`target.${name}`, bones[0].name, points.at(-1).with(1, 0))));

  const skeleton = new Skeleton(
    bones.map(({ name, parent, position, rotation }, i) => {
      const above = bones.find((bone) => bone.name === parent) ?? { position: Vec3.ZERO, rotation: new Quat() };
      return {
        name: rename(name, i),
        parent: parent === null ? null : bones.indexOf(above),
        translation: above.rotation.unrotate(position.sub(above.position)),
        rotation: above.rotation.invert().multiply(rotation),
        isJoint: mesh !== 'rigid',
      };
    }),
  );
  for (const { sourceIndex, index } of skeleton.bones) bones[sourceIndex].index = index;
  const tubes = chains.filter(({ points }) => points.length > 1).map((each) => tubeOf(each, place, scale));
  const surface = buildSurface(tubes, bones);
  const meshes = {
    skinned: () => [skinnedMesh(surface, bones)],
    rigid: () => rigidParts(surface, bones),
    none: () => [],
  }[mesh]();
  return { model: new Model(skeleton, meshes), trueName: (name) => bones[skeleton.bone(name).sourceIndex].name };
}

module.exports = { CREATURES, chain, pair, makeCreature };
