const { BodyShape, DistanceJoint, GenericRigidBody: Body, Quat, Vec3 } = require('tumblebone');
const { describeEngines, run } = require('../support/engines');

const [GREEN, GREY] = [
  [0, 1, 0],
  [0.5, 0.5, 0.5],
];
const ROUNDING = 1e-5;

function draw(world, layer) {
  const floats = world.debugLines({ shapes: false, joints: false, [layer]: true });
  return Array.from({ length: floats.length / 9 }, (_, line) => {
    const [from, to, colour] = [0, 3, 6].map((offset) => Vec3.fromArray(floats, 9 * line + offset));
    return { from, to, colour: colour.toArray() };
  });
}

const endsOf = (lines) => lines.flatMap(({ from, to }) => [from, to]);
const lengthOf = (lines) => lines.reduce((sum, { from, to }) => sum + from.distanceTo(to), 0);
const extentOf = (points) =>
  [Math.min, Math.max].flatMap((pick) => ['x', 'y', 'z'].map((axis) => pick(...points.map((point) => point[axis]))));

describeEngines('debug lines', ({ makeWorld }) => {
  const position = new Vec3(3, -2, 5);
  const rotation = Quat.fromAxisAngle(new Vec3(1, 2, 2).normalize(), 0.9);
  const PYRAMID = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  // The perimeter of sixteen chords of a unit circle.
  const RING = 32 * Math.sin(Math.PI / 16);
  const offPyramid = ({ x, y, z }) => Math.max(-x, -y, -z, x + y + z - 1);

  test.each([
    ['sphere', () => Body.sphere(2, 1), (p) => p.length() - 2, 3 * 2 * RING],
    [
      'capsule',
      () => Body.capsule(1, 3, 1),
      (p) => Math.hypot(p.x, Math.max(Math.abs(p.y) - 1.5, 0), p.z) - 1,
      4 * RING + 4 * 3,
    ],
    [
      'box',
      () => Body.box([1, 2, 3], 1),
      (p) => Math.hypot(Math.abs(p.x) - 1, Math.abs(p.y) - 2, Math.abs(p.z) - 3),
      4 * 12,
    ],
    ['hull', () => Body.hull(PYRAMID, 1), offPyramid, 3 + 3 * Math.SQRT2],
    ['mesh', () => Body.mesh(PYRAMID, [0, 2, 1, 1, 2, 3]), offPyramid, 2 + 4 * Math.SQRT2],
  ])('the outline of a %s lies on it, and is whole', (_, makeBody, offSurface, length) => {
    const lines = draw(makeWorld([makeBody().teleport(position, rotation)]), 'shapes');
    const errors = endsOf(lines).map((end) => Math.abs(offSurface(rotation.unrotate(end.sub(position)))));
    expect(Math.max(...errors)).toBeLessThan(ROUNDING);
    expect(lengthOf(lines)).toBeNear(length, lines.length * ROUNDING);
  });

  test('a plane is a grid and its normal, and has no bounds', () => {
    const world = makeWorld();
    world.addGroundPlane(2);
    const lines = draw(world, 'shapes');
    expect(extentOf(endsOf(lines.slice(0, -1)))).toBeNear([-10, 2, -10, 10, 2, 10], ROUNDING);
    expect(lines.at(-1).to.sub(lines.at(-1).from)).toBeNear([0, 1, 0], ROUNDING);
    expect(draw(world, 'bounds')).toEqual([]);
  });

  test('bounds hold all of a body, green while it is awake and grey once it sleeps', () => {
    const shapes = [new BodyShape.Sphere([-2, 0, 0], 1), new BodyShape.Box([3, 0, 0], [0.5, 1, 2])];
    const world = makeWorld([Body.compound(shapes, 1).at(0, 1, 0)]);
    world.addGroundPlane(0);
    expect(extentOf(endsOf(draw(world, 'bounds')))).toBeNear([-3, 0, -2, 3.5, 2, 2], 1e-4);
    expect(draw(world, 'bounds').map(({ colour }) => colour)).toEqual(Array(12).fill(GREEN));
    run(world, 2);
    expect(draw(world, 'bounds').map(({ colour }) => colour)).toEqual(Array(12).fill(GREY));
  });

  test('a joint runs from each body to its anchor, and between the anchors', () => {
    const [a, b] = [Body.sphere(0.1, 1), Body.sphere(0.1, 1).at(5, 0, 0)];
    const world = makeWorld([a, b, DistanceJoint.between(a, b).anchors([1, 1, 0], [4, 1, 0]).build()]);
    const segments = draw(world, 'joints').map(({ from, to }) => [...from.toArray(), ...to.toArray()]);
    expect(segments).toEqual(
      expect.arrayContaining([
        [0, 0, 0, 1, 1, 0],
        [5, 0, 0, 4, 1, 0],
        [1, 1, 0, 4, 1, 0],
      ]),
    );
  });

  test('an excluded pair is not drawn as a joint', () => {
    const [a, b] = [Body.sphere(0.1, 1), Body.sphere(0.1, 1).at(5, 0, 0)];
    const world = makeWorld([a, b]);
    world.excludePair(a, b);
    expect(draw(world, 'joints')).toEqual([]);
  });

  test('each touching point shows its normal', () => {
    const world = makeWorld([Body.box([1, 1, 2], 1).at(0, 1, 0), Body.sphere(1, 1).at(9, 50, 0)]);
    world.addGroundPlane(0);
    run(world, 0.25);
    const lines = draw(world, 'contacts');
    expect(lines).toHaveLength(4);
    expect(extentOf(lines.map(({ from }) => from))).toBeNear([-1, 0, -2, 1, 0, 2], 0.005);
    for (const { from, to } of lines) expect(Math.abs(to.y - from.y)).toBeNear(0.1, ROUNDING);
  });

  test('an array with room is filled, and one without gives way to a new one', () => {
    const world = makeWorld([Body.heightField(Array(16).fill(0), 4, 4, 1), Body.box([1, 1, 1], 1)]);
    const lines = world.debugLines();
    expect(lines).toHaveLength(9 * (3 * 18 + 12));
    const roomy = new Float32Array(1000);
    expect(() => world.debugLines({ contact: true })).toThrow(/did you mean "contacts"/);
    expect(world.debugLines({}, roomy).buffer).toBe(roomy.buffer);
    expect([...roomy.subarray(0, lines.length)]).toEqual([...lines]);
    expect([...world.debugLines({}, new Float32Array(100))]).toEqual([...lines]);
  });
});
