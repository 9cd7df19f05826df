const { BodyShape, Cloth, GenericRigidBody: Body, Layer, Quat, Vec3 } = require('tumblebone');
const { GRAVITY, STEP, describeEngines, run } = require('../support/engines');

const AT_ORIGIN = { position: [0, 0, 0] };
const CAPE = { width: 0.6, height: 1, weight: 0.5 };
const level = (position) => ({ position, rotation: Quat.fromAxisAngle(Vec3.X, -Math.PI / 2) });
const vectorsOf = (floats) => Array.from({ length: floats.length / 3 }, (_, i) => Vec3.fromArray(floats, 3 * i));
const pointsOf = (cloth) => vectorsOf(cloth.positions());
const least = (points, measure) => Math.min(...points.map(measure));
const most = (points, measure) => Math.max(...points.map(measure));

/** Measured here, and not by `cloth.stretch()`. */
function stretchOf(cloth, { width, height }) {
  const [points, columns] = [pointsOf(cloth), cloth.columns()];
  return most(points, (point, i) => {
    const across = i % columns > 0 ? (point.distanceTo(points[i - 1]) * (columns - 1)) / width : 0;
    const down = i >= columns ? (point.distanceTo(points[i - columns]) * (cloth.rows() - 1)) / height : 0;
    return Math.max(across, down) - 1;
  });
}

function distanceFromSegment(point, a, b) {
  const span = b.sub(a);
  return point.distanceTo(a.addScaled(span, Math.min(1, Math.max(0, point.sub(a).dot(span) / span.dot(span)))));
}

const wearerWith = (bones) => ({ anchorTransform: (name) => (name in bones ? { position: bones[name] } : null) });

describeEngines('cloth', ({ makeWorld }) => {
  describe('hanging', () => {
    test.each([
      ['top', 2, 2, 0.2, 120],
      ['top', 1, 10, 0, 120],
      ['top', 0.6, 1, 1, 30],
      ['corners', 2, 2, 0, 120],
      ['corners', 1, 1, 1, 1000],
      ['left', 1.8, 1.1, 0.15, 120],
      ['left', 1, 1, 1, 60],
    ])(
      'pinned at %s, %d by %d m with a bend of %d, stretches under 2%% at %d Hz',
      (pin, width, height, bend, hertz) => {
        const world = makeWorld([], { hertz });
        const cloth = new Cloth(world, { width, height, pin, bend }, AT_ORIGIN);
        const before = pointsOf(cloth);
        world.stepTicks(3 * hertz);
        const stretch = stretchOf(cloth, { width, height });
        expect(stretch).toBeLessThan(0.02);
        expect(cloth.stretch()).toBeCloseTo(stretch, 6);
        const columns = cloth.columns();
        const isPinned = {
          top: (i) => i < columns,
          corners: (i) => i === 0 || i === columns - 1,
          left: (i) => i % columns === 0,
        }[pin];
        const hasStayed = pointsOf(cloth).map((point, i) => point.distanceTo(before[i]) < 1e-6);
        expect(hasStayed).toEqual(before.map((_, i) => isPinned(i)));
      },
    );

    test('a loose sheet falls flat at the speed where the drag of a plate bears its weight', () => {
      for (const weight of [0.1, 1]) {
        const world = makeWorld();
        const cloth = new Cloth(
          world,
          { width: 0.3, height: 0.3, pin: 'none', weight, damping: 0, bend: 1 },
          level([0, 0, 0]),
        );
        run(world, 1.5);
        const { y } = cloth.point(0.5, 0.5);
        run(world, 0.1);
        // Half the air's density times 1.2, and a tenth more for the drag along the sheet.
        const terminal = Math.sqrt((weight * GRAVITY) / (0.72 * 1.1));
        expect((y - cloth.point(0.5, 0.5).y) / 0.1 / terminal).toBeCloseTo(1, 1);
      }
    });

    test('a stiffer sheet droops less over an edge, and damping stills a swing sooner', () => {
      const world = makeWorld([Body.box([2, 0.5, 0.5], 0).at(0, -0.5, -0.5)]);
      const drape = (bend, x) =>
        new Cloth(world, { width: 0.3, height: 0.8, pin: 'none', bend }, level([x, 0.02, -0.6]));
      const [silk, canvas] = [drape(0, -1), drape(1, 1)];
      const [loose, damped] = [0, 20].map((damping) => new Cloth(world, { ...CAPE, damping }, { position: [9, 0, 0] }));
      for (const cloth of [loose, damped]) cloth.push([9, -1, 0], 5, [0, 0, 1]);
      run(world, 0.4);
      expect(damped.point(0.5, 1).z).toBeLessThan(0.3 * loose.point(0.5, 1).z);
      run(world, 1.6);
      expect(silk.point(0.5, 1).y).toBeLessThan(-0.12);
      expect(canvas.point(0.5, 1).y).toBeGreaterThan(-0.05);
    });
  });

  describe('its arrays', () => {
    test('describe the sheet as it was made, from both sides', () => {
      const cloth = new Cloth(makeWorld(), { width: 1, height: 0.5, detail: 0.25 }, { position: [1, 2, 3] });
      expect([cloth.columns(), cloth.rows(), cloth.indices().length]).toEqual([5, 3, 4 * 2 * 6]);
      const [points, uvs] = [pointsOf(cloth), cloth.uvs()];
      for (const [i, point] of points.entries()) {
        expect(point.distanceTo(new Vec3(0.5 + uvs[2 * i], 2 - uvs[2 * i + 1] / 2, 3))).toBeLessThan(0.003);
      }
      for (const [side, z] of [
        ['front', 1],
        ['back', -1],
      ]) {
        const indices = cloth.indices(side);
        for (let at = 0; at < indices.length; at += 3) {
          const [a, b, c] = [...indices.subarray(at, at + 3)].map((index) => points[index]);
          expect(b.sub(a).cross(c.sub(a)).z).toBeCloseTo(z * 0.25 ** 2, 6);
        }
        for (const normal of vectorsOf(cloth.normals(side))) expect(normal.z).toBeCloseTo(z, 3);
      }
    });

    test('follow it as it moves, and `point` lies on its triangles', () => {
      const world = makeWorld();
      const cloth = new Cloth(world, { width: 1, height: 1, detail: 0.1, bend: 0.6 }, AT_ORIGIN);
      const [positions, normals] = [cloth.positions(), cloth.normals()];
      cloth.push([0.3, -0.8, 0], 0.8, [0, 0, 3]);
      run(world, 0.2);
      expect(cloth.positions()).toBe(positions);
      expect(cloth.normals()).toBe(normals);
      const [points, uvs, indices] = [pointsOf(cloth), cloth.uvs(), cloth.indices()];
      expect(most(vectorsOf(normals), ({ y }) => y)).toBeGreaterThan(0.2);
      for (let at = 0; at < indices.length; at += 3) {
        const corners = [...indices.subarray(at, at + 3)];
        const blend = (read) => corners.reduce((sum, corner, k) => sum + [0.2, 0.3, 0.5][k] * read(corner), 0);
        const expected = new Vec3(...['x', 'y', 'z'].map((axis) => blend((i) => points[i][axis])));
        expect(
          cloth
            .point(
              blend((i) => uvs[2 * i]),
              blend((i) => uvs[2 * i + 1]),
            )
            .distanceTo(expected),
        ).toBeLessThan(1e-6);
        const [a, b, c] = corners.map((i) => points[i]);
        expect(
          b
            .sub(a)
            .cross(c.sub(a))
            .normalize()
            .dot(Vec3.fromArray(normals, 3 * corners[0])),
        ).toBeGreaterThan(0.95);
      }
    });
  });

  describe('wind', () => {
    test('holds a cape at the angle where its drag balances its weight, and `wind` scales it', () => {
      const world = makeWorld();
      const [cape, sheltered] = [1, 0].map((wind) => new Cloth(world, { ...CAPE, wind, damping: 2 }, AT_ORIGIN));
      Cloth.setWind(world, [0, 0, 2]);
      run(world, 4);
      const { y, z } = cape.point(0.5, 1);
      expect(z / -y).toBeCloseTo((0.72 * 1.1 * 2 ** 2) / (0.5 * GRAVITY), 1);
      expect(Math.abs(sheltered.point(0.5, 1).z)).toBeLessThan(0.005);
    });

    test('5 m/s stands a flag out, and only gusts keep a cape moving', () => {
      const roamingIn = (gust) => {
        const world = makeWorld();
        const flag = new Cloth(world, { width: 1.2, height: 0.8, pin: 'left', weight: 0.2 }, AT_ORIGIN);
        const cape = new Cloth(
          world,
          { ...CAPE, wind: 0.4 },
          { position: [0, 0, 0], rotation: Quat.fromAxisAngle(Vec3.Y, 1.6) },
        );
        Cloth.setWind(world, [5, 0, 0], gust);
        run(world, 3);
        const hems = [];
        run(world, 1.5, () => hems.push(cape.point(0.5, 1).x));
        expect(flag.point(1, 0.5).x).toBeGreaterThan(0.9);
        return Math.max(...hems) - Math.min(...hems);
      };
      expect(roamingIn(0)).toBeLessThan(0.01);
      expect(roamingIn(0.5)).toBeGreaterThan(0.05);
    });
  });

  describe('limits', () => {
    test('swing limits grow down the rows, and follow their scale without flinging the sheet', () => {
      const world = makeWorld();
      const cape = new Cloth(world, { ...CAPE, swingTop: 0.03, swingBottom: 0.5 }, AT_ORIGIN);
      const [rest, uvs] = [pointsOf(cape), cape.uvs()];
      const usedShare = () =>
        most(pointsOf(cape), (point, i) => point.distanceTo(rest[i]) / (0.03 + 0.47 * uvs[2 * i + 1]));
      Cloth.setWind(world, [0, 0, 12], 0.5);
      for (const scale of [1, 1.5, 0.5]) {
        cape.setSwingScale(scale);
        run(world, 0.7, (time) => time > 0.1 && expect(cape.point(0.5, 1).z).toBeGreaterThan(0.05));
        expect(usedShare() / scale).toBeCloseTo(1, 1);
      }
    });

    test('a backstop turns and travels with the frame', () => {
      const world = makeWorld();
      const frameAt = (x) => ({ position: [x, 0, 0], rotation: Quat.fromAxisAngle(Vec3.Y, Math.PI / 2) });
      const [stopped, free] = [0.02, undefined].map((backstop) => new Cloth(world, { ...CAPE, backstop }, frameAt(0)));
      for (let step = 1; step <= 60; step++) {
        for (const cape of [stopped, free]) cape.pin(frameAt(3 * step * STEP));
        world.step(STEP);
        expect(least(pointsOf(stopped), ({ x }) => x - 3 * step * STEP)).toBeGreaterThan(-0.0201);
      }
      expect(free.point(0.5, 1).x).toBeLessThan(1.5 - 0.3);
    });
  });

  describe('its pin', () => {
    test('arrives at the end of the update, or of the step whose driver set it', () => {
      const world = makeWorld();
      const cape = new Cloth(world, CAPE, AT_ORIGIN);
      const seen = [];
      const look = () => seen.push(Number(cape.point(0.5, 0).x.toFixed(5)));
      cape.pin({ position: [0.4, 0, 0] });
      world.stepTicks(4, { beginStep: look });
      world.stepTicks(3, { beginStep: () => look() && cape.pin({ position: [seen.length / 8, 0, 0] }) });
      expect(seen).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.625, 0.75]);
    });

    test('a jump of over 4 m carries the sheet, and a shorter one drags it', () => {
      const world = makeWorld();
      const [stayed, jumped, teleported, dragged] = [0, 1, 2, 3].map(() => new Cloth(world, CAPE, AT_ORIGIN));
      for (const cape of [stayed, jumped, teleported, dragged]) cape.push([0, -1, 0], 0.7, [0, 0, 2]);
      run(world, 0.2);
      const turn = Quat.fromAxisAngle(Vec3.Y, 2);
      jumped.pin({ position: [0, 0, 4.1], rotation: turn });
      teleported.teleport({ position: [0, 0, 1], rotation: turn });
      dragged.pin({ position: [0, 0, 3.9] });
      run(world, 0.1);
      const hem = turn.rotate(stayed.point(0.3, 1));
      expect(jumped.point(0.3, 1).distanceTo(hem.addScaled(Vec3.Z, 4.1))).toBeLessThan(0.002);
      expect(teleported.point(0.3, 1).distanceTo(hem.add(Vec3.Z))).toBeLessThan(0.002);
      expect(dragged.point(0.5, 1).y).toBeGreaterThan(stayed.point(0.5, 1).y + 0.1);
      run(world, 4);
      expect(stretchOf(dragged, CAPE)).toBeLessThan(0.02);
    });

    test('a push acts only within its radius', () => {
      const world = makeWorld();
      const cloth = new Cloth(world, { width: 2, height: 1 }, AT_ORIGIN);
      cloth.push([-0.5, -0.5, 0], 0.3, [0, 0, 3]);
      world.step(STEP);
      expect(cloth.point(0.25, 0.5).z / (3 * STEP)).toBeCloseTo(1, 0.6);
      expect(Math.abs(cloth.point(0.75, 0.5).z)).toBeLessThan(0.001);
    });
  });

  describe('bodies', () => {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? 0.3 : -0.3, i & 2 ? 0.3 : -0.3, i & 4 ? 0.3 : -0.3]);
    const faces = ['0462', '1375', '0154', '2673', '0231', '4576'].flatMap(([a, b, c, d]) =>
      [a, b, c, a, c, d].map(Number),
    );
    const clearOfCube = ({ x, y, z }) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) - 0.3;
    const ends = [new Vec3(-0.2, 0, 0), new Vec3(0.2, 0, 0)];
    test.each([
      ['sphere', () => new BodyShape.Sphere([0, 0, 0], 0.3), (point) => point.length() - 0.3],
      ['capsule', () => new BodyShape.Capsule(...ends, 0.3), (point) => distanceFromSegment(point, ...ends) - 0.3],
      ['box', () => new BodyShape.Box([0, 0, 0], Quat.IDENTITY, [0.3, 0.3, 0.3]), clearOfCube],
      ['hull', () => new BodyShape.Hull(corners), clearOfCube],
      ['mesh', () => new BodyShape.Mesh(corners, faces), clearOfCube],
    ])('a tarp drapes over a turned %s and down to the ground, and never enters either', (_, makeShape, clearance) => {
      const [center, turn] = [new Vec3(5, 0.3, -7), Quat.fromAxisAngle(Vec3.Y, 0.5)];
      const world = makeWorld([Body.compound([makeShape()], 0).teleport(center, turn)]);
      world.addGroundPlane();
      const tarp = new Cloth(
        world,
        { width: 1.6, height: 1.6, pin: 'none', weight: 0.8, detail: 0.08 },
        level([4.2, 1.5, -7.8]),
      );
      for (let look = 0; look < 20; look++) {
        run(world, 0.1);
        expect(
          least(pointsOf(tarp), (point) => Math.min(point.y, clearance(turn.unrotate(point.sub(center))))),
        ).toBeGreaterThan(0.01);
      }
      expect(tarp.point(0.5, 0.5).y).toBeCloseTo(0.6 + 0.4 * 0.08, 1.5);
      expect(least(pointsOf(tarp), ({ y }) => y)).toBeCloseTo(0.4 * 0.08, 3);
    });

    test('friction holds it on a slope that is gentler than its coefficient, and it rides a platform', () => {
      const platform = Body.kinematic([new BodyShape.Box([0, 0, 0], Quat.IDENTITY, [2, 0.5, 2])]).at(0, -0.5, 0);
      const world = makeWorld([platform]);
      const lay = (friction) =>
        new Cloth(world, { width: 0.3, height: 0.3, pin: 'none', weight: 5, friction }, level([0, 0.02, 0]));
      const [rough, smooth] = [lay(0.6), lay(0.4)];
      world.setGravity([0, -10, 5]);
      run(world, 0.6);
      expect(rough.point(0, 0).z).toBeLessThan(0.003);
      expect(smooth.point(0, 0).z).toBeGreaterThan(0.12);
      world.setGravity([0, -10, 0]);
      platform.moveTo([1, 0, 0], null, 1);
      run(world, 1);
      expect(rough.point(0, 0).x).toBeGreaterThan(0.9);
      expect(rough.point(0, 0).y).toBeCloseTo(0.52, 3);
    });

    test.each([3, 40])('a ball at %d m/s pushes it aside, and neither the ball nor a ray feels it', (speed) => {
      const balls = [0, 1].map(() => Body.sphere(0.15, 1).at(0, -0.6, -0.5).gravityScale(0));
      const [world, bare] = balls.map((ball) => makeWorld([ball]));
      const [curtain, ignoring, masked] = [{}, {}, { mask: [Layer.STATIC] }].map(
        (more) => new Cloth(world, { ...CAPE, ...more }, AT_ORIGIN),
      );
      ignoring.ignore(balls[0]);
      expect(world.raycast([0, -0.2, -1], [0, 0, 1], 2)).toBeNull();
      for (const ball of balls) ball.setLinearVelocity([0, 0, speed]);
      for (const each of [world, bare]) each.stepTicks(Math.ceil(0.7 / speed / STEP));
      expect(most(pointsOf(curtain), ({ z }) => z)).toBeGreaterThan(0.3);
      for (const cloth of [ignoring, masked]) expect(most(pointsOf(cloth), ({ z }) => z)).toBeLessThan(0.005);
      expect(balls[0].position()).toEqual(balls[1].position());
    });

    test('a fast ball that misses it by 3 cm leaves it still', () => {
      const ball = Body.sphere(0.1, 1).at(-2, -0.5, 0.15).gravityScale(0);
      const world = makeWorld([ball]);
      const curtain = new Cloth(world, CAPE, AT_ORIGIN);
      ball.setLinearVelocity([40, 0, 0]);
      run(world, 0.15);
      expect(most(pointsOf(curtain), ({ z }) => Math.abs(z))).toBeLessThan(0.002);
    });

    test('a sheet that is made inside a body comes out gently, and sensors leave it alone', () => {
      const world = makeWorld([Body.box([2, 2, 1], 0).at(0, 0, -0.8), Body.sphere(1, 0).at(0, 0, 0.3).sensor(true)]);
      world.setGravity([0, 0, 0]);
      const cloth = new Cloth(world, { width: 0.4, height: 0.4, pin: 'none', weight: 100, damping: 0 }, AT_ORIGIN);
      run(world, 0.25);
      expect(cloth.point(0.5, 0.5).z).toBeCloseTo(2 * 0.25, 1.5);
    });
  });

  describe("a wearer's capsules", () => {
    test('a blade that sweeps through at 18 m/s takes the sheet along', () => {
      const world = makeWorld();
      const cape = new Cloth(world, CAPE, AT_ORIGIN);
      expect([cape.addCapsule('elbow', null, 0.05), cape.addCapsule('hand', 'tip', 0.04)]).toEqual([0, 1]);
      const pose = (z) => ({ elbow: [5, 0, 0], hand: [-1, -0.5, z], tip: [1, -0.5, z] });
      for (const z of [-0.15, 0.15]) {
        cape.follow(wearerWith(pose(z)));
        world.step(1 / 60);
      }
      const ends = [new Vec3(-1, -0.5, 0.15), new Vec3(1, -0.5, 0.15)];
      expect(least(pointsOf(cape), (point) => distanceFromSegment(point, ...ends))).toBeGreaterThan(0.059);
      for (const u of [0, 0.5, 1]) expect(cape.point(u, 0.5).z).toBeGreaterThan(0.18);
    });

    test("they take the wearer's placement and units, and one that holds the pinned edge is warned of once", () => {
      const [world, onWarning] = [makeWorld(), jest.fn()];
      const cape = new Cloth(world, { ...CAPE, onWarning }, { position: [7, 0, 0] });
      cape.addCapsule('hip', '', 0.2);
      const wearer = {
        ...wearerWith({ hip: [0, -60, -10] }),
        placement: () => ({ position: [7, 0, 0] }),
        metresPerUnit: () => 0.01,
      };
      cape.follow(wearer);
      run(world, 1);
      expect(least(pointsOf(cape), (point) => point.distanceTo(new Vec3(7, -0.6, -0.1)))).toBeCloseTo(0.22, 3);
      expect(onWarning).not.toHaveBeenCalled();
      for (let again = 0; again < 2; again++) cape.follow(wearer, { position: [7, 0.5, 0] });
      expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/sphere at .hip. holds the cloth's pinned edge/)]]);
    });
  });
});
