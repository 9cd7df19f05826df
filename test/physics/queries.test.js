const { BodyShape, GenericRigidBody: Body, Layer, NativeBox3D, Quat, Vec3 } = require('tumblebone');
const { STEP, describeEngines, run } = require('../support/engines');

const DOWN = [0, -1, 0];
// A few roundings of a float near ten.
const ROUNDING = 4e-6;
const ROOT_HALF = Math.SQRT1_2;

const OCTAHEDRON = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1];
const OCTAHEDRON_FACES = [0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5];
const CUBE = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => new Vec3(x, y, z))));
const floorMesh = () => Body.mesh([-5, 0, -5, -5, 0, 5, 5, 0, 5, 5, 0, -5], [0, 1, 2, 0, 2, 3]);

function expectHit(hit, distance, point, normal) {
  expect(hit.distance).toBeNear(distance, ROUNDING);
  expect(hit.point).toBeNear(point, ROUNDING);
  expect(hit.normal).toBeNear(normal, ROUNDING);
}

const bodiesOf = (overlaps) => overlaps.map(({ body }) => body);
const packRays = (rays) => Float32Array.from(rays.flat());

describeEngines('rays', ({ makeWorld }) => {
  const slope = 1 / Math.sqrt(3);
  test.each([
    ['a sphere', () => Body.sphere(1, 1), 0.6, 0.8, [0.6, 0.8, 0]],
    ["a capsule's end", () => Body.capsule(1, 2, 1), 0.6, 1.8, [0.6, 0.8, 0]],
    ['a capsule along its axis', () => Body.capsule(1, 2, 1), 0, 2, [0, 1, 0]],
    [
      "a capsule's side",
      () => Body.compound([new BodyShape.Capsule([0, 0, -1], [0, 0, 1], 1)], 1),
      0.6,
      0.8,
      [0.6, 0.8, 0],
    ],
    ['a box', () => Body.box([1, 2, 3], 1), 0.6, 2, [0, 1, 0]],
    [
      'a turned box',
      () => Body.box([1, 1, 1], 1).teleport(Vec3.ZERO, Quat.fromAxisAngle(Vec3.Z, Math.PI / 4)),
      0.5,
      Math.SQRT2 - 0.5,
      [ROOT_HALF, ROOT_HALF, 0],
    ],
    ['a cylinder', () => Body.cylinder(1, 3, 1), 0.6, 1.5, [0, 1, 0]],
    ['a height field', () => Body.heightField([0, 2, 0, 2], 2, 2, 2, [0, 0, -1]), 0.5, 0.5, [-ROOT_HALF, ROOT_HALF, 0]],
  ])('hit %s where the formula says', (_, makeBody, x, y, normal) => {
    const body = makeBody();
    const hit = makeWorld([body]).raycast([x, 10, 0], DOWN, 20);
    expect(hit.body).toBe(body);
    expectHit(hit, 10 - y, [x, y, 0], normal);
  });

  test('hit a hull and a mesh of one surface alike', () => {
    for (const body of [Body.hull(OCTAHEDRON, 1), Body.mesh(OCTAHEDRON, OCTAHEDRON_FACES)]) {
      expectHit(makeWorld([body]).raycast([0.2, 10, 0.3], DOWN, 20), 9.5, [0.2, 0.5, 0.3], [slope, slope, slope]);
    }
  });

  test('see a plane as a half-space with no edge and no underside', () => {
    const world = makeWorld();
    const ground = world.addGroundPlane(2);
    const hit = world.raycast([9e4, 10, -9e4], DOWN, 20);
    expect([hit.body, hit.collider]).toEqual([null, ground]);
    expectHit(hit, 8, [9e4, 2, -9e4], [0, 1, 0]);
    expect(world.raycast([0, -9e4, 0], [0, 1, 0], Infinity)).toBeNull();
    expect(world.raycast([0, 3, 0], [1, 0, 0], Infinity)).toBeNull();
    expect(world.overlapSphere([0, -9e4, 0], 1)).toHaveLength(1);
  });

  test('reach exactly as far as they are told', () => {
    const world = makeWorld([Body.sphere(1, 1)]);
    expect(world.raycast([0, 10, 0], DOWN, 9).distance).toBe(9);
    expect(world.raycast([0, 10, 0], DOWN, 8.99999)).toBeNull();
    expect(world.raycast([0, 10, 0], [0, 1, 0], Infinity)).toBeNull();
  });

  test('pass out of a solid that they start in', () => {
    for (const solid of [Body.sphere(1, 1), Body.capsule(1, 2, 1), Body.box([1, 1, 1], 1), Body.hull(OCTAHEDRON, 1)]) {
      const below = Body.sphere(1, 1).at(0, -5, 0);
      expect(makeWorld([solid, below]).raycast([0, 0.5, 0], DOWN, 20).body).toBe(below);
    }
  });

  test('hit the back of a triangle, with the normal towards them', () => {
    expectHit(makeWorld([floorMesh()]).raycast([1, -3, 2], [0, 1, 0], 20), 3, [1, 0, 2], [0, -1, 0]);
  });

  test('tell a hair from a miss across the whole world', () => {
    const size = 1e-4;
    const half = [size, size, size];
    const grains = [Body.sphere(size, 0), Body.capsule(size, size, 0), Body.box(half, 0)];
    for (const grain of [
      ...grains,
      Body.hull(
        CUBE.map((corner) => corner.scale(size)),
        0,
      ),
    ]) {
      const world = makeWorld([grain.at(1e5, 0, 0)]);
      expect(world.raycast([-1e5, 0, 0.99 * size], [1, 0, 0], Infinity).distance).toBe(2e5);
      expect(world.raycast([-1e5, 0, 1.01 * size], [1, 0, 0], Infinity)).toBeNull();
      expect(world.sphereCast([-1e5, 0, 1.99 * size], size, [1, 0, 0], Infinity).distance).toBe(2e5);
      expect(world.sphereCast([-1e5, 0, 2.01 * size], size, [1, 0, 0], Infinity)).toBeNull();
    }
    const hit = makeWorld([Body.sphere(size, 0).at(1e5, 0, 0)]).raycast([-1e5, 0, 0.6 * size], [1, 0, 0], Infinity);
    expect(hit.normal).toBeNear([-0.8, 0, 0.6], ROUNDING);
  });

  test('never slip between the triangles of a closed mesh', () => {
    const frame = { position: new Vec3(300, -20, 7), rotation: Quat.fromAxisAngle(new Vec3(1, 2, 3).normalize(), 1) };
    for (const { position, rotation } of [frame, { position: Vec3.ZERO, rotation: new Quat() }]) {
      const world = makeWorld([Body.mesh(OCTAHEDRON, OCTAHEDRON_FACES).teleport(position, rotation)]);
      const corners = [0, 1, 2, 3, 4, 5].map((i) => rotation.rotate(Vec3.fromArray(OCTAHEDRON, 3 * i)));
      const alongEdges = OCTAHEDRON_FACES.flatMap((from, i) => {
        const to = OCTAHEDRON_FACES[i % 3 === 2 ? i - 2 : i + 1];
        return Array.from({ length: 100 }, (_, step) => corners[from].lerp(corners[to], step / 100));
      });
      const rays = packRays(alongEdges.map((point) => [...position.toArray(), ...point.toArray(), 2]));
      expect(world.raycastBatch(rays, new Float32Array(rays.length))).toBe(alongEdges.length);
    }
  });

  test('hit a height field along every line of its grid, its rim included', () => {
    const heights = Array.from({ length: 81 }, (_, i) => Math.sin(i));
    const world = makeWorld([Body.heightField(heights, 9, 9, 0.5)]);
    const found = heights.map((_, i) => world.raycast([(i % 9) / 2, 5, Math.floor(i / 9) / 2], DOWN, 9).point.y);
    expect(found).toBeNear(heights, ROUNDING);
  });

  test('give the same answers in a batch as alone', () => {
    const makers = [() => Body.sphere(0.4, 1), () => Body.box([0.3, 0.2, 0.4], 1), () => Body.capsule(0.2, 0.5, 1)];
    const world = makeWorld([floorMesh()]);
    for (let i = 0; i < 60; i++) world.add(makers[i % 3]().at(3 * Math.sin(i), 1 + i / 10, 3 * Math.cos(7 * i)));
    run(world, 0.5);
    const rays = Array.from({ length: 600 }, (_, i) => [
      Math.sin(i),
      9,
      Math.cos(i),
      Math.sin(3 * i),
      -1.3,
      Math.cos(5 * i),
      30,
    ]);
    const alone = rays.map((ray) => world.raycast(ray.slice(0, 3), ray.slice(3, 6), ray[6]));

    const [hits, ids] = [new Float32Array(7 * rays.length), new Float64Array(rays.length)];
    const count = world.raycastBatch(packRays(rays), hits, ids);
    expect(count).toBe(alone.filter(Boolean).length);
    expect([count > 100, count < 500]).toEqual([true, true]);
    expect([...ids]).toEqual(alone.map((hit) => hit?.body.id() ?? 0));
    const flatten = (hit) =>
      hit ? [hit.distance, ...hit.point.toArray(), ...hit.normal.toArray()] : [-1, 0, 0, 0, 0, 0, 0];
    expect([...hits]).toEqual(alone.flatMap(flatten));
  });

  test('settle a tie in favour of the first body, whatever was asked before', () => {
    const twins = Array.from({ length: 40 }, () => Body.box([1, 1, 1], 0));
    const world = makeWorld(twins);
    for (const twin of twins) {
      twin.at(50, 0, 0);
      world.raycast([0, 10, 0], DOWN, 20);
      twin.at(0, 0, 0);
      expect(world.raycast([0, 10, 0], DOWN, 20).body).toBe(twins[0]);
      expect(world.sphereCast([0, 10, 0], 0.5, DOWN, 20).body).toBe(twins[0]);
    }
  });
});

describeEngines('shape casts and overlaps', ({ makeWorld }) => {
  const onCorner = Quat.between(new Vec3(1, 1, 1).normalize(), Vec3.Y);
  const movers = [
    ['a sphere', new BodyShape.Sphere([0, 0, 0], 0.5), new Quat(), 0.5],
    ['a capsule', new BodyShape.Capsule([-1, 0, 0], [1, 0, 0], 0.5), Quat.fromAxisAngle(Vec3.Z, Math.PI / 2), 1.5],
    ['a box', new BodyShape.Box([1, 1, 1]), onCorner, Math.sqrt(3)],
    ['a hull', new BodyShape.Hull(OCTAHEDRON), new Quat(), 1],
  ];
  const floors = {
    sphere: (world) => world.add(Body.sphere(3, 0).at(1, -3, 0)),
    capsule: (world) => world.add(Body.compound([new BodyShape.Capsule([-4, -1, 0], [4, -1, 0], 1)], 0)),
    box: (world) => world.add(Body.box([5, 1, 5], 0).at(0, -1, 0)),
    hull: (world) =>
      world.add(
        Body.hull(
          CUBE.map((corner) => corner.scale(3)),
          0,
        ).at(0, -3, 0),
      ),
    mesh: (world) => world.add(floorMesh()),
    plane: (world) => world.addGroundPlane(0),
  };

  describe.each(movers)('%s', (_, shape, rotation, depth) => {
    test.each(Object.keys(floors))('meets the top of a %s with its lowest point', (kind) => {
      const world = makeWorld();
      floors[kind](world);
      const at = (y) => ({ position: [1, y, 0], rotation });
      expectHit(world.shapeCast(shape, at(10), DOWN, 20), 10 - depth, [1, 0, 0], [0, 1, 0]);
      expect(world.shapeCast(shape, at(10), DOWN, 9.999 - depth)).toBeNull();
      expect(world.shapeCast(shape, at(depth + 1e-4), [1, 0, 0], 20)).toBeNull();
      expect(world.shapeCast(shape, at(depth - 1e-4), [0, 1, 0], 20).distance).toBe(0);
      expect(world.overlapShape(shape, at(depth + 1e-4))).toHaveLength(0);
      expect(world.overlapShape(shape, at(depth - 1e-4))).toHaveLength(1);
    });
  });

  test("a sphere rounds a box's edge", () => {
    const hit = makeWorld([Body.box([1, 1, 1], 0)]).sphereCast([1.6, 10, 0], 1, DOWN, 20);
    expectHit(hit, 8.2, [1, 1, 0], [0.6, 0.8, 0]);
  });

  test('a box that lands flat has the normal of the face', () => {
    const hit = makeWorld([floorMesh()]).shapeCast(
      new BodyShape.Box([1, 1, 1]),
      { position: [0, 5, 0] },
      [3, -4, 0],
      20,
    );
    expect([hit.distance, hit.point.y, ...hit.normal.toArray()]).toBeNear([5, 0, 0, 1, 0], ROUNDING);
  });

  test('an overlap lists a body once, and not for the gap between its shapes', () => {
    const dumbbell = Body.compound(
      [-2, 2].map((x) => new BodyShape.Sphere([x, 0, 0], 1)),
      1,
    );
    const ball = Body.sphere(1, 1).at(0, 3, 0);
    const world = makeWorld([dumbbell, ball]);
    expect(bodiesOf(world.overlapSphere([0, 0, 0], 5))).toEqual([dumbbell, ball]);
    expect(world.overlapSphere([0, 0, 0], 0.9)).toEqual([]);
  });
});

describeEngines('what queries see', ({ makeWorld }) => {
  /** The highest body on the y axis, on which all the kinds of query must agree. */
  function highest(world, options) {
    const body = world.raycast([0, 50, 0], DOWN, 100, options)?.body ?? null;
    expect(world.sphereCast([0, 50, 0], 0.1, DOWN, 100, options)?.body ?? null).toBe(body);
    const column = bodiesOf(world.overlapShape(new BodyShape.Box([0.1, 50, 0.1]), { position: Vec3.ZERO }, options));
    expect(column.sort((a, b) => b.position().y - a.position().y)[0] ?? null).toBe(body);
    return body;
  }
  const stack = () => [9, 6, 3].map((y) => Body.sphere(1, 1).at(0, y, 0));

  test('a mask names the layers that are seen', () => {
    const [top, middle, bottom] = stack();
    const world = makeWorld([top.layer(5), middle.layer(40), bottom]);
    expect(highest(world, { mask: 0 })).toBe(top);
    expect(highest(world, { mask: [40, Layer.DYNAMIC] })).toBe(middle);
    expect(highest(world, { mask: 1 })).toBe(bottom);
    expect(highest(world, { mask: [7] })).toBeNull();
    middle.layer(7);
    expect(highest(world, { mask: [7] })).toBe(middle);
  });

  test('an ignore list holds for one query', () => {
    const [top, middle, bottom] = stack();
    const world = makeWorld([top, middle, bottom]);
    expect(highest(world, { ignore: top })).toBe(middle);
    expect(highest(world, { ignore: [middle, top] })).toBe(bottom);
    expect(highest(world)).toBe(top);
  });

  test('sensors are seen only when asked for', () => {
    const [top, middle] = stack();
    const world = makeWorld([top.sensor(true), middle]);
    expect(highest(world)).toBe(middle);
    expect(highest(world, { sensors: true })).toBe(top);
    top.sensor(false);
    expect(highest(world)).toBe(top);
  });

  test('they are right at once after an add, a teleport, a removal, a step and a restore', () => {
    const [top, middle, bottom] = stack();
    const world = makeWorld();
    expect(highest(world)).toBeNull();
    world.add(bottom);
    world.add(middle);
    expect(highest(world)).toBe(middle);
    const saved = world.snapshot();
    bottom.at(0, 20, 0);
    expect(highest(world)).toBe(bottom);
    world.remove(bottom);
    expect(highest(world)).toBe(middle);
    world.add(top.setLinearVelocity([90, 0, 0]));
    expect(highest(world)).toBe(top);
    world.step(2 * STEP);
    expect(highest(world)).toBe(middle);
    world.restore(saved);
    expect(world.raycast([0, 50, 0], DOWN, 100).distance).toBe(43);
    expect(highest(world, { ignore: middle })).toBe(bottom);
  });

  test('every body stays findable through thousands of changes', () => {
    const world = makeWorld();
    const byColumn = new Map();
    const seenIn = (column) => world.raycast([column % 50, 9, Math.floor(column / 50)], DOWN, 20)?.body;
    const put = (body, column) => byColumn.set(column, body.at(column % 50, 0, Math.floor(column / 50)));
    const wrong = [];
    for (let change = 0; change < 5000; change++) {
      const [column, next] = [(change * change) % 2477, (change * 31) % 2500];
      const body = byColumn.get(column);
      byColumn.delete(column);
      if (body === undefined) world.add(put(Body.sphere(0.4, 0), column).get(column));
      else if (byColumn.has(next)) world.remove(body);
      else put(body, next);
      wrong.push(...[column, next].filter((each) => seenIn(each) !== byColumn.get(each)));
    }
    expect(byColumn.size).toBeGreaterThan(1024);
    expect(wrong).toEqual([]);
    expect([...Array(2500).keys()].filter((column) => seenIn(column) !== byColumn.get(column))).toEqual([]);
  });

  test('asking does not change how the world goes on', () => {
    const hashes = [false, true].map((asks) => {
      const world = makeWorld([floorMesh(), ...stack()]);
      run(world, 1, () => asks && highest(world));
      return world.stateHash();
    });
    expect(hashes[1]).toBe(hashes[0]);
  });

  test('the first query of fifty bodies takes under 20 KB', () => {
    const world = makeWorld(Array.from({ length: 50 }, (_, i) => Body.sphere(0.4, 1).at(i, 0, 0)));
    world.step(STEP);
    const before = NativeBox3D.allocatedBytes();
    world.raycast([0, 9, 0], DOWN, 20);
    expect(NativeBox3D.allocatedBytes() - before).toBeGreaterThan(0);
    expect(NativeBox3D.allocatedBytes() - before).toBeLessThan(20_000);
  });
});
