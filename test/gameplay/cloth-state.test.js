const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Cloth, GenericRigidBody: Body, NativeBox3D, RigidBodyWorld } = require('tumblebone');
const { requireAddon } = require('../../dist/binding/load');
const { hangSheets } = require('../support/gameplay/cloth-scene');
const { describeEngines } = require('../support/engines');

const AT_ORIGIN = { position: [0, 0, 0] };
const SMALL = { width: 0.3, height: 0.3 };

const bitsOf = (world) =>
  Cloth.all(world).map((cloth) => requireAddon().hash(new Uint8Array(cloth.positions().buffer)).toString(16));
const failure = (code, pattern = /./) => expect.objectContaining({ code, message: expect.stringMatching(pattern) });

/** Those of `hangSheets` after 120 steps. A change to them changes users' results. */
const PINNED_BITS = ['5f3aa9364ca71c5a', '9002dd5649f8535f', '27c44653b67328df'];

test.each(NativeBox3D.simdLevels())('cloth has the pinned bits with %s', (simd) => {
  const world = RigidBodyWorld.create({ engine: 'embedded', simd });
  hangSheets(world);
  world.stepTicks(120);
  expect(bitsOf(world)).toEqual(PINNED_BITS);
  world.close();
});

describeEngines('the state of cloth', ({ makeWorld }) => {
  test('is the same on every engine, at a far origin, and off the main thread', async () => {
    const worlds = [makeWorld(), makeWorld([], { origin: [3e7, 64, -3e7] })];
    const [, { flag }] = worlds.map(hangSheets);
    worlds[0].stepTicks(120);
    worlds[1].setMaxFixedStepsPerUpdate(120);
    await worlds[1].stepAsync(1);
    for (const world of worlds) expect(bitsOf(world)).toEqual(PINNED_BITS);
    expect(flag.point(0, 0).toArray()).toEqual([3e7 - 3, 66, -3e7]);
  });

  test('is restored exactly, in place and in a fresh world, with targets that were still to be reached', () => {
    const [world, fresh] = [makeWorld(), makeWorld()];
    const { cape, flag, tarp } = hangSheets(world);
    world.stepTicks(50);
    cape.pin({ position: [0.2, 2, 0] });
    const [bytes, hash] = [world.snapshot(), world.stateHash()];
    world.stepTicks(60);
    const expected = bitsOf(world);

    flag.close();
    cape.setSwingScale(2);
    Cloth.setWind(world, [0, 0, 0]);
    const later = new Cloth(world, SMALL, AT_ORIGIN);
    for (const each of [world, fresh]) {
      each.restore(bytes);
      expect(each.stateHash()).toBe(hash);
      each.stepTicks(60);
      expect(bitsOf(each)).toEqual(expected);
    }
    expect([cape, flag, tarp, later].map((cloth) => cloth.closed())).toEqual([false, false, false, true]);
    expect(Cloth.all(world)[0]).toBe(cape);
    expect(Cloth.all(fresh).map((cloth) => cloth.id())).toEqual([1, 2, 3]);
    expect(() => Cloth.all(fresh)[0].follow({ anchorTransform: () => null })).toThrow('左足');
    fresh.restore(makeWorld().snapshot());
    expect([Cloth.all(fresh), Cloth.wind(fresh).gust, fresh.stateHash()]).toEqual([[], 0, makeWorld().stateHash()]);
  });

  test('the hash sees each thing that a later step depends on', () => {
    const world = makeWorld([Body.sphere(1, 0)]);
    const cloth = new Cloth(world, SMALL, AT_ORIGIN);
    const hashes = [
      () => {},
      () => cloth.push([0, -0.2, 0], 1, [0, 0, 1]),
      () => cloth.pin({ position: [1, 0, 0] }),
      () => cloth.setSwingScale(2),
      () => cloth.ignore(world.bodies()),
      () => cloth.addCapsule('a', null, 0.1),
      () => cloth.follow({ anchorTransform: () => ({ position: [5, 5, 5] }) }),
      () => Cloth.setWind(world, [1, 0, 0]),
    ].map((change) => [change(), world.stateHash()][1]);
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  test('a stored snapshot opens', () => {
    const world = makeWorld();
    world.restore(readFileSync(join(__dirname, '../fixtures/snapshot-cloth-1.bin')));
    const [cape, flag, tarp] = Cloth.all(world);
    expect([cape.swingScale(), flag.columns(), tarp.rows(), Cloth.wind(world).gust]).toEqual([0.8, 10, 10, 0.5]);
    world.stepTicks(60);
    expect(flag.point(0, 1).toArray()).toEqual([-3, 1.5, 0]);
    expect(flag.point(1, 0).x).toBeGreaterThan(-2.6);
  });

  test('a damaged section is refused and changes nothing, or else leaves a sheet that stays finite', () => {
    const world = makeWorld([Body.sphere(1, 0)]);
    const cloth = new Cloth(world, { ...SMALL, detail: 0.3, swingBottom: 1 }, AT_ORIGIN);
    cloth.ignore(world.bodies());
    cloth.addCapsule('a', 'b', 0.1);
    const sound = Buffer.from(world.snapshot());
    const start = sound.indexOf('\x05cloth') + 10;
    const size = sound.readUInt32LE(start - 4);
    let refusals = 0;
    for (let at = 0; at < size; at += at < 300 || at > size - 100 ? 1 : 37) {
      const bytes = Buffer.from(sound);
      bytes[start + at] = at % 3 === 0 ? 0xff : 0x7f;
      bytes.writeBigUInt64LE(requireAddon().hash(bytes.subarray(20)), 12);
      const hash = world.stateHash();
      try {
        world.restore(bytes);
      } catch (error) {
        expect([error.code, world.stateHash()]).toEqual(['INVALID_SNAPSHOT', hash]);
        refusals++;
      }
      world.stepTicks(2);
      expect(Cloth.all(world)[0].positions().every(Number.isFinite)).toBe(true);
    }
    expect(refusals).toBeGreaterThan(80);
  });

  test('at the ends of every range it stays finite, and can be restored', () => {
    for (const size of [0.01, 50]) {
      for (const pin of ['corners', 'none']) {
        const world = makeWorld([Body.sphere(size, 0)], { hertz: size === 50 ? 10 : 1000 });
        const cloth = new Cloth(
          world,
          { width: size, height: 0.01, detail: size / 4, pin, weight: 0.001, bend: 1, wind: 10 },
          AT_ORIGIN,
        );
        world.setGravity([1e6, -1e6, 0]);
        Cloth.setWind(world, [200, 200, -200], 1);
        for (let step = 0; step < 30; step++) {
          cloth.push([0, 0, 0], 1e6, [1e6, 0, -1e6]);
          cloth.pin({ position: [step % 5 ? 1e5 - 3 * step : -1e5, 0, 0], rotation: [step % 2, 0, 1, 0] });
          world.restore(world.snapshot());
          world.stepTicks(1);
        }
        expect([...cloth.positions(), ...cloth.normals()].every(Number.isFinite)).toBe(true);
      }
    }
  });

  test('bad input is refused by name, and changes nothing', () => {
    const world = makeWorld();
    const { cape } = hangSheets(world);
    const hash = world.stateHash();
    const make = (more, frame = AT_ORIGIN) => new Cloth(world, { ...SMALL, ...more }, frame);
    const numbers = [
      'width',
      'height',
      'weight',
      'bend',
      'damping',
      'wind',
      'friction',
      'detail',
      'thickness',
      'backstop',
      'swingTop',
      'swingBottom',
    ];
    const cases = [
      ...numbers.flatMap((name) =>
        [Number.NaN, -2, Infinity, '1', null].map((value) => [name, () => make({ [name]: value })]),
      ),
      ['world', () => new Cloth({}, SMALL, AT_ORIGIN)],
      ['options', () => new Cloth(world, null, AT_ORIGIN)],
      ['frame', () => new Cloth(world, SMALL)],
      ['frame.position', () => make({}, { position: [0, 2e5, 0] })],
      ['pin', () => make({ pin: 'right' })],
      ['mask', () => make({ mask: 'all' })],
      ['onWarning', () => make({ onWarning: 1 })],
      ['wieght.*weight', () => make({ wieght: 1 })],
      ['swingBottom', () => make({ swingTop: 0.1 })],
      ['backstop', () => make({ pin: 'none', backstop: 0.1 })],
      ['velocity', () => Cloth.setWind(world, [201, 0, 0])],
      ['gust', () => Cloth.setWind(world, [1, 0, 0], 2)],
      ['frame.rotation', () => cape.pin({ position: [9, 0, 0], rotation: [0, 0, 0, 0] })],
      ['frame.position', () => cape.teleport({ position: [Number.NaN, 0, 0] })],
      ['radius', () => cape.push([0, 0, 0], 0, [1, 0, 0])],
      ['scale', () => cape.setSwingScale(-1)],
      ['ignore', () => cape.ignore([world.bodies()[1], 'wall'])],
      ['boneA', () => cape.addCapsule('', null, 1)],
      ['radius', () => cape.addCapsule('a', 'b', Number.NaN)],
      ['wearer', () => cape.follow({})],
      ['foot', () => cape.follow({ anchorTransform: (name) => (name === 'foot' ? null : AT_ORIGIN) })],
      ['placement', () => cape.follow({ anchorTransform: () => AT_ORIGIN }, null)],
      ['^v ', () => cape.point(0, 1.1)],
      ['side', () => cape.normals('lining')],
    ];
    for (const [name, call] of cases) expect(call).toThrow(failure('INVALID_ARGUMENT', new RegExp(name)));
    expect(() => make({ detail: 1e-9 })).toThrow(failure('LIMIT_EXCEEDED', /detail/));
    expect(world.stateHash()).toBe(hash);
    for (let count = 1; count < 24; count++) cape.addCapsule('a', 'b', 0.1);
    expect(() => cape.addCapsule('a', 'b', 0.1)).toThrow(failure('LIMIT_EXCEEDED', /24/));
  });

  test('a closed sheet frees its memory and throws, as does one whose world is closed or stepping', async () => {
    const world = makeWorld();
    const held = requireAddon().allocatedBytes();
    const cloth = new Cloth(world, { width: 2, height: 2 }, AT_ORIGIN);
    const bytes = requireAddon().allocatedBytes() - held;
    cloth.close();
    cloth.close();
    expect(requireAddon().allocatedBytes() - held).toBeLessThan(bytes / 100);
    const expectRefusals = (sheet, expected) => {
      const calls = {
        pin: [AT_ORIGIN],
        teleport: [AT_ORIGIN],
        push: [[0, 0, 0], 1, [0, 0, 0]],
        setSwingScale: [1],
        ignore: [[]],
        addCapsule: ['a', 'b', 1],
        follow: [{}],
        point: [0, 0],
      };
      for (const name of [...Object.keys(calls), 'swingScale', 'positions', 'normals', 'uvs', 'indices', 'stretch']) {
        expect(() => sheet[name](...(calls[name] ?? []))).toThrow(expected);
      }
    };
    expectRefusals(cloth, failure('INVALID_STATE', /closed/));
    const other = new Cloth(world, SMALL, AT_ORIGIN);
    const stepping = world.stepAsync(1 / 60);
    expectRefusals(other, failure('INVALID_STATE', /stepping/));
    await stepping;
    world.close();
    expectRefusals(other, failure('WORLD_CLOSED'));
    expect(other.closed()).toBe(true);
  });
});
