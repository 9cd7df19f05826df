import { BodyShape, CharacterController, RigidBodyWorld, Vec3 } from 'tumblebone';
import { GRAVITY, STEP_SECONDS } from '../scene.js';
import { type Course, HEIGHT, MAX_SLOPE, RADIUS, STEP_HEIGHT, type Walkers } from './course.js';

export function tumbleboneWalkers(engine: string, { boxes, mesh, starts }: Course): Walkers {
  const world = new RigidBodyWorld([], [], undefined, { engine, hertz: 1 / STEP_SECONDS });
  world.setGravity(GRAVITY);
  for (const { center, halfExtents } of boxes) world.addStaticCollider(new BodyShape.Box(center, halfExtents));
  if (mesh) world.addMeshCollider(mesh.vertices, mesh.indices);
  const build = { height: HEIGHT, radius: RADIUS, stepHeight: STEP_HEIGHT, maxSlope: MAX_SLOPE };
  const characters = starts.map((position) => new CharacterController(world, { position, ...build }));
  const vector = new Vec3();
  return {
    steer(velocities) {
      for (let i = 0; i < characters.length; i++)
        characters[i].move(vector.set(velocities[2 * i], 0, velocities[2 * i + 1]));
    },
    step: () => world.stepTicks(),
    read(feet) {
      let grounded = 0;
      for (let i = 0; i < characters.length; i++) {
        const { x, y, z } = characters[i].position(vector);
        feet[3 * i] = x;
        feet[3 * i + 1] = y;
        feet[3 * i + 2] = z;
        if (characters[i].onGround()) grounded++;
      }
      return grounded;
    },
    close: () => world.close(),
  };
}
