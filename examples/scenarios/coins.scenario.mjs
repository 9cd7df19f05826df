// A module can hand over a World2D, and name its bodies and joints.
import { World2D } from 'tumblebone';

export default {
  name: 'The ball takes the coin on the track, leaves the one above it, and trips the goal',
  duration: '6 s',
  build({ engine }) {
    const world = new World2D({ engine });
    world.addChain([0, 420, 200, 540, 400, 620, 600, 660, 1260, 660, 1260, 500]);
    const ball = world.addCircle([40, 400], 18);
    const [low, high] = [635, 520].map((y) => world.addSensor([700, y], 30, 30));
    const goal = world.addSensor([1150, 610], 20, 100);
    let score = 0;
    const step = (seconds) => {
      world.step(seconds);
      for (const { type, sensor } of world.sensorEvents())
        if (type === 'enter' && sensor !== goal && world.remove(sensor)) score++;
    };
    return { world, step, ball, low, high, goal, game: { score: () => score } };
  },
  expect: [
    { inOrder: [{ that: 'low.exists', is: false }, 'goal.contains(ball)'] },
    { always: 'high.exists' },
    { at: 'end', that: 'game.score', is: 1 },
  ],
};
