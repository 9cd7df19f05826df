const { autoProfile, drawContactSheet, Model, RigidBodyWorld, Skeleton, TakeMaker, Vec3 } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { poseAt, timesUpTo } = require('../support/figures/keys');
const { loadMannequin } = require('../support/mannequins');
const { card, cardModel, Picture } = require('../support/pictures');
const { endOf, takesOf } = require('../support/figures/takes');

let model;
let profile;
beforeAll(async () => {
  model = await loadMannequin();
  profile = autoProfile(model);
});

/** A square of that half side at that height, in centimetres. */
const square = (half, y) => ({
  bone: 0,
  positions: Float32Array.of(-half, y, -half, -half, y, half, half, y, half, half, y, -half),
  triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  skinning: null,
});
const meshes = new Map([['table', new Model(new Skeleton([{ name: 'root' }]), [square(25, 300), square(900, 200)])]]);
const TABLE = { type: 'mesh', file: 'table', scale: 0.01, start: [0, 310, 0], heading: 40 };

/** The height of what a take's scenery would be drawn as, under a point. */
function floorFinder({ positions, triangles, groundLevel }) {
  const world = RigidBodyWorld.create();
  world.addMeshCollider(positions, triangles);
  return ({ x, z }) => Math.max(groundLevel, world.raycast([x, 50, z], [0, -1, 0], 100)?.point.y ?? -Infinity);
}

describeEngines('scenery', ({ engine }) => {
  test.each([
    [{ type: 'slope', angle: 30, length: 3 }, -1.5],
    [{ type: 'stairs', steps: 5, rise: 0.2 }, -1],
    [{ type: 'ledge', height: 2 }, -2],
    [TABLE, -1],
  ])('a figure stands on %j, and comes down it without going in', (scenery, groundLevel) => {
    const maker = new TakeMaker(model, { sceneries: [scenery] }, { engine, profile, meshes });
    for (const take of maker.make([0, 1])) {
      expect(take.report).toMatchObject({ metScenery: true, rejection: null, scenery: { type: scenery.type } });
      const geometry = maker.sceneryOf(take.report.scenery);
      expect(geometry.groundLevel).toBeNear(groundLevel, 0.02);
      const floorUnder = floorFinder(geometry);
      const clearances = (pose) =>
        ['hips', 'chest', 'head'].map((bone) => pose.worldPosition(bone)).map((at) => at.y - floorUnder(at));
      expect(floorUnder(poseAt(model, take, 0).worldPosition('foot.L'))).toBeNear(0, 0.02);
      // One can pass under a table.
      for (const seconds of scenery === TABLE ? [] : timesUpTo(take.duration, 20))
        expect(Math.min(...clearances(poseAt(model, take, seconds)))).toBeGreaterThan(0.03);
      const end = endOf(model, take).worldPosition('hips');
      expect(end.y).toBeLessThan(-0.2);
      expect(Math.min(...clearances(endOf(model, take)))).toBeLessThan(0.3);
    }
  });

  test('a wall stops a figure that would have gone past it', () => {
    const blow = { direction: 180, strength: 250 };
    const reachOn = (scenery) => {
      const [take] = takesOf(model, { blow, sceneries: [scenery] }, 1, { engine, profile });
      expect(take.report.metScenery).toBe(true);
      return Math.min(...timesUpTo(take.duration, 30).map((t) => poseAt(model, take, t).worldPosition('chest').z));
    };
    expect(reachOn('ground')).toBeLessThan(-1);
    expect(reachOn({ type: 'wall', distance: 0.4, turn: 0 })).toBeNear(-0.45, 0.08);
  });
});

test('a figure that cannot reach its wall says so, after eight blows', () => {
  const [{ report }] = takesOf(model, { sceneries: [{ type: 'wall', distance: 20 }] }, 1, {
    profile,
    engine: 'embedded',
  });
  expect(report).toMatchObject({ metScenery: false, attempts: 8, rejection: null });
});

test('a feature lies in the way that a walker is going', () => {
  const recipe = {
    starts: [{ clip: 'walk', at: 0.3 }],
    blow: { strength: 0 },
    sceneries: [{ type: 'ledge', turn: 0 }],
  };
  const { yaw, position } = takesOf(model, recipe, 1, { profile })[0].report.scenery;
  expect(yaw).toBeNear(0, 10);
  expect(Vec3.fromArray(position).z).toBeGreaterThan(0);
});

test('a start with nothing under it is refused', () => {
  const sceneries = [{ ...TABLE, start: [5000, 310, 0] }];
  expect(() => new TakeMaker(model, { sceneries }, { profile, meshes })).toThrow(/"table" has nothing to stand on/);
});

test('a sheet draws the scenery, and shows the figure faintly through it', async () => {
  const figure = cardModel([card()], { clips: { ragdoll_000: [[0, 0, 0]] } });
  const middleWith = async (sceneries) => {
    const { png, takes, cellSize } = await drawContactSheet(figure, { view: 'front', cellSize: 64, sceneries });
    const { left, top } = takes[0].cells[0];
    return [cellSize / 2, 1].map((x) => new Picture(png).at(left + x, top + cellSize / 2));
  };
  const wallAt = (z) => new Map([['ragdoll_000', { ...card({ box: [-9, 0, 9, 9], z }), groundLevel: 0 }]]);
  const [bare, before, behind] = await Promise.all([undefined, wallAt(-1), wallAt(1)].map(middleWith));
  expect(before[0]).toEqual(bare[0]);
  expect(before[1]).not.toEqual(bare[1]);
  const greens = [before[0], behind[0], behind[1]].map(([, green]) => green);
  expect(greens[0]).toBeLessThan(greens[1]);
  expect(greens[1]).toBeLessThan(greens[2]);
  await expect(drawContactSheet(figure, { sceneries: new Map([['ragdoll_000', {}]]) })).rejects.toThrow(/sceneries/);
});
