const fc = require('fast-check');
const { GenericRigidBody: Body } = require('tumblebone');
const { arbitrary, areApart, gapAlong, placed, shifted, swept } = require('../support/oracles/brute-force');
const { STEP, describeEngines } = require('../support/engines');

// Inputs and answers are floats of up to ten metres, turned by rotations that are floats too.
const TOLERANCE = 2e-5;

const { between, convexShapes, directions, frames, meshShapes, vectors } = arbitrary;
const compounds = fc.array(convexShapes, { minLength: 1, maxLength: 2 });
const bodies = fc.record({
  parts: fc.oneof({ weight: 3, arbitrary: compounds }, fc.tuple(meshShapes)),
  frame: frames(2),
});
const scenes = fc.record({
  bodies: fc.array(bodies, { minLength: 2, maxLength: 5 }),
  plane: fc.record({ normal: directions, offset: between(-5, -2) }),
});
// Towards the middle of the scene, from inside or outside it.
const paths = fc.tuple(vectors(2), directions, between(0, 6), between(1, 9)).map(([aim, direction, back, reach]) => {
  return { origin: aim.addScaled(direction, -back), direction, reach };
});

const dotAt = (point) => ({ points: [point], radius: 0 });
const touches = (piece, pieces) => pieces.some((other) => !areApart(piece, other, TOLERANCE));
const sinksInto = (piece, pieces) => pieces.some((other) => !areApart(piece, other, -TOLERANCE));

/** Checks a cast's answer, given the pieces of each body and those that must have stopped it. */
function checkCast(hit, mover, { direction, reach }, piecesOf, obstacles) {
  const travel = direction.scale(hit?.distance ?? reach);
  if (hit?.distance !== 0) expect(sinksInto(swept(mover, travel), obstacles)).toBe(false);
  if (hit === null) return;

  const [arrived, pieces] = [shifted(mover, travel), piecesOf.get(hit.body ?? hit.collider)];
  expect(hit.distance).toBeLessThanOrEqual(reach);
  expect(hit.normal.length()).toBeNear(1, 1e-6);
  expect(touches(arrived, pieces)).toBe(true);
  expect(touches(dotAt(hit.point), pieces)).toBe(true);
  if (hit.distance === 0) return;
  expect(touches(dotAt(hit.point), [arrived])).toBe(true);
  expect(pieces.some((piece) => Math.abs(gapAlong(hit.normal, arrived, piece)) < TOLERANCE)).toBe(true);
}

describeEngines('queries against brute force', ({ makeWorld }) => {
  /** `check` returns whether the query found anything. Both outcomes must be common, or the cases prove little. */
  function forRandomScenes(numRuns, queries, check) {
    const outcomes = [];
    const property = fc.property(scenes, fc.array(queries, { minLength: 4, maxLength: 4 }), (scene, asked) => {
      const world = makeWorld();
      const piecesOf = new Map([[world.addPlaneCollider(scene.plane.normal, scene.plane.offset), [scene.plane]]]);
      for (const { parts, frame } of scene.bodies) {
        const body = Body.compound(
          parts.map(({ shape }) => shape),
          0,
        );
        world.add(body.teleport(frame.position, frame.rotation));
        piecesOf.set(
          body,
          parts.flatMap(({ pieces }) => pieces.map((piece) => placed(piece, frame))),
        );
      }
      for (const query of asked) outcomes.push(check(world, piecesOf, query));
      world.close();
    });
    fc.assert(property, { seed: 3, numRuns, unbiased: true });
    expect(outcomes.filter(Boolean).length / outcomes.length).toBeNear(0.5, 0.4);
  }

  test('a ray stops at the first surface', () => {
    forRandomScenes(100, paths, (world, piecesOf, path) => {
      const hit = world.raycast(path.origin, path.direction, path.reach);
      const start = dotAt(path.origin);
      checkCast(
        hit,
        start,
        path,
        piecesOf,
        [...piecesOf.values()].flat().filter((piece) => !touches(start, [piece])),
      );
      return hit !== null;
    });
  });

  test('a shape stops at its first touch', () => {
    forRandomScenes(50, fc.tuple(convexShapes, frames(0), paths), (world, piecesOf, [mover, { rotation }, path]) => {
      const start = { position: path.origin, rotation };
      const hit = world.shapeCast(mover.shape, start, path.direction, path.reach);
      checkCast(hit, placed(mover.pieces[0], start), path, piecesOf, [...piecesOf.values()].flat());
      return hit?.distance > 0;
    });
  });

  test('an overlap lists just what it touches', () => {
    forRandomScenes(50, fc.tuple(convexShapes, frames(2)), (world, piecesOf, [{ shape, pieces }, frame]) => {
      const listed = world.overlapShape(shape, frame).map(({ body, collider }) => body ?? collider);
      const probe = placed(pieces[0], frame);
      for (const [body, parts] of piecesOf) {
        expect(listed.includes(body) ? touches(probe, parts) : !sinksInto(probe, parts)).toBe(true);
      }
      return listed.length > 0;
    });
  });

  test('sensors know what is inside them, whether few bodies move or many', () => {
    const radius = 0.7;
    const moves = fc.array(fc.tuple(fc.nat(23), vectors(2)), { maxLength: 30, size: 'max' });
    let enteredCount = 0;
    const property = fc.property(fc.array(fc.tuple(moves, fc.nat(23)), { minLength: 8 }), (steps) => {
      const balls = Array.from({ length: 21 }, (_, i) =>
        Body.sphere(radius, 0)
          .at(10 + 2 * i, 0, 0)
          .sensor(i < 12),
      );
      const visitors = Array.from({ length: 3 }, () => Body.sphere(radius, 1).gravityScale(0));
      const all = [...balls, ...visitors];
      const world = makeWorld(all);
      const inside = new Set();
      for (const [teleports, toggled] of steps) {
        for (const [i, position] of teleports) all[i].teleport(position);
        all[toggled].sensor(!all[toggled].sensor());
        world.step(STEP);
        for (const { type, sensor, body } of world.sensorEvents()) {
          inside[type === 'enter' ? 'add' : 'delete'](`${all.indexOf(sensor)} ${all.indexOf(body)}`);
          enteredCount += type === 'enter';
        }
        const senses = (a, b) =>
          a.sensor() &&
          !b.sensor() &&
          (visitors.includes(a) || visitors.includes(b)) &&
          a.position().distanceTo(b.position()) < 2 * radius;
        const expected = all.flatMap((a, i) => all.flatMap((b, j) => (senses(a, b) ? [`${i} ${j}`] : [])));
        expect([...inside].sort()).toEqual(expected.sort());
      }
      world.close();
    });
    fc.assert(property, { seed: 3, numRuns: 20, unbiased: true });
    expect(enteredCount).toBeGreaterThan(100);
  });
});
