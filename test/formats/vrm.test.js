const { ModelInstance, Vec3 } = require('tumblebone');
const { Figure } = require('../support/files/vrm-file');

const chainsOf = async (figure) => (await figure.load()).getSkeleton().getDynamics().springChains;
const bonesOf = ({ joints }) => joints.map(({ bone }) => bone);

function faceWith(model, weights) {
  const instance = new ModelInstance(model);
  for (const [name, weight] of Object.entries(weights)) instance.getSkeleton().setMorphWeight(name, weight);
  return instance.skinMesh(model.getMeshes()[0]).subarray(0, 3);
}

function modernAvatar() {
  const figure = new Figure('VRMC_vrm');
  const node = figure.addFace();
  const binds = (index, weight = 1) => ({ morphTargetBinds: [{ node, index, weight }] });
  figure.vrm.expressions = {
    preset: {
      happy: { ...binds(0, 0.5), overrideBlink: 'blend' },
      sad: { overrideBlink: 'block', isBinary: true },
      blink: binds(1),
      blinkLeft: { ...binds(2), isBinary: true },
    },
    custom: { smirk: binds(0, 0.25) },
  };
  const hair = ['root', 'skipped', 'middle', 'end'].map((name, i, names) =>
    figure.add(name, names[i - 1] ?? 'head', { translation: [0, -0.1, 0], scale: i === 0 ? [2, 2, 2] : undefined }),
  );
  const { head, hips } = figure.nodeOf;
  const extended = (shape) => ({
    node: head,
    shape: { sphere: { radius: 9 } },
    extensions: { VRMC_springBone_extended_collider: { shape } },
  });
  const settings = { stiffness: 2, gravityPower: 3, gravityDir: [1, 0, 0], dragForce: 0.1, hitRadius: 0.02 };
  figure.json.extensions.VRMC_springBone = {
    colliders: [
      { node: hair[0], shape: { sphere: { offset: [0, 0, 0.1], radius: 0.3 } } },
      { node: 999, shape: { sphere: { radius: 1 } } },
      { node: hips, shape: { capsule: { tail: [0, 1, 0], radius: 0.2 } } },
      extended({ plane: { normal: [0, 2, 0] } }),
      extended({ sphere: { radius: 0.5, inside: true } }),
    ],
    colliderGroups: [{ colliders: [0, 1] }, { colliders: [2, 3, 4, 0] }],
    springs: [
      {
        name: 'tress',
        center: hips,
        colliderGroups: [0, 1, 7],
        joints: [{ node: hair[0], ...settings }, { node: hair[2] }, { node: hips }, { node: hair[3] }],
      },
      { joints: [{ node: head }] },
    ],
  };
  return figure;
}

function oldAvatar() {
  const figure = new Figure('VRM');
  figure.addFace();
  figure.vrm.blendShapeMaster = {
    blendShapeGroups: [
      { name: 'Joy', presetName: 'joy', binds: [{ mesh: 0, index: 1, weight: 50 }] },
      { name: 'Wink', presetName: 'unknown', isBinary: true, binds: [{ mesh: 0, index: 2, weight: 100 }] },
    ],
  };
  const root = figure.add('root', 'head', { translation: [0, 0, 0.1] });
  const first = figure.add('first', 'root', { translation: [0, -0.2, 0], rotation: [0, 0, 1, 0], scale: [2, 2, 2] });
  figure.add('second', 'root', { translation: [0.3, 0, 0] });
  const settings = {
    stiffiness: 4,
    gravityPower: 2,
    gravityDir: { x: 0, y: 0, z: 1 },
    dragForce: 0.3,
    hitRadius: 0.02,
  };
  figure.vrm.secondaryAnimation = {
    colliderGroups: [{ node: figure.nodeOf.head, colliders: [{ offset: { x: 0.1, y: 0.2, z: 0.3 }, radius: 0.15 }] }],
    boneGroups: [{ bones: [root, first, -1], center: -1, colliderGroups: [0], ...settings }, { bones: [] }],
  };
  return figure;
}

test.each([
  ['VRM', 'VRM 0.x', -1],
  ['VRMC_vrm', 'VRM 1.0', 1],
  ['VRMC_vrm_animation', 'VRMA', 1],
])("%s gives a humanoid map in VRM 1.0's words", async (kind, format, facing) => {
  const figure = new Figure(kind);
  const model = await figure.load();
  expect(model.getData()).toMatchObject({ format, facing });
  const names = [...model.getSkeleton().humanoidBones()].map(([role, { name }]) => [role, name]);
  expect(names.sort()).toEqual(figure.roles.map((role) => [role, role]).sort());
});

describe('spring bones', () => {
  test('VRM 1.0: settings by joint, every collider, radii in metres, and strays left out', async () => {
    const [chain, ...others] = await chainsOf(modernAvatar());
    expect(others).toEqual([]);
    expect(chain).toMatchObject({ name: 'tress', center: 'hips', tip: null });
    expect(bonesOf(chain)).toEqual(['root', 'middle', 'end']);
    expect(chain.joints[0]).toMatchObject({ stiffness: 2, gravity: new Vec3(3, 0, 0), drag: 0.1, hitRadius: 0.01 });
    expect(chain.joints[1]).toMatchObject({ stiffness: 1, drag: 0.5, hitRadius: 0 });
    expect(chain.colliders).toMatchObject([
      { shape: 'sphere', bone: 'root', start: new Vec3(0, 0, 0.1), radius: 0.15, inside: false },
      { shape: 'capsule', bone: 'hips', end: new Vec3(0, 1, 0), radius: 0.2 },
      { shape: 'plane', end: new Vec3(0, 1, 0) },
      { shape: 'sphere', radius: 0.5, inside: true },
    ]);
  });

  test('VRM 0.x: a root brings its whole tree, leaves reach 7 cm on, and z is reversed', async () => {
    const chains = await chainsOf(oldAvatar());
    expect(chains.map(bonesOf)).toEqual([['root', 'first'], ['second']]);
    expect(chains[0].tip).toBeNear([0, 0.035, 0], 1e-9);
    expect(chains[1].tip).toBeNear([0.07, 0, 0], 1e-9);
    expect(chains[1]).toMatchObject({
      center: null,
      joints: [{ stiffness: 4, gravity: new Vec3(0, 0, -2), drag: 0.3, hitRadius: 0.02 }],
      colliders: [{ bone: 'head', start: new Vec3(0.1, 0.2, -0.3), radius: 0.15 }],
    });
  });
});

describe('expressions', () => {
  test.each([
    ['add up, each held within 0 and 1', { happy: 3, smirk: 1 }, [0.75, 0, 0]],
    ['add to the weight of the target itself', { smirk: 1, '/nodes/22/weights/0': 2 }, [2.25, 0, 0]],
    ['a binary one is off up to a half', { blinkLeft: 0.5 }, [0, 0, 0]],
    ['and whole beyond', { blinkLeft: 0.6 }, [0, 0, 1]],
    ['blending fades a blink, and stops a binary one', { happy: 0.25, blink: 1, blinkLeft: 1 }, [0.125, 0.75, 0]],
    ['blocking stops it', { sad: 0.6, blink: 1 }, [0, 0, 0]],
    ['but not while the blocker is itself off', { sad: 0.4, blink: 1 }, [0, 1, 0]],
  ])('%s', async (_, weights, expected) => {
    expect(faceWith(await modernAvatar().load(), weights)).toBeNear(expected, 1e-6);
  });

  test("VRM 0.x presets take VRM 1.0's names, and weights are in hundredths", async () => {
    expect(faceWith(await oldAvatar().load(), { happy: 1, Wink: 0.8 })).toBeNear([0, 0.5, 1], 1e-6);
  });
});
