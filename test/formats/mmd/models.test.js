const { ModelInstance, Quat, Vec3, loadModel } = require('tumblebone');
const { EVERYTHING } = require('../../support/files/mmd-models');
const { pmdSections } = require('../../support/files/pmd-file');
const { pmxFile } = require('../../support/files/pmx-file');

const EXACT = 1e-6;
const load = (description) => loadModel(pmxFile(description));
const skeletonOf = (model) => new ModelInstance(model).getSkeleton();

describe('PMX', () => {
  test('every encoding and index size gives the same document', async () => {
    const expected = (await load(EVERYTHING)).getData().document;
    expect(expected).toMatchObject({ format: 'PMX 2.1', name: '人形', comment: 'A comment' });
    expect(expected.softBodies).toMatchObject([
      { name: 'cape', mass: 2, anchors: [{ body: 0, vertex: 4 }], pinnedVertices: [1, 2] },
    ]);
    for (const encoding of ['utf8', 'utf16le']) {
      for (const indexSize of [1, 2, 4])
        expect((await load({ ...EVERYTHING, encoding, indexSize })).getData().document).toEqual(expected);
    }
  });

  test('a model is in metres and right-handed, with a mesh for each material', async () => {
    const model = await load(EVERYTHING);
    expect(model.getData()).toMatchObject({ format: 'PMX 2.1', facing: 1, metresPerUnit: 1 });
    expect(skeletonOf(model).worldPosition('knee')).toBeNear([1 / 12, 5.5 / 12, 0.2 / 12], EXACT);
    const [first, second] = model.getMeshes();
    expect(second.positions).toBeNear([1, 0, 0, 1, 1, -0.5, 0.5, 0.5, -0.5], EXACT);
    const [a, b, c] = [...first.triangles].map((vertex) => Vec3.fromArray(first.positions, 3 * vertex));
    expect(b.sub(a).cross(c.sub(a))).toBeNear([0, 0, 1], EXACT);
    expect(first.attributes.get('NORMAL').values.slice(0, 3)).toBeNear([0, 0, 1], EXACT);
    expect(first.material).toMatchObject({ name: '肌', doubleSided: false, alphaMode: 'OPAQUE' });
    expect(second.material).toMatchObject({ name: 'material_1', doubleSided: true, alphaMode: 'BLEND' });
  });

  test('bones may come before their parents, and names may repeat or be empty', async () => {
    const bones = [
      { name: 'a', parent: 2, at: [12, 0, 0] },
      { name: '', parent: 1 },
      { name: 'a', parent: 1, at: [0, 24, 0] },
    ];
    const model = await load({ bones });
    expect(model.getSkeleton().bones.map(({ name }) => name)).toEqual(['node_1', 'a#2', 'a']);
    expect(skeletonOf(model).worldPosition('a')).toBeNear([1, 0, 0], EXACT);
  });

  test('a prop with no bones gets one', async () => {
    const model = await load({
      bones: [],
      vertices: [
        [0, 0, 0],
        [0, 12, 0],
        [12, 0, 0],
      ].map((at) => ({ at })),
      faces: [0, 1, 2],
    });
    expect(new ModelInstance(model).skinMesh(model.getMeshes()[0])).toBeNear([0, 0, 0, 0, 1, 0, 1, 0, 0], EXACT);
  });
});

describe('morphs', () => {
  async function morphed(name, weight) {
    const instance = new ModelInstance(await load(EVERYTHING));
    instance.getSkeleton().setMorphWeight(name, weight);
    const meshes = instance.getModel().getMeshes();
    return { instance, skin: (mesh, attribute) => instance.skinMesh(meshes[mesh], attribute) };
  }

  test('a vertex that two materials share moves in both', async () => {
    const { skin } = await morphed('あ', 0.5);
    expect(skin(0, 'POSITION').slice(6)).toBeNear([1, 0, -0.5], EXACT);
    expect(skin(1, 'POSITION').slice(0, 3)).toBeNear([1, 0, -0.5], EXACT);
  });

  test('UV morphs move their own sets', async () => {
    expect((await morphed('slide', 1)).skin(0, 'TEXCOORD_0').slice(0, 2)).toBeNear([0.5, 0.25], EXACT);
    expect((await morphed('extra', 1)).skin(0, '_EXTRA_UV_2').slice(0, 4)).toBeNear([1.25, 2.25, 3.25, 4.25], EXACT);
  });

  test('a group drives vertex and bone morphs, which do not pile up from tick to tick', async () => {
    const { instance, skin } = await morphed('both', 1);
    expect(skin(0, 'POSITION').slice(6)).toBeNear([1, 0, -0.5], EXACT);
    for (let tick = 0; tick < 3; tick++) instance.tick(0);
    expect(instance.getSkeleton().worldPosition('root')).toBeNear([0, 11 / 12, -0.5], EXACT);
    expect(instance.getSkeleton().worldRotation('root')).toBeNear(Quat.fromAxisAngle(Vec3.X, -0.25), EXACT);
  });

  test.each([
    [0.2, 0, 0],
    [0.5, -0.25, 0],
    [1, 0, 0.5],
  ])('a flip morph at %f picks one entry', async (weight, z, u) => {
    const { skin } = await morphed('pick', weight);
    expect([skin(0, 'POSITION')[8], skin(0, 'TEXCOORD_0')[0]]).toBeNear([z, u], EXACT);
  });
});

describe('skinning', () => {
  /** A vertex 1 m from an elbow that is 1 m up, shared between the two bones, when the forearm is turned about x. */
  async function bend(weights, angle) {
    const vertex = { at: [0, 24, 0], normal: [0, 1, 0], ...weights };
    const bones = [{ name: 'arm' }, { name: 'forearm', parent: 0, at: [0, 12, 0] }];
    const model = await load({ bones, vertices: [vertex], faces: [0, 0, 0] });
    const instance = new ModelInstance(model);
    instance.getSkeleton().setLocal('arm', { translation: [5, 0, 0] });
    instance.getSkeleton().setLocal('forearm', { rotation: Quat.fromAxisAngle(Vec3.X, angle) });
    return ['POSITION', 'NORMAL'].map((attribute) => instance.skinMesh(model.getMeshes()[0], attribute));
  }
  const halves = { bones: [0, 1], weights: [0.5] };
  const elbow = [0, 12, 0];

  test('BDEF2 pinches a twisted joint', async () => {
    const [position] = await bend({ deform: 'BDEF2', ...halves }, 2);
    expect(position).toBeNear([5, 1 + (1 + Math.cos(2)) / 2, Math.sin(2) / 2], EXACT);
  });

  test.each([
    { deform: 'SDEF', ...halves, sdef: [elbow, [12, 12, 0], [-12, 12, 0]] },
    { deform: 'QDEF', bones: [0, 1, -1, -1], weights: [0.5, 0.5, 0, 0] },
  ])('$deform keeps its radius', async (weights) => {
    const [position, normal] = await bend(weights, 2);
    expect(position).toBeNear([5, 1 + Math.cos(1), Math.sin(1)], EXACT);
    expect(normal).toBeNear([0, Math.cos(1), Math.sin(1)], EXACT);
  });

  test('SDEF carries its centre by the points midway to R0 and R1', async () => {
    const [position] = await bend({ deform: 'SDEF', ...halves, sdef: [elbow, [0, 0, 0], [0, 24, 0]] }, 2);
    const centre = [(0.5 + 1 + 0.5 * Math.cos(2)) / 2, (0.5 * Math.sin(2)) / 2];
    expect(position).toBeNear([5, centre[0] + Math.cos(1), centre[1] + Math.sin(1)], EXACT);
  });
});

describe('physics', () => {
  test("a body has MMD's handedness, Euler order and mask", async () => {
    const quarter = Math.PI / 2;
    const bodies = [
      {
        bone: 0,
        group: 3,
        mask: 0xfff0,
        shape: 2,
        size: [6, 12, 0],
        at: [12, 24, 36],
        rotation: [quarter, quarter, 0],
        mode: 2,
      },
      { shape: 1 },
    ];
    const model = await load({ bodies });
    const {
      tunedUnit,
      bodies: [body, boneless],
    } = model.getPhysics();
    expect(tunedUnit).toBe(1 / 12);
    expect(body).toMatchObject({
      mode: 'rotation',
      group: 3,
      ignoredGroups: 0xf,
      shape: { type: 'capsule', radius: 0.5, height: 1 },
    });
    expect([body.bone.name, boneless.bone]).toEqual(['root', null]);
    expect(body.frame.position).toBeNear([1, 2, -3], EXACT);
    // Pitch takes y to MMD's z, and then yaw takes that to x.
    expect(body.frame.rotation.rotate(Vec3.Y)).toBeNear([1, 0, 0], EXACT);
    expect(body.frame.rotation.rotate(Vec3.X)).toBeNear([0, 0, 1], EXACT);
  });

  test("limits are mirrored, and PMX 2.1's other joints are put on six axes", async () => {
    const { joints } = (await load(EVERYTHING)).getPhysics();
    const numbers = ({ lower, upper, stiffness }) => [lower, upper, stiffness].flatMap((vector) => vector.toArray());
    const [spring, plain, point, cone, slider, hinge] = joints.map(({ linear, angular }) => [
      numbers(linear),
      numbers(angular),
    ]);
    const zero = [0, 0, 0];
    expect(spring).toEqual([
      [-1, -1, -2, 2, 2, 1, 1, 2, 3],
      [-1, -1.25, 0.75, -0.25, -0.5, 1.5, 4, 5, 6],
    ]);
    expect(plain).toEqual(spring.map((all) => [...all.slice(0, 6), ...zero]));
    expect(point).toEqual([Array(9).fill(0), [1, 1, 1, -1, -1, -1, ...zero]]);
    expect(cone[1]).toEqual([-0.25, -0.5, -0.75, 0.25, 0.5, 0.75, ...zero]);
    expect(slider).toEqual([
      [-1, 0, 0, 2, 0, 0, ...zero],
      [-1, 0, 0, -0.25, 0, 0, ...zero],
    ]);
    expect(hinge[1]).toEqual([0, 0, 0.25, 0, 0, 1, ...zero]);
  });

  test('joints that join nothing, and soft bodies, are named in warnings', async () => {
    const joints = [{ name: 'self', b: 0 }, { name: 'none', a: -1 }, { name: 'far', b: 9 }, { name: 'good' }];
    const model = await load({ ...EVERYTHING, joints });
    expect(model.getPhysics().joints.map(({ name }) => name)).toEqual(['good']);
    expect(model.getData().warnings.join('\n')).toMatch(/"self", "none", "far"\n.*not simulated: "cape"/);
  });
});

describe('PMD', () => {
  const sections = pmdSections();

  test("it is read in PMX's terms", async () => {
    const model = await loadModel(Buffer.concat(sections));
    const { document } = model.getData();
    expect(document).toMatchObject({ format: 'PMD', name: '人形', englishName: 'doll', textures: ['a.bmp', 'b.spa'] });
    expect(model.getPhysics().bodies[0].frame.position).toBeNear([1 / 12, 0.5, 0], EXACT);
    const instance = new ModelInstance(model);
    instance.getSkeleton().setMorphWeight('あ', 1);
    expect(instance.skinMesh(model.getMeshes()[0]).slice(6)).toBeNear([1, 0, -0.5], EXACT);
  });

  test('a knee bends forward, and the bones that copy the leg wait for its IK', async () => {
    const instance = new ModelInstance(await loadModel(Buffer.concat(sections)));
    const pose = instance.getSkeleton();
    pose.setLocal('左足ＩＫ', { translation: [1 / 12, 4 / 12, 0] });
    instance.tick(0);
    expect(pose.worldPosition('左ひざ')).toBeNear([1 / 12, 7 / 12, Math.sqrt(4.5 ** 2 + 0.2 ** 2 - 3 ** 2) / 12], 1e-4);
    const thigh = pose.worldRotation('左足').toRotationVector();
    expect(pose.worldRotation('copy').toRotationVector()).toBeNear(thigh, EXACT);
    expect(pose.worldRotation('half').toRotationVector()).toBeNear(thigh.scale(-0.5), EXACT);
  });

  test.each([1, 2, 3, 4])('it may end after %i of its sections', async (count) => {
    const model = await loadModel(Buffer.concat(sections.slice(0, count)));
    expect([model.getSkeleton().bones.length, model.getPhysics() !== null]).toEqual([7, count === 4]);
  });
});
