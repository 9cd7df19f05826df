const {
  encodeGlb,
  GltfAsset,
  GltfLoader,
  GltfModelConverter,
  loadModel,
  ModelInstance,
  Pose,
  Quat,
} = require('tumblebone');
const { GltfFile, instanceAt, refusal, TRIANGLE } = require('../support/files/gltf-file');
const { validatorComplaints } = require('../support/oracles/validator');

const thrice = (...values) => [...values, ...values, ...values];

/** A triangle whose first target moves it along z by 1, and whose second along x by 10. */
function morphingMesh(file, more) {
  const targets = [thrice(0, 0, 1), thrice(10, 0, 0)].map((deltas) => ({ POSITION: file.accessor('VEC3', deltas) }));
  return file.mesh({ targets }, more);
}

const firstVertices = (instance) =>
  instance
    .getModel()
    .getMeshes()
    .flatMap((mesh) => [...instance.skinMesh(mesh).subarray(0, 3)]);

describe('interpolation', () => {
  const KEYS = {
    translation: { from: [1, 2, 3], to: [5, -2, 0], read: ({ local }) => local.subarray(0, 3) },
    rotation: { from: [0, 0, 0, 1], to: [0, 1, 0, 0.001], read: ({ local }) => local.subarray(3, 7) },
    scale: { from: [1, 1, 1], to: [2, 3, 0.5], read: ({ local }) => local.subarray(7, 10) },
    weights: { from: [0, 1], to: [-2, 3], read: ({ morphWeights }) => morphWeights },
  };

  /** By appendix C of the glTF specification, a quarter of the way through two seconds. */
  function expectedOf(path, interpolation, { from, to }, [leaving, arriving]) {
    const t = 0.25;
    const mix = (a, b, c = 0, d = 0) => from.map((_, i) => a * from[i] + b * to[i] + c * leaving + d * arriving);
    const unit = (values) => (path === 'rotation' ? new Quat(...values).normalize() : values);
    if (interpolation === 'STEP') return from;
    if (interpolation === 'CUBICSPLINE')
      return unit(
        mix(2 * t ** 3 - 3 * t * t + 1, 3 * t * t - 2 * t ** 3, 2 * (t ** 3 - 2 * t * t + t), 2 * (t ** 3 - t * t)),
      );
    const angle = Math.acos(0.001);
    return path === 'rotation' ? unit(mix(Math.sin((1 - t) * angle), Math.sin(t * angle))) : mix(1 - t, t);
  }

  const cases = Object.keys(KEYS).flatMap((path) => ['STEP', 'LINEAR', 'CUBICSPLINE'].map((kind) => [path, kind]));
  test.each(cases)('%s by %s', async (path, interpolation) => {
    const { from, to, read } = KEYS[path];
    const all = (value) => from.map(() => value);
    const values = interpolation === 'CUBICSPLINE' ? [all(9), from, all(0.5), all(-1.5), to, all(9)] : [from, to];
    const file = new GltfFile();
    const node = file.node({ mesh: morphingMesh(file, { weights: [0.5, 0.5] }) });
    file.clip('move', { node, path, interpolation, times: [1, 3], values: values.flat() });
    const model = await file.load();
    const at = (seconds) => read(instanceAt(model, 'move', seconds).getSkeleton());
    expect(at(1.5)).toBeNear(expectedOf(path, interpolation, KEYS[path], [0.5, -1.5]), 1e-5);
    expect(at(0)).toBeNear(from, 1e-5);
    expect(at(4)).toBeNear(to, 1e-5);
  });
});

describe('choosing clips', () => {
  const file = new GltfFile();
  const node = file.node();
  for (const name of ['walk', undefined, 'walk', ' '])
    file.clip(name, { node, path: 'translation', times: [0, 1], values: [0, 0, 0, 1, 0, 0] });
  const ALL = ['walk', 'animation_1', 'walk#2', 'animation_3'];
  const namesOf = (model) => [...model.getAnimations().clips().keys()];

  test.each([
    [undefined, ALL],
    [false, []],
    [[], []],
    [new Set(['animation_3', 'walk#2']), ['walk#2', 'animation_3']],
  ])('animations: %p', async (animations, expected) => {
    expect(namesOf(await file.load({ animations }))).toEqual(expected);
  });

  test('GltfLoader loads none unless it is asked', async () => {
    const assets = [
      GltfLoader.load(file.bytes()),
      GltfLoader.load(file.bytes(), ['walk']),
      GltfLoader.loadAllAnimations(file.bytes()),
    ];
    const loaded = await Promise.all(assets);
    expect(loaded.map(GltfModelConverter.convert).map(namesOf)).toEqual([[], ['walk'], ALL]);
    expect(loaded[0].animationNames).toEqual(ALL);
    expect(() => GltfModelConverter.convert({})).toFailWith('INVALID_ARGUMENT', /^asset/);
  });

  test('a wrong choice is refused', async () => {
    await expect(file.load({ animations: ['run'] })).rejects.toMatchObject(
      refusal('UNKNOWN_CLIP', /"run"; it has "walk"/),
    );
    for (const animations of ['walk', 3, [3]])
      await expect(file.load({ animations })).rejects.toMatchObject(refusal('INVALID_ARGUMENT', /animations must/));
  });

  test('a clip that is left out is not read, so its damage does no harm', async () => {
    const damaged = new GltfFile();
    damaged.clip('short', {
      node: damaged.node({ mesh: morphingMesh(damaged) }),
      path: 'weights',
      times: [0, 1],
      values: [0, 0, 1],
    });
    await expect(damaged.load()).rejects.toMatchObject(refusal('INVALID_FILE', /samplers\[0\] has fewer values/));
    expect((await damaged.load({ animations: false })).getMeshes()).toHaveLength(1);
  });
});

test.each(['LINEAR', 'CUBICSPLINE'])(
  "another file's %s clip plays on the bones and morphs of its names",
  async (interpolation) => {
    const keys = (...values) => ({
      times: [0, 1],
      interpolation,
      values: values.flatMap((key) =>
        interpolation === 'LINEAR' ? key : [key.map(() => 0), key, key.map(() => 0)].flat(),
      ),
    });
    const [moves, body] = [new GltfFile(), new GltfFile()];
    moves.node({ name: 'tail' });
    moves.node({ name: 'head', mesh: morphingMesh(moves, { extras: { targetNames: ['frown', 'smile'] } }) });
    moves.clip(
      'nod',
      { node: 0, path: 'translation', ...keys([9, 9, 9], [9, 9, 9]) },
      { node: 1, path: 'translation', ...keys([0, 0, 0], [0, 4, 0]) },
      { node: 1, path: 'weights', ...keys([7, 0], [7, 1]) },
    );
    body.node({ name: 'head', mesh: morphingMesh(body, { extras: { targetNames: ['smile', 'blink'] } }) });
    body.node({ name: 'foot' });
    const [owner, model] = [await moves.load(), await body.load()];
    const { sampler, data } = owner.getAnimations().get('nod');
    model.getAnimations().register('nod', sampler, data);

    const pose = instanceAt(model, 'nod', 0.5).getSkeleton();
    expect([pose.worldPosition('head').y, pose.worldPosition('foot').y, ...pose.morphWeights]).toEqual([2, 0, 0.5, 0]);
    expect([...instanceAt(owner, 'nod', 0.5).getSkeleton().morphWeights]).toEqual([7, 0.5]);
  },
);

describe('morphs', () => {
  const file = new GltfFile();
  const mesh = morphingMesh(file, { weights: [0.5, 0.25], extras: { targetNames: ['lift'] } });
  file.node({ mesh, weights: [2, 0] });
  file.node({ mesh });
  file.node({ mesh: morphingMesh(file) });
  file.clip('sink', { node: 1, path: 'weights', times: [0, 1], values: [0, 0, -3, 2] });
  const DEFAULT_SHAPES = [0, 0, 2, 2.5, 0, 0.5, 0, 0, 0];

  test("default weights are the node's, else the mesh's, else 0, and are in the static geometry", async () => {
    const model = await file.load();
    expect(model.getMorphs().map(({ defaultWeight }) => defaultWeight)).toEqual([2, 0, 0.5, 0.25, 0, 0]);
    expect(model.getMeshes().flatMap(({ positions }) => [...positions.subarray(0, 3)])).toEqual(DEFAULT_SHAPES);
    expect(firstVertices(new ModelInstance(model))).toEqual(DEFAULT_SHAPES);
  });

  test('a clip drives one node of a shared mesh, without bounds, and stopping restores the default', async () => {
    const instance = instanceAt(await file.load(), 'sink', 1);
    expect(firstVertices(instance)).toBeNear([0, 0, 2, 20, 0, -3, 0, 0, 0], 1e-6);
    instance.getPosing().stop();
    instance.sample();
    expect(firstVertices(instance)).toEqual(DEFAULT_SHAPES);
  });

  test("a morph answers to its target's name and to its MorphId", async () => {
    const model = await file.load();
    expect(model.morph('lift')).toBe(model.morph(GltfAsset.MorphId(0, 0)));
    const instance = new ModelInstance(model);
    instance
      .getPosing()
      .pose(new Pose.Builder().morphWeight('lift', 0).morphWeight(GltfAsset.MorphId(2, 1), -1).build());
    instance.sample();
    expect(firstVertices(instance)).toBeNear([0, 0, 0, 2.5, 0, 0.5, -10, 0, 0], 1e-6);
  });

  test('normals, tangents, texture coordinates and colours morph, from their default weights', async () => {
    const rich = new GltfFile();
    const accessors = (lists) =>
      Object.fromEntries(
        Object.entries(lists).map(([name, list]) => [name, rich.accessor(`VEC${list.length}`, thrice(...list))]),
      );
    const attributes = accessors({
      NORMAL: [0, 0, 1],
      TANGENT: [1, 0, 0, -1],
      TEXCOORD_1: [0.5, 0.5],
      COLOR_0: [0.5, 0.5, 0.5, 0.25],
    });
    const target = accessors({
      NORMAL: [0, 0.75, 0],
      TANGENT: [0, 0.75, 0],
      TEXCOORD_1: [1, -2],
      COLOR_0: [0.25, 1, -1],
    });
    rich.node({ mesh: rich.mesh({ attributes, targets: [target] }, { weights: [0.25] }) });
    const instance = new ModelInstance(await rich.load());
    const read = (name) => instance.skinMesh(instance.getModel().getMeshes()[0], name);
    expect(read('TEXCOORD_1')).toBeNear(thrice(0.75, 0), 1e-6);

    instance.getSkeleton().setMorphWeight(GltfAsset.MorphId(0, 0), 1);
    expect(read('POSITION')).toBeNear(TRIANGLE, 0);
    expect(read('NORMAL')).toBeNear(thrice(0, 0.6, 0.8), 1e-6);
    expect(read('TANGENT')).toBeNear(thrice(0.8, 0.6, 0, -1), 1e-6);
    expect(read('TEXCOORD_1')).toBeNear(thrice(1.5, -1.5), 1e-6);
    expect(read('COLOR_0')).toBeNear(thrice(0.75, 1, 0, 0.25), 1e-6);
  });

  test('weights are written back with a clip', async () => {
    const model = await file.load();
    const clip = { ...model.getAnimations().get('sink').data, name: 'again' };
    const written = await encodeGlb(model, [clip]);
    expect((await validatorComplaints(written)).filter((text) => text.includes('/animations/1'))).toEqual([]);
    expect(firstVertices(instanceAt(await loadModel(written), 'again', 0.4))).toEqual(
      firstVertices(instanceAt(model, 'sink', 0.4)),
    );
    const keys = { interpolation: 'LINEAR', times: Float32Array.of(0, 1), values: Float32Array.of(0, 1) };
    const partial = { name: 'one', duration: 1, channels: [], morphChannels: [{ firstMorph: 1, count: 1, ...keys }] };
    const expected = model.getMorphs().map(({ index, defaultWeight }) => (index === 1 ? 0.25 : defaultWeight));
    const reloaded = await loadModel(await encodeGlb(model, [partial]));
    expect(instanceAt(reloaded, 'one', 0.25).getSkeleton().morphWeights).toBeNear(expected, 1e-6);
  });

  test('the -1s and the objects that early VRM exporters left in are passed over', async () => {
    const old = new GltfFile();
    const target = { POSITION: old.accessor('VEC3', thrice(0, 0, 1)), TANGENT: -1, extra: { name: 'smile' } };
    old.node({ mesh: old.mesh({ attributes: { NORMAL: -1 }, targets: [target] }, { weights: [1] }) });
    const [{ positions, attributes, morphTargets }] = (await old.load()).getMeshes();
    expect([positions[2], attributes.size, [...morphTargets[0].deltas.keys()]]).toEqual([1, 0, ['POSITION']]);
  });

  test('bad default weights, and more morphs than the limit, are refused', async () => {
    const bad = new GltfFile();
    bad.node({ mesh: morphingMesh(bad), weights: [0, null] });
    await expect(bad.load()).rejects.toMatchObject(refusal('INVALID_FILE', /nodes\[0\]\.weights/));
    const many = new GltfFile();
    const shared = many.mesh({ targets: Array(1000).fill({}) });
    for (let i = 0; i < 101; i++) many.node({ mesh: shared });
    await expect(many.load()).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', /100000 morphs/));
  });
});
