const { inspect } = require('node:util');
const { BallJoint, GenericRigidBody: Body, RigidBodyWorld } = require('tumblebone');

const shown = (value) => inspect(value, { breakLength: Infinity, compact: true });
const ball = () => Body.sphere(0.5, 2).at(0, 4, 0).tag(7);

test('bodies, joints, colliders and worlds print what a user knows them by', () => {
  const [world, body] = [new RigidBodyWorld({ engine: 'embedded' }), ball()];
  expect(shown(body)).toBe(
    "GenericRigidBody { id: null, tag: 7, type: 'dynamic', mass: 2, " +
      'position: Vec3 { x: 0, y: 4, z: 0 }, linearVelocity: Vec3 { x: 0, y: 0, z: 0 } }',
  );
  const ground = world.addGroundPlane(0).tag(3);
  world.add(body);
  expect(shown(ground)).toBe(`StaticCollider { id: ${ground.id()}, tag: 3, layer: ${ground.layer()} }`);
  expect(shown(BallJoint.between(body, null).build())).toBe(
    `BallJoint { id: null, bodyA: ${shown(body)}, bodyB: null }`,
  );
  expect(shown(world.raycast([0, 9, 0], [0, -1, 0], 9))).toContain(`body: ${shown(body)}`);
  expect(shown(world)).toBe("RigidBodyWorld { engine: 'embedded', tick: 0, bodyCount: 1 }");
  world.close();
  expect(shown(world)).toBe('RigidBodyWorld { closed: true }');
});

test('printing during an asynchronous step does not throw', async () => {
  const [world, body] = [new RigidBodyWorld(), ball()];
  world.add(body);
  const stepping = world.stepAsync(1 / 60);
  const during = shown(body);
  await stepping;
  world.close();
  expect(during).toMatch(/^GenericRigidBody <The world is stepping/);
});
