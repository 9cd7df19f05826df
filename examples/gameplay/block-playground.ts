// At the world border, a player spawns blocks, pushes one along, and jumps on to it.
import { BlockCommands, BlockPhysics, RigidBodyWorld, Vec3, VoxelTerrain } from 'tumblebone';

const BORDER = 29_999_984;
const GROUND = 64;
const TICK = 1 / 20;
const CUBE = [[0, 0, 0, 1, 1, 1]];
const STAIRS = [
  [0, 0, 0, 1, 0.5, 1],
  [0.5, 0.5, 0, 1, 1, 1],
];

// With prismarine-world, this would be (x, y, z) => world.sync.getBlock(new Vec3(x, y, z)).
const terrain = new VoxelTerrain((_x, y) => (y < GROUND ? CUBE : null));
const world = new RigidBodyWorld([], [], undefined, { origin: [BORDER, GROUND, 0] });
world.setCollisionEnvironment(terrain);
const physics = BlockPhysics.of(world);
const commands = new BlockCommands(physics, { terrain });

let position = new Vec3(BORDER, GROUND, 0);
let velocity = new Vec3();
let onGround = true;

/** The game's own movement, which knows the terrain but not the physics blocks. */
function play(seconds: number, walkingSpeed: number, jumps = false): void {
  if (jumps && onGround) velocity.y = 5.5;
  for (let tick = 0; tick < seconds / TICK; tick++) {
    velocity.set(walkingSpeed, velocity.y - 9.8 * TICK, 0);
    position = position.addScaled(velocity, TICK);
    if (position.y < GROUND) [position.y, velocity.y] = [GROUND, 0];
    ({ position, velocity, onGround } = physics.movePlayer('alex', { position, velocity }));
    onGround ||= position.y === GROUND;
    world.step(TICK);
  }
  const { x, y } = position.sub(world.origin());
  console.log(`Alex is ${x.toFixed(2)} m along and ${y.toFixed(2)} m up`);
}

const eyes = position.addScaled(Vec3.Y, 1.62);
console.log(commands.block({ eyes, look: [1, 0, 0] }).message);
console.log(commands.block({ eyes, look: [-1, 0, 0], held: STAIRS }, 12).message);
play(1, 0);
play(2, 4.3);
play(0.5, 0);
play(0.5, 2, true);
play(2, 0);
console.log(commands.status().message);
world.close();
