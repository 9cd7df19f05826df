// A thrown rock that shatters into debris, which never gets in a player's way: node dist/examples/gameplay/debris.js
import { CharacterController, GenericRigidBody, Layer, RigidBodyWorld, Vec3 } from 'tumblebone';

const FRAME = 1 / 60;
const SHATTER_SPEED = 5;
/** `GenericRigidBody.hull` takes a model as well. */
const CORNERS = [
  [1, 0.1, 0],
  [-0.9, 0, 0.2],
  [0.1, 0.8, 0],
  [0, -0.7, 0.1],
  [0.2, 0, 1],
  [0, 0.1, -0.8],
].map((corner) => Vec3.fromArray(corner));

const world = new RigidBodyWorld([], [], undefined, { contactEvents: true });
world.addGroundPlane();
world.addStaticBoxCollider([7, 0, -2], [7.5, 3, 2]);
const player = new CharacterController(world);

function addRock(size: number, position: Vec3): GenericRigidBody {
  const rock = GenericRigidBody.hull(CORNERS.map((corner) => corner.scale(size)));
  world.add(rock.density(2500).friction(0.7).at(position));
  return rock;
}

function shatter(rock: GenericRigidBody): GenericRigidBody[] {
  world.remove(rock);
  return CORNERS.map((corner) => {
    const shard = addRock(0.12, rock.position().addScaled(corner, 0.1)).layer(Layer.DEBRIS);
    return shard.setLinearVelocity(corner.add(new Vec3(-2, 1, 0)));
  });
}

const rock = addRock(0.25, player.position().add(new Vec3(0.7, 1.5, 0)));
world.applyImpulse(rock, new Vec3(10, 3, 0).scale(rock.mass()));

let shards: GenericRigidBody[] = [];
for (let frame = 0; frame < 300; frame++) {
  if (frame === 150) player.move([4, 0, 0]);
  world.step(FRAME);
  const isSmashed = world
    .contactEvents()
    .some(({ type, bodyA, speed }) => type === 'hit' && bodyA === rock && speed > SHATTER_SPEED);
  if (isSmashed) shards = shatter(rock);
}
console.log(`The player walks through ${shards.length} shards, to x = ${player.position().x.toFixed(2)} m.`);
