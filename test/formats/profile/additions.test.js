const { bakeFalls, ModelInstance, parseProfile, Quat, Vec3 } = require('tumblebone');
const { describeEngines } = require('../../support/engines');
const { loadMannequin, wrap } = require('../../support/mannequins');
const { bodyOn, degreesOf, namesAndRoles, totalMass } = require('../../support/figures/profiles');
const { DEGREE } = require('../../support/numbers');

let model;
beforeAll(async () => {
  model = await loadMannequin();
});

function parse(changes = {}, rest = {}, options = {}) {
  const bodies = namesAndRoles().map((body) => ({ ...body, ...changes[body.bone] }));
  return parseProfile({ ...rest, bodies }, model, options);
}

test('masses are anatomical, and a total is shared among those that state none', () => {
  const usual = parse();
  expect(totalMass(usual)).toBeNear(22.86 * usual.height ** 2, 0.1);
  expect(bodyOn(usual, 'thigh.L').mass / totalMass(usual)).toBeNear(0.1, 0.005);

  const heavy = parse({ head: { mass: '9000 g' } }, { mass: '200 lb' });
  expect([totalMass(heavy), bodyOn(heavy, 'head').mass]).toBeNear([90.718474, 9], 1e-9);

  const all = Object.fromEntries(namesAndRoles().map(({ bone }) => [bone, { mass: 1 }]));
  expect(bodyOn(parse(all, { mass: '34 kg' }), 'head').mass).toBeNear(2, 1e-12);
});

test('any quantity may have a unit', () => {
  const profile = parse(
    {
      head: { shapes: [{ type: 'sphere', center: [0, '4 in', 0], radius: '12 cm' }], joint: { friction: '1 lbf ft' } },
      'shin.L': { min_bend_degrees: '5°', max_bend_degrees: '2 rad' },
      'thigh.L': { radius: '80 mm' },
    },
    { limits: { lower_arm: { min_bend_degrees: 0, max_bend_degrees: '45 deg' } } },
  );
  const { shapes, joint } = bodyOn(profile, 'head');
  expect([shapes[0].center.y, shapes[0].radius, joint.friction]).toBeNear([0.1016, 0.12, 1.355818], 1e-6);
  expect(joint.spring).toBeUndefined();
  expect(degreesOf(bodyOn(profile, 'shin.L'))).toBeNear([0, 5, 2 / DEGREE], 1e-9);
  expect(degreesOf(bodyOn(profile, 'forearm.R'))).toBeNear([0, 0, 45], 1e-9);
  expect(bodyOn(profile, 'thigh.L').shapes[0].radius).toBeNear(0.08, 1e-12);
});

test("a joint's axis is in the model's axes, and a frame stated alone starts at ease", () => {
  const profile = parse({
    head: { joint: { type: 'hinge', axis: [0, 0, 2] } },
    'shin.L': { joint: 'ball' },
    'hand.L': { joint: { frame: [0, 1, 0, 1] } },
  });
  const pose = new ModelInstance(model).getSkeleton();
  const axesOf = (bone) => {
    const { parent, parentFrame, frame } = bodyOn(profile, bone).joint;
    return [pose.worldRotation(parent).multiply(parentFrame), pose.worldRotation(bone).multiply(frame)];
  };
  for (const frame of axesOf('head')) expect(frame.rotate(Vec3.Z)).toBeNear([0, 0, 1], 1e-9);
  expect(axesOf('hand.L')[0]).toBeNear(axesOf('hand.L')[1], 1e-9);
  expect(degreesOf(bodyOn(profile, 'shin.L'))).toBeNear([110, -15, 15], 1e-9);
});

test('knees and elbows bend the natural way, whichever way the figure faces', async () => {
  const turned = await loadMannequin({ edit: (...parts) => wrap(...parts).setRotation([0, 1, 0, 0]) });
  const profile = parseProfile({ bodies: namesAndRoles() }, turned);
  const pose = new ModelInstance(turned).getSkeleton();
  for (const [bone, z] of Object.entries({ 'shin.L': 1, 'shin.R': 1, 'forearm.L': -1, 'forearm.R': -1 })) {
    const frame = pose.worldRotation(bone).multiply(bodyOn(profile, bone).joint.frame);
    const bent = Quat.fromAxisAngle(frame.rotate(Vec3.Z), Math.PI / 2).rotate(frame.rotate(Vec3.X));
    expect(bent).toBeNear([0, 0, z], 0.01);
  }
});

test('a model in centimetres is noticed, and a stated unit or height settles it', async () => {
  const huge = await loadMannequin({ edit: (...parts) => wrap(...parts).setScale([100, 100, 100]) });
  const read = (rest) => parseProfile({ ...rest, bodies: namesAndRoles() }, huge);
  expect(read({})).toMatchObject({ metresPerUnit: 0.01, warnings: [expect.stringMatching(/metres_per_unit/)] });
  expect(read({ metres_per_unit: '1 cm' })).toMatchObject({ metresPerUnit: 0.01, warnings: [] });
  expect(read({ height: 2 * parse().height }).metresPerUnit).toBeNear(0.02, 1e-5);
});

test('the height option resizes stated and derived lengths, and leaves stated masses', () => {
  const changes = { head: { mass: 5, shapes: [{ type: 'box', half_extents: [0.1, 0.1, 0.1] }] } };
  const usual = parse(changes);
  const tall = parse(changes, {}, { height: 2 * usual.height });
  expect(tall.metresPerUnit).toBe(2);
  expect(bodyOn(tall, 'head')).toMatchObject({ mass: 5, shapes: [{ halfExtents: { x: 0.2 } }] });
  expect(bodyOn(tall, 'thigh.L').shapes[0].radius).toBeNear(0.13, 1e-12);
});

test('skin with no body above it follows the nearest, and bodies that start inside each other pass through', async () => {
  const loose = await loadMannequin({ parents: { 'foot.L': 'root' } });
  const bodies = namesAndRoles().filter(({ role }) => role !== 'foot');
  const profile = parseProfile({ bodies }, loose);
  expect(bodyOn(profile, 'shin.L').followers).toEqual(['foot.L']);
  expect(bodyOn(parse({ 'thigh.L': { radius: 0.13 } }), 'thigh.R').ignores).toContain('thigh.L');
  expect(bodyOn(parse(), 'thigh.R').ignores).not.toContain('thigh.L');
});

describeEngines('a profile of names and roles', ({ engine }) => {
  test('falls from where it stands, and lies down at the first attempt', () => {
    const profile = parse();
    const sole = bodyOn(profile, 'foot.L').shapes[0];
    expect(sole.type).toBe('box');
    const takes = bakeFalls(model, { profile, engine, count: 4 });
    expect(takes).toMatchObject(Array(4).fill({ rested: true, lying: true, attempts: 1 }));
  });

  test('an arm released at 105° in its cone of 110° does not snap', () => {
    const instance = new ModelInstance(model);
    const pose = instance.getSkeleton();
    const raised = Quat.fromAxisAngle(Vec3.Z, 105 * DEGREE).multiply(pose.worldRotation('upper_arm.L'));
    pose.setLocal('upper_arm.L', { rotation: pose.worldRotation('clavicle.L').invert().multiply(raised) });
    const still = { max_swing_degrees: 110, min_twist_degrees: -90, max_twist_degrees: 90, limit_stiffness: 0 };
    const bodies = [
      { bone: 'chest', role: 'chest' },
      { bone: 'upper_arm.L', role: 'upper_arm', ...still },
      { bone: 'forearm.L', role: 'hand', ...still },
    ];
    const ragdoll = instance.enablePhysics(parseProfile({ simulation: { gravity: [0, 0, 0] }, bodies }, model), {
      engine,
    });
    const before = ragdoll.body('forearm.L').position();
    for (let i = 0; i < 30; i++) ragdoll.world().step(1 / 60);
    expect(before.y).toBeGreaterThan(1.65);
    expect(ragdoll.body('forearm.L').position()).toBeNear(before, 0.002);
    ragdoll.close();
  });
});
