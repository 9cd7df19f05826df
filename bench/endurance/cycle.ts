/** The life of one 3D world and one 2D world, from their making to their end. */
import {
  BlockPhysics,
  BodyShape,
  CharacterController,
  Cloth,
  GenericRigidBody,
  type Model,
  ModelInstance,
  ModelPhysicsScene,
  type RagdollProfile,
  RigidBodyWorld,
  Vehicle,
  VoxelTerrain,
  Water,
  World2D,
} from 'tumblebone';

const CUBE = [[0, 0, 0, 1, 1, 1]] as const;
const FRAME = 1 / 60;
const FRAMES = 15;
/** Every third cycle leaves its worlds to the garbage collector. */
const DROP_PERIOD = 3;

interface Rewindable {
  step(seconds: number): unknown;
  snapshot(): Uint8Array;
  restore(bytes: Uint8Array): unknown;
}

function addGameplay(world: RigidBodyWorld, x: number): void {
  world.setCollisionEnvironment(new VoxelTerrain((_, y) => (y < 0 ? CUBE : null)));
  world.addStaticCollider(new BodyShape.HeightField([0, 0.2, 0.1, 0], 2, 2, 2, [x + 3, 0, 3]));
  world.add(GenericRigidBody.cylinder(0.3, 0.4, 2).at(x + 4, 0.6, 4));
  Water.of(world).addVolume([x - 6, 0, -9], [x + 6, 0.9, -2]);
  BlockPhysics.of(world).spawn(CUBE, [x, 1.2, -4]);
  new Vehicle(world, GenericRigidBody.box([0.9, 0.4, 2], 1300).at(x - 4, 1, 2)).drive(0.4, 0.3);
  new CharacterController(world, { position: [x + 2, 0, 0] }).move([-1.5, 0, 0]);
  new Cloth(world, { width: 0.6, height: 1 }, { position: [x + 2, 1.5, 0.35] });
}

/** Plays, goes back, and plays on both here and in another world. */
function playAndRewind(world: Rewindable, other: Rewindable, step = (): unknown => world.step(FRAME)): void {
  for (let frame = 0; frame < FRAMES; frame++) step();
  const snapshot = world.snapshot();
  for (let frame = 0; frame < FRAMES; frame++) step();
  for (const each of [world, other]) each.restore(snapshot);
  step();
  other.step(FRAME);
}

/** `count` moves the scene, so that a cache keyed by its contents would grow. */
export async function runCycle(
  model: Model,
  profile: RagdollProfile,
  engine: 'embedded' | 'box3d',
  count: number,
): Promise<void> {
  const x = (count * 0.37) % 1000;
  const scene = new ModelPhysicsScene(undefined, undefined, { engine, contactEvents: true, historyLength: 4 });
  const [world, copy] = [scene.world(), new RigidBodyWorld([], [], undefined, { engine, threads: 1 + (count % 2) })];
  addGameplay(world, x);
  for (const z of [0, 0.6]) {
    const instance = new ModelInstance(model);
    instance.place([x, 0.3, z]);
    scene.attach(instance, profile);
  }
  playAndRewind(world, copy, () => scene.step(FRAME));
  world.raycast([x, 5, 0], [0, -1, 0], 9, { ticksAgo: world.historyDepth() });
  await copy.stepAsync(FRAME);

  const [flat, flatCopy] = [new World2D({ engine }), new World2D({ engine })];
  flat.addChain([x - 200, -100, x - 90, 0, x + 90, 0, x + 200, -100]);
  flat.addRevoluteJoint(flat.addBox([x, -40], 80, 16), flat.addCircle([x - 30, -20], 14), [x - 30, -20]);
  playAndRewind(flat, flatCopy);

  if (count % DROP_PERIOD !== 0) for (const each of [scene, copy, flat, flatCopy]) each.close();
}
