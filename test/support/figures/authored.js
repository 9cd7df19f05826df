/** Models with bodies and joints of their own, in metres, tuned as an MMD model at the usual scale is. */
const { Frame, Model, ModelInstance, Quat, Skeleton, Vec3 } = require('tumblebone');

const UNIT = 1 / 12;
const MMD_GRAVITY = 98 * UNIT;
const FRAME = 1 / 30;
const ZERO = [0, 0, 0];
const FREE = { lower: [1, 1, 1], upper: [-1, -1, -1] };

const within = (x, y, z) => ({ lower: [-x, -y, -z], upper: [x, y, z] });
const vector = (parts) => Vec3.fromArray(parts);
const axes = ({ lower = ZERO, upper = ZERO, stiffness = ZERO } = {}) => ({
  lower: vector(lower),
  upper: vector(upper),
  stiffness: vector(stiffness),
});

/** Places are in model space. Bones and bodies are named, and a body is on the bone of its own name by default. */
function authoredModel({ bones, bodies, joints = [] }) {
  const indexIn = (list, name) => list.findIndex((each) => each.name === name);
  const skeleton = new Skeleton(
    bones.map(({ name, at, parent }) => ({
      name,
      parent: parent === undefined ? null : indexIn(bones, parent),
      translation: vector(at).sub(vector(bones[indexIn(bones, parent)]?.at ?? ZERO)),
    })),
  );
  const physics = {
    tunedUnit: UNIT,
    bodies: bodies.map(({ name, bone = name, at, rotation = new Quat(), damping = 0.9, ...others }) => ({
      name,
      bone: bone === null ? null : skeleton.bone(bone),
      frame: new Frame(vector(at), rotation),
      ...{ mode: 'dynamic', shape: { type: 'sphere', radius: 0.02 }, mass: 1, restitution: 0, friction: 0 },
      ...{ linearDamping: damping, angularDamping: damping, group: 0, ignoredGroups: 0xffff },
      ...others,
    })),
    joints: joints.map(({ a, b, at, rotation = new Quat(), linear, angular }) => ({
      name: `${a} to ${b}`,
      bodyA: indexIn(bodies, a),
      bodyB: indexIn(bodies, b),
      frame: new Frame(vector(at), rotation),
      linear: axes(linear),
      angular: axes(angular),
    })),
  };
  return new Model(skeleton, [], null, { physics });
}

function merge(...parts) {
  const all = (key) => parts.flatMap((part) => part[key] ?? []);
  return { bones: all('bones'), bodies: all('bodies'), joints: all('joints') };
}

/** Thin capsules, end to end, from a bone that has a body. They are named `${name}0` and so on. */
function strand(name, { from, at, step = [0, -0.08, 0], masses, angular, ...body }) {
  const point = (i) => vector(at).addScaled(vector(step), i).toArray();
  const above = (i) => (i === 0 ? from : `${name}${i - 1}`);
  const shape = { type: 'capsule', radius: 0.01, height: vector(step).length() - 0.02 };
  const rotation = Quat.between(Vec3.Y, vector(step).normalize());
  return merge(
    ...masses.map((mass, i) => ({
      bones: [{ name: `${name}${i}`, at: point(i), parent: above(i) }],
      bodies: [{ name: `${name}${i}`, at: point(i + 0.5), rotation, shape, mass, ...body }],
      joints: [{ a: above(i), b: `${name}${i}`, at: point(i), angular }],
    })),
  );
}

const [COLUMNS, ROWS, PANEL] = [12, 4, 0.11];

/** Panels named `skirt${column}_${row}`, tied downwards and loosely all round. Column 0 is in front, towards +z. */
function skirt(from, height) {
  const panels = Array.from({ length: COLUMNS * ROWS }, (_, i) => {
    const [column, row] = [i % COLUMNS, Math.floor(i / COLUMNS)];
    const name = (c, r) => (r < 0 ? from : `skirt${c % COLUMNS}_${r}`);
    const heading = (c) => Quat.fromAxisAngle(Vec3.Y, (2 * Math.PI * c) / COLUMNS);
    const radius = (r) => 0.17 + PANEL * r * Math.sin(0.3);
    const point = (c, r) =>
      heading(c)
        .rotate(new Vec3(0, height - PANEL * r * Math.cos(0.3), radius(r)))
        .toArray();
    const rotation = heading(column).multiply(Quat.fromAxisAngle(Vec3.X, -0.3));
    const shape = { type: 'box', halfExtents: new Vec3((Math.PI * radius(row + 0.5)) / COLUMNS, PANEL / 2, 0.012) };
    const [own, above, at] = [name(column, row), name(column, row - 1), point(column, row)];
    const around = { a: own, b: name(column + 1, row), at: point(column + 0.5, row + 0.5), rotation };
    return {
      bones: [{ name: own, at, parent: above }],
      bodies: [
        { name: own, at: point(column, row + 0.5), rotation, shape, mass: 2 ** -row, group: 1, ignoredGroups: 0b10 },
      ],
      joints: [
        { a: above, b: own, at, rotation, angular: within(1.6, 0.1, 0.5) },
        { ...around, linear: within(0.02 * (row + 1), 0.03, 0.03), angular: within(1, 1, 1) },
      ],
    };
  });
  return merge(...panels);
}

/** How many times the hem of a dancer's skirt goes round the axis of its left leg: 1, or 0 if the leg is through. */
function windingOfHem(ragdoll) {
  const leg = ragdoll.body('leftLeg');
  const headings = Array.from({ length: COLUMNS }, (_, column) => {
    const { x, z } = leg.toLocalPoint(ragdoll.body(`skirt${column}_${ROWS - 1}`).position());
    return Math.atan2(x, z);
  });
  const turns = headings.map((heading, i) => (headings[(i + 1) % COLUMNS] - heading) / (2 * Math.PI));
  return Math.abs(Math.round(turns.reduce((sum, turn) => sum + turn - Math.round(turn), 0)));
}

const LEG = { radius: 0.07, length: 0.85 };

/** A figure facing +z, with a skirt round its two legs and a ponytail. */
function dancer() {
  const guide = { mode: 'kinematic', ignoredGroups: 0 };
  const leg = (name, x) => ({
    bones: [{ name, at: [x, 0.92, 0], parent: 'hips' }],
    bodies: [
      {
        ...{ name, at: [x, 0.92 - LEG.length / 2, 0], ...guide },
        shape: { type: 'capsule', radius: LEG.radius, height: LEG.length },
      },
    ],
  });
  const trunk = {
    bones: [
      { name: 'root', at: ZERO },
      { name: 'hips', at: [0, 1, 0], parent: 'root' },
      { name: 'head', at: [0, 1.45, 0], parent: 'hips' },
    ],
    bodies: [
      { name: 'hips', at: [0, 1.2, 0], shape: { type: 'capsule', radius: 0.12, height: 0.3 }, ...guide },
      { name: 'head', at: [0, 1.55, 0], shape: { type: 'sphere', radius: 0.1 }, ...guide },
    ],
  };
  const hair = { from: 'head', at: [0, 1.6, -0.14], masses: [4, 2, 1, 0.5, 0.25], angular: within(0.8, 0.05, 0.8) };
  const ponytail = strand('hair', { ...hair, group: 2, ignoredGroups: 0b110 });
  return authoredModel(merge(trunk, leg('leftLeg', 0.08), leg('rightLeg', -0.08), ponytail, skirt('hips', 1.02)));
}

/** `write(pose, seconds)` is its animation. `play` runs frames, and calls `watch` with the time after each. */
function stage(model, write = () => {}) {
  const instance = new ModelInstance(model);
  let time = 0;
  instance.setPoseDriver({
    tick(seconds) {
      time += seconds;
    },
    sample: (_, pose) => write(pose, time),
  });
  const play = (seconds, watch = () => {}, frame = FRAME) => {
    for (let i = 0; i < Math.round(seconds / frame); i++) {
      instance.animate(frame);
      instance.evaluatePhysicsFrame(1, frame);
      watch(time);
    }
  };
  return { instance, pose: instance.getSkeleton(), play };
}

const fastestOf = (ragdoll, measure = 'linearVelocity') =>
  Math.max(...ragdoll.bodies().map((body) => body[measure]().length()));

module.exports = {
  ...{ FRAME, FREE, MMD_GRAVITY, UNIT },
  ...{ authoredModel, dancer, fastestOf, merge, stage, strand, windingOfHem, within },
};
