const { World2D } = require('tumblebone');
const { describeFlat, fillPlayground } = require('../../support/gameplay/flat');

const P = [1, 2];
const SQUARE = [0, 0, 10, 0, 10, 10, 0, 10];

/** Sound arguments for each method that takes any, by name. */
const WORLD_CALLS = (a, b) => ({
  setGravity: { gravity: P },
  addBox: { center: P, width: 5, height: 5, type: 'static' },
  addCircle: { center: P, radius: 5, type: 'dynamic' },
  addCapsule: { center: P, height: 20, radius: 5, type: 'kinematic' },
  addPolygon: { position: P, points: SQUARE, type: 'dynamic' },
  addChain: { points: SQUARE, looped: true },
  addSensor: { center: P, width: 5, height: 5 },
  addRevoluteJoint: { bodyA: a, bodyB: b, anchor: P },
  addPrismaticJoint: { bodyA: a, bodyB: b, anchor: P, axis: P },
  addDistanceJoint: { bodyA: a, bodyB: b, anchorA: P, anchorB: [9, 9] },
  addWeldJoint: { bodyA: a, bodyB: b, anchor: P },
  addMouseJoint: { body: a, grip: P },
  raycast: { from: P, to: [9, 9] },
  overlapBox: { center: P, width: 5, height: 5 },
  overlapCircle: { center: P, radius: 5 },
  bodyById: { id: 1 },
  jointById: { id: 1 },
  bodiesByTag: { tag: 1 },
  stepTicks: { count: 1 },
  remove: { item: b },
});
const BODY_CALLS = {
  addBox: { center: P, width: 5, height: 5, angle: 1 },
  addCircle: { center: P, radius: 5 },
  setPosition: { position: P },
  setAngle: { angle: 1 },
  setVelocity: { velocity: P },
  setAngularVelocity: { speed: 1 },
  applyImpulse: { impulse: P, worldPoint: P },
  applyForce: { force: P, worldPoint: P },
  applyTorque: { torque: 1 },
  density: { density: 2 },
  friction: { friction: 1 },
  restitution: { restitution: 1 },
  gravityScale: { gravityScale: 2 },
  tag: { tag: 1 },
  fixedRotation: { enabled: true },
  continuous: { enabled: true },
  damping: { linear: 1, angular: 1 },
  filter: { category: 1, mask: 1 },
};
const JOINT_CALLS = { setMotor: { speed: 1, maxEffort: 1 }, setLimits: { lower: -1, upper: 1 } };
const BAD = [Number.NaN, Infinity, '1', [1, Number.NaN], [1, 2, 3], { x: 1 }];

describeFlat('misuse of a 2D world', ({ makeWorld }) => {
  test('each bad argument is named, and changes nothing', () => {
    const world = fillPlayground(makeWorld());
    const [, , cart, wheel] = world.bodies();
    for (const [subject, calls] of [
      [world.joints()[0], JOINT_CALLS],
      [world.joints()[4], { setTarget: { target: P } }],
      [cart, BODY_CALLS],
      [world, WORLD_CALLS(cart, wheel)],
    ]) {
      for (const [method, sound] of Object.entries(calls)) {
        const hash = world.stateHash();
        const call = (changes) => subject[method](...Object.values({ ...sound, ...changes }));
        for (const name of Object.keys(sound))
          for (const bad of BAD) expect(() => call({ [name]: bad })).toFailWith('INVALID_ARGUMENT', new RegExp(name));
        expect(world.stateHash()).toBe(hash);
        call({});
      }
    }
  });

  test('what makes no sense is refused', () => {
    const world = fillPlayground(makeWorld());
    const [chain, , cart] = world.bodies();
    const hash = world.stateHash();
    for (const [work, pattern] of [
      [() => world.addPolygon(P, [0, 0, 20, 0, 10, 5, 10, 20]), /points\[2\].*convex/],
      [() => world.addPolygon(P, [0, 0, 10, 10, 20, 20]), /wide/],
      [() => world.addPolygon(P, Array(18).fill(1)), /3 to 8/],
      [() => world.addChain([0, 0, 1, 1, 2, 2]), /from 4/],
      [() => world.addChain(Array(8).fill(1)), /more than one place/],
      [() => world.addCapsule(P, 20, 11), /height/],
      [() => world.addWeldJoint(cart, cart, P), /another body/],
      [() => world.addWeldJoint(cart, makeWorld().addCircle(P, 1), P), /bodyB.*another world/],
      [() => world.addPrismaticJoint(null, cart, P, [0, 0]), /axis/],
      [() => world.addMouseJoint(chain, P), /dynamic/],
      [() => world.joints()[0].setLimits(1, -1), /upper/],
      [() => world.setDefaults({ bounce: 1 }), /restitution/],
      [() => world.setDefaults({ friction: 1, density: 0 }), /density/],
      [() => world.raycast(P, [0, 0], { masks: 1 }), /mask/],
      [() => new World2D({ scale: 1 }), /pixelsPerMeter/],
      [() => new World2D({ pixelsPerMeter: 0 }), /pixelsPerMeter/],
    ])
      expect(work).toFailWith('INVALID_ARGUMENT', pattern);
    expect(() => world.joints()[3].setMotor(1, 1)).toFailWith('INVALID_STATE', /weld joint does not have a motor/);
    expect(() => chain.setVelocity(P)).toFailWith('INVALID_STATE', /static/);
    expect(world.stateHash()).toBe(hash);
  });

  test('removed objects and closed worlds throw', () => {
    const world = fillPlayground(makeWorld());
    const [[, , cart, wheel, hero], [hinge, slider]] = [world.bodies(), world.joints()];
    const expectAll = (subject, calls, code) => {
      for (const [method, sound] of Object.entries(calls))
        expect(() => subject[method](...Object.values(sound))).toFailWith(code);
    };
    const readings = { position: {}, angle: {}, velocity: {}, onGround: {}, mass: {}, shapes: {} };
    world.remove(cart);
    world.addCircle(P, 5);
    expect([cart.valid(), cart.id(), cart.tag(), hinge.valid()]).toEqual([false, null, 3, false]);
    expectAll(cart, { ...BODY_CALLS, ...readings }, 'INVALID_STATE');
    expectAll(hinge, JOINT_CALLS, 'INVALID_STATE');
    world.close();
    expectAll(wheel, { ...BODY_CALLS, ...readings }, 'WORLD_CLOSED');
    expectAll(slider, JOINT_CALLS, 'WORLD_CLOSED');
    expectAll(world, { ...WORLD_CALLS(wheel, hero), bodies: {}, snapshot: {}, sensorEvents: {} }, 'WORLD_CLOSED');
  });
});
