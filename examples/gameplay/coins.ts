// A ball collects the coins in its way, and trips the goal: node dist/examples/gameplay/coins.js [OUT.svg]
import { World2D } from 'tumblebone';
import { drawBody, writePicture } from './2d/picture';

const [SCENERY, PLAYER] = [1, 2];
const COIN = 1;

const world = new World2D();
world.addChain([0, 420, 200, 540, 400, 620, 600, 660, 1260, 660, 1260, 500]);
const ball = world.addCircle([40, 400], 18).filter(PLAYER, SCENERY);
for (const place of [
  [300, 555],
  [500, 615],
  [700, 635],
  [700, 520],
  [900, 635],
])
  world.addSensor(place, 30, 30).tag(COIN).filter(SCENERY, PLAYER);
const goal = world.addSensor([1150, 610], 20, 100).filter(SCENERY, PLAYER);

const taken: string[] = [];
let hasFinished = false;
while (!hasFinished && world.tick() < 600) {
  world.step(1 / 60);
  for (const { type, sensor } of world.sensorEvents()) {
    if (type !== 'enter') continue;
    hasFinished ||= sensor === goal;
    // A long frame can report a coin twice.
    if (sensor.tag() !== COIN || !sensor.valid()) continue;
    taken.push(drawBody(sensor, 0.25) + drawBody(ball, 0.25));
    world.remove(sensor);
  }
}

console.log(`${taken.length} coins taken and ${world.bodiesByTag(COIN).length} left, in ${world.tick()} ticks.`);
writePicture(process.argv[2], [...taken, ...world.bodies().map((body) => drawBody(body))]);
