const { GenericRigidBody: Body } = require('tumblebone');
const { describeEngines } = require('../support/engines');

describeEngines('stacks', ({ makeWorld }) => {
  test('the top of a pyramid forty boxes high drifts under 25 mm in five seconds', () => {
    const world = makeWorld();
    world.setSimulationHertz(60);
    world.setSleepingEnabled(false);
    world.addStaticBoxCollider([-50, -2, -50], [50, 0, 50], 0.6);
    for (let row = 0; row < 40; row++) {
      for (let i = 0; i < 40 - row; i++) {
        world.add(
          Body.box([0.5, 0.5, 0.5], 1)
            .at(i - (39 - row) / 2, 0.5 + row, 0)
            .friction(0.6),
        );
      }
    }
    for (let step = 0; step < 300; step++) world.step(1 / 60);
    const { x, y, z } = world.bodies().at(-1).position();
    expect(Math.hypot(x, z)).toBeLessThan(0.025);
    expect(y).toBeGreaterThan(39.25);
  });
});
