const fc = require('fast-check');
const { BodyShape, GenericRigidBody: Body, Vec3 } = require('tumblebone');
const { areApart, arbitrary, gapAlong, placed } = require('../support/oracles/brute-force');
const { STEP, describeEngines, run } = require('../support/engines');
const { range } = require('../support/numbers');

const { between, convexShapes, directions, frames, vectors } = arbitrary;
/** Shrinking these takes minutes. */
const SEEDED = { seed: 3, numRuns: 100, endOnFailure: true };
/** The gap within which the engines call a point touching. */
const TOUCH = 5e-3;
/** Boxes take a face's normal when it is this near the best, since one point cannot hold a face that lies flat. */
const FACE_COSINE = 0.999;

const cylinders = fc.tuple(between(0.1, 0.5), between(0.1, 1)).map(([radius, height]) => {
  const corner = (i) =>
    new Vec3(
      radius * Math.cos((i * Math.PI) / 16),
      (i < 32 ? -0.5 : 0.5) * height,
      radius * Math.sin((i * Math.PI) / 16),
    );
  return {
    shape: new BodyShape.Cylinder(radius, height),
    pieces: [{ points: range(64).map(corner), radius: 0 }],
    roundness: radius,
  };
});

/** One triangle about the origin, which faces up its own y axis. */
const triangles = fc.tuple(between(0.3, 2), between(0.3, 2)).map(([x, z]) => {
  const points = [new Vec3(-x, 0, -z), new Vec3(0, 0, z), new Vec3(x, 0, -z)];
  return { shape: new BodyShape.Mesh(points, [0, 1, 2]), pieces: [{ points, radius: 0 }], isOneSided: true };
});

const middleOf = ({ points }) => points.reduce((sum, point) => sum.add(point)).scale(1 / points.length);
const pieceOf = ({ pieces }, body) => placed(pieces[0], { position: body.position(), rotation: body.rotation() });

/** The widest gap that a search finds, and its direction, from some first guesses. It can only fall short. */
function searchGap(piece, other, guesses) {
  const gapOf = (unit) => gapAlong(unit, piece, other);
  let best = guesses.reduce((a, b) => (gapOf(b) > gapOf(a) ? b : a));
  let gap = gapOf(best);
  for (let i = 0; i < 150; i++) {
    const unit = best
      .addScaled(new Vec3(Math.sin(i), Math.sin(2.3 * i + 1), Math.sin(3.7 * i + 2)), 0.96 ** i)
      .normalize(best);
    const tried = gapOf(unit);
    if (tried > gap) [best, gap] = [unit, tried];
  }
  return { gap, direction: best };
}

const meetingsOf = (obstacle, mover) =>
  fc.record({ obstacle, mover, first: frames(1), second: frames(1), from: directions });
const obstacles = fc.oneof({ weight: 2, arbitrary: convexShapes }, triangles);

function declarePairs(meetings, { makeWorld, testWith }, declare) {
  /** Sets the mover 5 m off, aimed middle to middle. A triangle is met well within its front. */
  function lineUp({ obstacle, mover, first, second, from }, mass) {
    const fixed = Body.compound([obstacle.shape], obstacle.isOneSided ? 0 : mass).teleport(
      first.position,
      first.rotation,
    );
    const back = first.rotation.rotate(obstacle.isOneSided ? from.addScaled(Vec3.Y, 2).normalize() : from);
    const body = Body.compound([mover.shape], 1).teleport(Vec3.ZERO, second.rotation);
    body.at(
      middleOf(pieceOf(obstacle, fixed))
        .addScaled(back, 5)
        .sub(middleOf(pieceOf(mover, body))),
    );
    const world = makeWorld([fixed]);
    world.setGravity([0, 0, 0]);
    const { distance } = world.shapeCast(
      mover.shape,
      { position: body.position(), rotation: body.rotation() },
      back.scale(-1),
      9,
    );
    const placeAt = (gap) => world.add(body.at(body.position().addScaled(back, gap - distance)));
    const pieces = () => [pieceOf(mover, body), pieceOf(obstacle, fixed)];
    return { world, body, back, placeAt, pieces, roundness: mover.roundness ?? 0 };
  }

  function check({ values, obstacleMass = 0 }, claim) {
    const property = fc.property(meetings, values, (meeting, value) => {
      const scene = lineUp(meeting, obstacleMass);
      try {
        claim(scene, value);
      } finally {
        scene.world.close();
      }
    });
    fc.assert(property, SEEDED);
  }

  testWith('exactContacts')(
    'contacts lie on both shapes, with the normal and depth that their support functions give',
    () => {
      check({ values: between(-0.01, -0.001) }, ({ world, body, back, placeAt, pieces, roundness }, overlap) => {
        placeAt(overlap);
        const [piece, other] = pieces();
        world.step(STEP);
        const contacts = world.contacts(body);
        expect(contacts.length).toBeGreaterThan(0);
        const widest = searchGap(piece, other, [back, ...contacts.map(({ normal }) => normal)]);
        for (const { point, normal, separation } of contacts) {
          expect(normal.length()).toBeNear(1, 1e-5);
          if (normal.dot(widest.direction) < FACE_COSINE)
            expect(gapAlong(normal, piece, other)).toBeNear(widest.gap, TOUCH);
          if (separation > TOUCH) continue;
          // The point is on one surface. A cylinder's is also moved round from its facet, by up to a tenth of its radius.
          const allowance = TOUCH - overlap + 0.1 * roundness;
          for (const each of [piece, other]) {
            expect(searchGap({ points: [point], radius: 0 }, each, [normal, normal.scale(-1)]).gap).toBeLessThan(
              allowance,
            );
          }
        }
      });
    },
  );

  declare('shapes that are apart leave each other alone', () => {
    check({ values: between(0.002, 0.05), obstacleMass: 1 }, ({ world, body, placeAt }, gap) => {
      placeAt(gap + TOUCH);
      run(world, 0.1);
      expect(body.linearVelocity().length()).toBeLessThan(1e-6);
    });
  });

  testWith('exactContacts')('overlaps come apart', () => {
    check({ values: between(-0.045, -0.01), obstacleMass: 1 }, ({ world, body, placeAt, pieces }, overlap) => {
      placeAt(overlap);
      run(world, 1);
      const [piece, other] = pieces();
      const guesses = [
        middleOf(piece).sub(middleOf(other)).normalize(Vec3.X),
        ...world.contacts(body).map(({ normal }) => normal),
      ];
      const isSmall = piece.points.length + other.points.length <= 16;
      expect(isSmall ? areApart(piece, other, -TOUCH) : searchGap(piece, other, guesses).gap > -TOUCH).toBe(true);
    });
  });

  declare('a shot at 100 m/s is stopped or turned aside', () => {
    check({ values: fc.tuple(between(0, 2), vectors(5)) }, ({ world, body, back, placeAt }, [gap, spin]) => {
      body.setLinearVelocity(back.scale(-100)).setAngularVelocity(spin);
      placeAt(gap);
      run(world, 8 * STEP);
      expect([...body.position().toArray(), ...body.rotation().toArray()].every(Number.isFinite)).toBe(true);
      expect(body.linearVelocity().distanceTo(back.scale(-100))).toBeGreaterThan(5);
      expect(body.linearVelocity().length()).toBeLessThan(100);
    });
  });
}

describeEngines('random pairs of shapes', (engine) => {
  declarePairs(meetingsOf(obstacles, convexShapes), engine, test);
});

describeEngines('random pairs with a cylinder', (engine) => {
  const meetings = fc.oneof(meetingsOf(fc.oneof(obstacles, cylinders), cylinders), meetingsOf(cylinders, convexShapes));
  declarePairs(meetings, engine, engine.testWith('roundCylinders'));
});
