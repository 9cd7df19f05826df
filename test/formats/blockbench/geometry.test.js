const fc = require('fast-check');
const { ModelInstance, Vec3 } = require('../../..');
const {
  boundsOf,
  chunks,
  geometryFile,
  inPixels,
  loadJson,
  poseOf,
  projectFile,
  verticesOf,
} = require('../../support/files/blockbench');

const EXACT = 1e-5;
const CUBE = { origin: [1, 2, 3], size: [4, 5, 6], uv: [0, 0] };

const loadBones = (...bones) => loadJson(geometryFile(bones));
const loadCube = (cube, bone) => loadBones({ name: 'bone', ...bone, cubes: [{ ...CUBE, ...cube }] });

/** By the divergence theorem, so it is negative if the triangles face inward. */
function volumeOf(model) {
  const points = verticesOf(model).map((vertex) => new Vec3(...vertex));
  return chunks(model.getMeshes()[0].triangles, 3).reduce(
    (total, [a, b, c]) => total + points[a].dot(points[b].cross(points[c])) / 6,
    0,
  );
}

/** In the pixels of a 64 x 32 texture, at one corner of the side with this normal. */
function texelAt(model, normal, corner) {
  const { attributes } = model.getMeshes()[0];
  const normals = chunks(attributes.get('NORMAL').values, 3);
  const vertex = verticesOf(model).findIndex(
    (point, i) => `${point}` === `${corner}` && `${normals[i]}` === `${normal}`,
  );
  const [u, v] = chunks(attributes.get('TEXCOORD_0').values, 2)[vertex];
  return [64 * u, 32 * v];
}

describe('Bedrock geometry', () => {
  test('is in metres, with x negated and its triangles facing out', async () => {
    const model = await loadCube({}, { pivot: [7, 8, 9] });
    expect(model.getData()).toMatchObject({ metresPerUnit: 1, facing: -1, warnings: [] });
    expect(poseOf(model).worldPosition('bone')).toBeNear([-7 / 16, 8 / 16, 9 / 16], EXACT);
    expect(boundsOf(verticesOf(model))).toBeNear([-5, 2, 3, -1, 7, 9], EXACT);
    expect(volumeOf(model)).toBeNear(4 * 5 * 6, EXACT);
  });

  test.each([
    ['x tips the top forward', [90, 0, 0], [0, 1, 0], [0, 0, -1]],
    ["y turns the front to the figure's right", [0, 90, 0], [0, 0, -1], [1, 0, 0]],
    ["z tips the top to the figure's left", [0, 0, 90], [0, 1, 0], [-1, 0, 0]],
    ['x comes before y', [90, 90, 0], [0, 1, 0], [1, 0, 0]],
    ['y comes before z', [0, 90, 90], [0, 0, -1], [0, 1, 0]],
  ])('rotation: %s', async (_, rotation, pivot, expected) => {
    const model = await loadBones({ name: 'tip', parent: 'Base', pivot }, { name: 'base', rotation });
    expect(inPixels(poseOf(model).worldPosition('tip'))).toBeNear(expected, EXACT);
  });

  test.each([
    ['inflates', { inflate: 1 }, {}, [-6, 1, 2, 0, 8, 10]],
    ["takes its bone's inflate", {}, { inflate: '1' }, [-6, 1, 2, 0, 8, 10]],
    ['turns about its pivot', { rotation: [90, 0, 0], pivot: [0, 2, 3] }, {}, [-5, 2, -2, -1, 8, 3]],
    ['turns about its centre without one', { rotation: [0, 90, 0] }, {}, [-6, 2, 4, 0, 7, 8]],
    ['keeps its place when mirrored', { mirror: true }, {}, [-5, 2, 3, -1, 7, 9]],
  ])('a cube %s', async (_, cube, bone, bounds) => {
    expect(boundsOf(verticesOf(await loadCube(cube, bone)))).toBeNear(bounds, EXACT);
  });

  test('a flat cube has two sides, and a side with no uv is left out', async () => {
    expect(verticesOf(await loadCube({ size: [4, 0, 6] }))).toHaveLength(8);
    expect(verticesOf(await loadCube({ uv: { north: { uv: [0, 0] } } }))).toHaveLength(4);
  });

  test("a head is unfolded as on a player's skin, and mirroring flips the picture", async () => {
    const head = { origin: [-4, 0, -4], size: [8, 8, 8] };
    const [plain, mirrored] = [await loadCube(head), await loadCube(head, { mirror: true })];
    for (const [[nx, ny, nz], [x, y, z], texel] of [
      [
        [0, 0, -1],
        [4, 8, -4],
        [8, 8],
      ],
      [
        [1, 0, 0],
        [4, 0, 4],
        [0, 16],
      ],
      [
        [-1, 0, 0],
        [-4, 8, -4],
        [16, 8],
      ],
      [
        [0, 0, 1],
        [4, 0, 4],
        [32, 16],
      ],
      [
        [0, 1, 0],
        [4, 8, -4],
        [8, 8],
      ],
      [
        [0, -1, 0],
        [4, 0, 4],
        [16, 0],
      ],
    ]) {
      expect(texelAt(plain, [nx, ny, nz], [x, y, z])).toEqual(texel);
      expect(texelAt(mirrored, [-nx, ny, nz], [-x, y, z])).toEqual(texel);
    }
  });

  test('uv_rotation turns the picture clockwise', async () => {
    const model = await loadCube({ uv: { north: { uv: [2, 4], uv_size: [8, 6], uv_rotation: 90 } } });
    const topRight = [-5, 7, 3];
    expect(texelAt(model, [0, 0, -1], topRight)).toEqual([2, 4]);
  });

  test('a poly_mesh faces as its normals do', async () => {
    const positions = [
      [0, 0, 0],
      [2, 0, 0],
      [0, 3, 0],
    ];
    for (const order of [
      [0, 1, 2],
      [2, 1, 0],
    ]) {
      const poly_mesh = { positions, normals: [[0, 0, 1]], polys: [order.map((index) => [index, 0, 0])] };
      const model = await loadBones({ name: 'bone', poly_mesh });
      expect(boundsOf(verticesOf(model))).toBeNear([-2, 0, 0, 0, 3, 0], EXACT);
      expect(model.getMeshes()[0].attributes.get('NORMAL').values.slice(0, 3)).toBeNear([0, 0, 1], EXACT);
    }
  });

  test('locators are anchors that follow their bone', async () => {
    const locators = { lead: [1, 12, 0], hand: { offset: [0, 10, 0], rotation: [-90, 0, 0] } };
    const instance = new ModelInstance(
      await loadBones({ name: 'arm', pivot: [0, 10, 0], rotation: [90, 0, 0], locators }),
    );
    expect(inPixels(instance.anchorTransform('lead').position)).toBeNear([-1, 10, -2], EXACT);
    expect(instance.anchorTransform('hand').rotation).toBeNear([0, 0, 0, 1], EXACT);
  });

  test('a missing parent is reported, and a cycle refused', async () => {
    const model = await loadBones({ name: 'hat', parent: 'head' });
    expect(model.getData().warnings).toEqual([expect.stringMatching(/"hat", "head", is missing/)]);
    await expect(loadBones({ name: 'a', parent: 'b' }, { name: 'b', parent: 'a' })).rejects.toThrow(/own ancestor/);
  });
});

describe('the layout before 1.12', () => {
  const body = { name: 'body', bind_pose_rotation: [90, 0, 0], cubes: [CUBE] };
  const head = { name: 'head', parent: 'body', pivot: [0, 5, 0], neverRender: true, cubes: [CUBE] };
  const file = {
    'geometry.base': { bones: [body, head] },
    'geometry.woolly:geometry.base': { bones: [{ name: 'body', cubes: [CUBE] }] },
    'geometry.shorn:geometry.woolly': { bones: [{ name: 'body', reset: true }] },
  };

  test("bind_pose_rotation turns a bone's cubes and not its children", async () => {
    const model = await loadJson(file);
    expect(boundsOf(verticesOf(model))).toBeNear([-5, 3, -7, -1, 9, -2], EXACT);
    expect(inPixels(poseOf(model).worldPosition('head'))).toBeNear([0, 5, 0], EXACT);
    expect(model.getData().warnings).toEqual([expect.stringMatching(/The first is used/)]);
  });

  test('a geometry inherits bones and cubes, unless it resets them', async () => {
    expect(verticesOf(await loadJson(file, { geometry: 'geometry.woolly' }))).toHaveLength(48);
    expect(verticesOf(await loadJson(file, { geometry: 'shorn' }))).toHaveLength(0);
    await expect(loadJson(file, { geometry: 'cow' })).rejects.toThrow(/no "cow", only "geometry.base"/);
  });
});

describe('.bbmodel', () => {
  const loadElements = (...elements) => loadJson(projectFile('4.10', { elements }));
  const BOX = { from: [0, 0, 0], to: [1, 1, 1] };

  test('versions 4 and 5 and their export give the same vertices', async () => {
    const vector = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -90, max: 90 })));
    const record = fc.record({ pivot: vector, turn: vector, from: vector, origin: vector, rotation: vector });
    const property = fc.asyncProperty(record, async ({ pivot, turn, from, origin, rotation }) => {
      const elements = [{ uuid: 'e', from, to: from.map((value) => value + 2), origin, rotation }];
      const group = { uuid: 'g', name: 'bone', origin: pivot, rotation: turn };
      const [place, angles] = [([x, y, z]) => [-x, y, z], ([x, y, z]) => [-x, -y, z]];
      const cube = {
        origin: [-from[0] - 2, from[1], from[2]],
        size: [2, 2, 2],
        pivot: place(origin),
        rotation: angles(rotation),
      };
      const exported = verticesOf(await loadCube(cube, { pivot: place(pivot), rotation: angles(turn) })).flat();
      for (const file of [
        projectFile('4.10', { elements, outliner: [{ ...group, children: ['e'] }] }),
        projectFile('5.0', { elements, groups: [group], outliner: [{ uuid: 'g', children: ['e'] }] }),
      ]) {
        expect(verticesOf(await loadJson(file)).flat()).toBeNear(exported, EXACT);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("before 3.2, a group's z rotation had the other sign", async () => {
    const outliner = [{ name: 'base', rotation: [0, 0, 90], children: [{ name: 'tip', origin: [0, 1, 0] }] }];
    expect(inPixels(poseOf(await loadJson(projectFile('3.0', { outliner }))).worldPosition('tip'))).toBeNear(
      [1, 0, 0],
      EXACT,
    );
    expect(inPixels(poseOf(await loadJson(projectFile('3.2', { outliner }))).worldPosition('tip'))).toBeNear(
      [-1, 0, 0],
      EXACT,
    );
  });

  test('loose elements get a bone; hidden ones and removed faces are left out; other kinds are reported', async () => {
    const model = await loadElements(
      { ...BOX, faces: { up: { texture: null } } },
      { ...BOX, visibility: false },
      { ...BOX, export: false },
      { type: 'locator', name: 'spot', position: [1, 2, 3] },
      { type: 'billboard', name: 'sign' },
    );
    expect(model.getSkeleton().bones.map(({ name }) => name)).toEqual(['bb_main']);
    expect(verticesOf(model)).toHaveLength(20);
    expect(inPixels(new ModelInstance(model).anchorTransform('spot').position)).toBeNear([1, 2, 3], EXACT);
    expect(model.getData().warnings).toEqual([expect.stringMatching(/billboard "sign" is left out/)]);
  });

  test('a mesh counts from its origin, turns z first, and has its quads untangled', async () => {
    const vertices = { a: [0, 0, 0], b: [2, 0, 0], c: [0, 3, 0], d: [2, 3, 0] };
    const faces = { quad: { vertices: ['a', 'b', 'c', 'd'] }, edge: { vertices: ['a', 'b'] } };
    const model = await loadElements({ type: 'mesh', origin: [10, 0, 0], rotation: [90, 0, 90], vertices, faces });
    expect(verticesOf(model).flat()).toBeNear([10, 0, 0, 10, 0, 2, 7, 0, 2, 7, 0, 0], EXACT);
  });

  test("an armature's bones count from their parents, and skin its mesh", async () => {
    const vertices = { a: [0, 2, 0], b: [0, 8, 0], c: [1, 8, 0] };
    const model = await loadJson(
      projectFile('5.0', {
        elements: [
          { uuid: 'rig', type: 'armature', name: 'rig' },
          { uuid: 'abcdef-1', type: 'mesh', vertices, faces: { f: { vertices: ['a', 'b', 'c'] } } },
          { uuid: 'low', type: 'armature_bone', name: 'low', origin: [0, 1, 0], vertex_weights: { c: 1 } },
          {
            uuid: 'top',
            type: 'armature_bone',
            name: 'top',
            origin: [0, 3, 0],
            vertex_weights: { 'abcdef:b': 1, c: 1 },
          },
        ],
        outliner: [{ uuid: 'rig', children: ['abcdef-1', { uuid: 'low', children: ['top'] }] }],
        animations: [{ name: 'clip', animators: { top: [{ channel: 'rotation', x: 90 }] } }],
      }),
    );
    expect(verticesOf(model).flat()).toBeNear([0, 2, 0, 0, 4, 4, 1, 6, 2], EXACT);
  });

  test('each texture is a material with a mesh of its own', async () => {
    const textures = [{ name: 'skin', uv_width: 64, uv_height: 32, source: 'data:image/png;base64,AQID' }];
    const elements = [{ ...BOX, faces: { north: { texture: 0, uv: [8, 4, 16, 12] } } }];
    const model = await loadJson(projectFile('4.10', { textures, elements }));
    expect(model.getMeshes().map(({ material }) => material?.name)).toEqual(['skin', undefined]);
    expect(texelAt(model, [0, 0, -1], [1, 1, 0])).toEqual([8, 4]);
    const { mimeType, bytes } = await model.getMeshes()[0].material.baseColorTexture.image.read();
    expect([mimeType, ...bytes]).toEqual(['image/png', 1, 2, 3]);
  });

  test('groups may nest deeper than the stack', async () => {
    const outliner = `${'[{"name":"g","children":'.repeat(20_000)}[]${'}]'.repeat(20_000)}`;
    const model = await loadJson(`{"meta":{"format_version":"4.0"},"outliner":${outliner}}`);
    expect(model.getSkeleton().bones).toHaveLength(20_000);
  });
});
