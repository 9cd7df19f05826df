// A module builds the world with the game's own code, and names what the assertions are about.
import { GenericRigidBody, RigidBodyWorld } from 'tumblebone';

export default {
  name: 'A serve that clears the net scores',
  duration: '2 s',
  sweep: { lift: [4, 5] },
  build({ engine, parameters }) {
    const world = RigidBodyWorld.create({ engine });
    const court = world.addGroundPlane();
    const net = world.addStaticBoxCollider([2.95, 0, -3], [3.05, 1, 3]);
    const ball = GenericRigidBody.sphere(0.1, 0.3).at(0, 1, 0).gravityScale(0);
    world.add(ball);
    let score = 0;
    const serve = () => ball.gravityScale(1).setLinearVelocity([6, parameters.lift, 0]);
    const step = (seconds) => {
      world.step(seconds);
      if (ball.position().x > 3 && ball.position().y < 0.11) score = 1;
    };
    return { world, step, court, net, ball, game: { serve, score: () => score } };
  },
  actions: [{ at: '0.25 s', on: 'game', call: 'serve' }],
  expect: [
    { never: 'ball.touching(net)' },
    { by: '1.5 s', that: 'ball.touching(court)' },
    { at: 'end', that: 'game.score', is: 1 },
  ],
};
