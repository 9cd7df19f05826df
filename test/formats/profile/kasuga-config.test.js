const { ModelInstance, loadModel, parseProfile, Quat, Vec3 } = require('tumblebone');
const { describeEngines } = require('../../support/engines');
const { describeWithShared, sharedFile } = require('../../support/environment');
const { bodyOn, degreesOf, stickFigure } = require('../../support/figures/profiles');

const ROWS = [
  ['root', null, [0, 0, 0]],
  ['loose', 'root', [0.1, 0.1, 0]],
  ['hips', 'root', [0, 1, 0]],
  ['chest', 'hips', [0, 1.2, 0]],
  ['thigh', 'hips', [0.4, 1, 0]],
  ['between', 'chest', [0, 1.4, 0]],
  ['head', 'between', [0, 1.7, 0]],
  ['shin', 'thigh', [0.4, 0.5, 0]],
];
const model = stickFigure(ROWS);
const BODIES = [
  { rigid_body: 2, role: 'pelvis' },
  { rigid_body: 3, parent: 2, role: 'chest' },
  { rigid_body: 6, parent: 3, role: 'head' },
  { rigid_body: 4, role: 'upper_leg' },
  { rigid_body: 7, role: 'lower_leg' },
];
const cone = (swing, least, most) => ({ max_swing_degrees: swing, min_twist_degrees: least, max_twist_degrees: most });
const withBody = (index, keys, rest = {}) =>
  parseProfile({ ...rest, bodies: BODIES.with(index, { ...BODIES[index], ...keys }) }, model);

test('what is left out has the defaults of Kasuga', () => {
  const profile = parseProfile({ bodies: BODIES }, model);
  expect(profile).toMatchObject({
    metresPerUnit: 1,
    selfCollision: false,
    includeSecondaryBodies: false,
    warnings: [],
  });
  expect(profile.settings).toEqual({
    updateMode: 'render_frame',
    world: {
      hertz: 120,
      substeps: 4,
      solverIterations: 12,
      constraintHertz: 60,
      constraintDampingRatio: 2,
      maxLinearSpeed: 100,
      maxFixedStepsPerUpdate: 12,
      gravity: [0, -9.80665, 0],
      sleeping: true,
      sleepLinearSpeed: 0.04,
      sleepAngularSpeed: 0.25,
      collisions: true,
      continuous: true,
    },
    environment: {
      enabled: true,
      refreshIntervalTicks: 1,
      padding: 0.25,
      friction: 0.8,
      restitution: 0,
      maxScannedBlocks: 4096,
    },
    initialState: {},
    dragging: { enabled: true, mouseButton: 0, maxDistance: 16, biasRate: 7 },
  });
  expect(bodyOn(profile, 'chest')).toMatchObject({
    friction: 0.65,
    restitution: 0,
    rollingResistance: 0.2,
    linearDamping: 0,
    angularDamping: 0,
    joint: { type: 'ball', friction: 5 * 0.58, spring: { hertz: 2, dampingRatio: 0.7 } },
  });
});

test('a capsule runs to the child that continues its role, and a leaf carries on from its parent', () => {
  const profile = parseProfile({ bodies: BODIES }, model);
  const capsules = { hips: [0, 0.2, 0, 0.064], chest: [0, 0.5, 0, 0.09], head: [0, 0.275, 0, 0.088] };
  for (const [bone, expected] of Object.entries(capsules)) {
    const [{ centerA, centerB, radius }] = bodyOn(profile, bone).shapes;
    expect([...centerA.toArray(), ...centerB.toArray(), radius]).toBeNear([0, 0, 0, ...expected], 1e-12);
  }
  const [lone] = parseProfile({ bodies: [BODIES[0]] }, model).bodies[0].shapes;
  expect([...lone.centerB.toArray(), lone.radius]).toBeNear([0, 0.08, 0, 0.026], 1e-12);
});

test('the nearest listed ancestor is the parent, and `parent` counts only where there is none', () => {
  const bodies = [{ rigid_body: 1, parent: 7, role: 'foot' }, ...BODIES.with(2, { ...BODIES[2], parent: 99 })];
  const links = parseProfile({ bodies }, model).bodies.map(({ bone, joint }) => `${joint?.parent}>${bone}`);
  expect(links).toEqual(['undefined>hips', 'hips>thigh', 'thigh>shin', 'shin>loose', 'hips>chest', 'chest>head']);
});

test('limits come from the entry, then from `limits`, then from the role', () => {
  const limits = { HEAD: cone(25, -30, 20) };
  const heads = [
    withBody(2, cone(10, -5, 6), { limits }),
    withBody(2, {}, { limits }),
    withBody(2, { limit_stiffness: 0 }),
  ];
  const found = heads.map((profile) => bodyOn(profile, 'head'));
  expect(found.flatMap(degreesOf)).toBeNear([10, -5, 6, 25, -30, 20, 40, -55, 55], 1e-9);
  expect(found.map(({ joint }) => joint.friction)).toBeNear([2.9, 3.5, 2.9], 1e-12);

  const slack = bodyOn(withBody(2, { ...cone(180, -180, 180), limit_stiffness: 0 }), 'head');
  expect(degreesOf(slack)).toBeNear([180, -178.2, 178.2], 1e-9);
  expect([slack.joint.friction, slack.joint.spring]).toEqual([0, undefined]);
});

test('an Euler box becomes a cone, twisting about the axis nearest to the limb', () => {
  const box = { rotation_min_degrees: [-20, -15, -35], rotation_max_degrees: [20, 5, 10] };
  expect(degreesOf(bodyOn(withBody(1, box), 'chest'))).toBeNear([35, -15, 5], 1e-9);
  // The thigh points down, so a turn about +y is a negative twist.
  expect(degreesOf(bodyOn(withBody(3, box), 'thigh'))).toBeNear([35, -5, 15], 1e-9);
});

test('a knee is a hinge that takes the foot backwards, unless it is given a cone', () => {
  const { joint } = bodyOn(withBody(4, {}), 'shin');
  expect(joint.type).toBe('hinge');
  const axis = joint.frame.rotate(Vec3.Z);
  expect(Quat.fromAxisAngle(axis, Math.PI / 2).rotate(new Vec3(0, -1, 0))).toBeNear([0, 0, -1], 1e-9);
  expect(bodyOn(withBody(4, cone(110, -15, 15)), 'shin').joint.type).toBe('ball');
  expect(bodyOn(withBody(4, {}, { limits: { lower_leg: cone(90, 0, 0) } }), 'shin').joint.type).toBe('ball');
});

test('inert keys pass in silence, and a misspelt one is named with what it may mean', () => {
  const inert = [
    'position_slop',
    'position_stiffness',
    'max_position_correction',
    'max_bias_speed',
    'max_target_speed',
  ];
  inert.push('max_velocity_impulse', 'relative_linear_damping', 'relative_angular_damping');
  const rest = {
    simulation: { max_angular_speed: 1, solver_iterations: 100, sub_steps: 9 },
    sleeping: { delay_seconds: 3 },
    dragging: Object.fromEntries(inert.map((key) => [key, 1])),
  };
  const { warnings, settings } = withBody(0, { role: 'Pelvis' }, rest);
  expect(warnings).toEqual([expect.stringMatching(/simulation has the unknown key "sub_steps".*"substeps"\?/)]);
  expect(settings.world.maxAngularSpeed).toBeUndefined();
});

describe('with rigid bodies of its own', () => {
  const authored = stickFigure(ROWS, (skeleton) => {
    const body = (bone, keys) => ({ name: 'part', bone: skeleton.bone(bone), friction: 0.5, restitution: 0, ...keys });
    const bodies = [
      body('head', { group: 3, ignoredGroups: 0, friction: 0.1, restitution: 0.4 }),
      body('nothing'),
      body('hips', { group: 0, ignoredGroups: 0 }),
      body('shin', { group: 1, ignoredGroups: 1 << 3 }),
      body('head'),
    ];
    return { bodies, joints: [], tunedUnit: 1 };
  });
  const parse = (...indices) =>
    parseProfile({ bodies: indices.map((i) => ({ rigid_body: i, role: 'spine' })) }, authored);

  test('an index is of those, which lend their surfaces and masks', () => {
    expect(parse(2, 0, 3).bodies).toMatchObject([
      { bone: 'hips', friction: 0.5, ignores: [] },
      { bone: 'head', friction: 0.1, restitution: 0.4, ignores: [] },
      { bone: 'shin', ignores: ['head'] },
    ]);
  });

  test('one with no bone, two on one bone and one too many are refused', () => {
    expect(() => parse(2, 1)).toFailWith('INVALID_PROFILE', /bodies\[1\].rigid_body is 1.*has no bone/);
    expect(() => parse(2, 0, 4)).toFailWith('INVALID_PROFILE', /bodies\[2\].rigid_body repeats.*bodies\[1\]/);
    expect(() => parse(5)).toFailWith('INVALID_PROFILE', /5 rigid bodies; the nearest valid value is 4/);
  });
});

describeEngines('a config in a world', ({ engine }) => {
  test('its gravity, offset and velocity move the ragdoll', () => {
    const rest = {
      simulation: { gravity: [0, 0, -2], hertz: 60, update_mode: 'MANUAL' },
      initial_state: { offset: [0, 3, 0], root_linear_velocity: [1, 0, 0] },
    };
    const ragdoll = new ModelInstance(model).enablePhysics(parseProfile({ ...rest, bodies: [BODIES[0]] }, model), {
      engine,
    });
    expect(ragdoll.updateMode()).toBe('manual');
    for (let i = 0; i < 60; i++) ragdoll.world().step(1 / 60);
    expect(ragdoll.body('hips').position()).toBeNear([1, 4, -1], 0.01);
    ragdoll.close();
  });
});

describeWithShared('a PMX model', () => {
  test('takes indices of its rigid bodies, mixed with names', async () => {
    const gene = await loadModel(sharedFile('mmd', 'gene', 'Gene.pmx'));
    const bodies = [
      { bone: '下半身', role: 'pelvis' },
      { rigid_body: 0, parent: '下半身', role: 'spine' },
      { rigid_body: 10, role: 'upper_arm' },
      { rigid_body: 11, role: 'lower_arm' },
    ];
    const profile = parseProfile({ bodies }, gene);
    expect(profile.bodies.map(({ bone }) => bone)).toEqual(['下半身', '上半身', '左腕', '左ひじ']);
    expect(profile.bodies[3]).toMatchObject({ side: 'left', joint: { type: 'hinge', parent: '左腕' } });
  });
});
