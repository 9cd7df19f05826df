// A hero runs over a hill, jumps a pit and shoves a crate: node dist/examples/gameplay/platformer.js [OUT.svg]
import { World2D } from 'tumblebone';
import { drawBody, writePicture } from './2d/picture';

const [RUN_SPEED, JUMP_SPEED] = [260, 260];

const world = new World2D();
world.addChain([0, 660, 160, 660, 260, 640, 320, 640, 420, 660, 600, 660, 600, 720]);
world.addBox([1040, 660], 480, 120, 'static');
const crate = world.addBox([1000, 580], 40, 40);
// Without friction, the hero does not cling to a wall that he runs into.
const hero = world.addCapsule([80, 600], 56, 14).fixedRotation(true).friction(0);

function frame(move: number, wantsJump: boolean, seconds: number): void {
  const fall = wantsJump && hero.onGround() ? -JUMP_SPEED : hero.velocity().y;
  hero.setVelocity([move * RUN_SPEED, fall]);
  world.step(seconds);
}

const trail: string[] = [];
for (let count = 0; count < 360; count++) {
  const { x } = hero.position();
  frame(count > 30 && x < 990 ? 1 : 0, x > 540 && x < 600, 1 / 60);
  if (count % 10 === 0) trail.push(drawBody(hero, 0.25));
}

const place = hero.onGround() ? 'on the ledge' : 'in the air';
console.log(`The hero is ${place}, and has pushed the crate ${(crate.position().x - 1000).toFixed(0)} px.`);
writePicture(process.argv[2], [...trail, ...world.bodies().map((body) => drawBody(body))]);
