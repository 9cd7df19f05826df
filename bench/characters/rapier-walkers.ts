import RAPIER from '@dimforge/rapier3d-simd-compat';
import { stepPipeline } from '../contenders/rapier/index.js';
import { toVector } from '../contenders/rapier/vectors.js';
import { GRAVITY, STEP_SECONDS } from '../scene.js';
import { type Course, HEIGHT, MAX_SLOPE, RADIUS, STEP_HEIGHT, type Walkers } from './course.js';

/** The gap that Rapier's controller keeps around a character. */
const OFFSET = 0.01;
const LEAST_TREAD = 0.1;

function createController(world: RAPIER.World): RAPIER.KinematicCharacterController {
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(STEP_HEIGHT, LEAST_TREAD, false);
  controller.enableSnapToGround(STEP_HEIGHT);
  controller.setMaxSlopeClimbAngle(MAX_SLOPE);
  controller.setMinSlopeSlideAngle(MAX_SLOPE);
  return controller;
}

/** Rapier must have been initialised. Its controller leaves gravity to the caller. */
export function rapierWalkers({ boxes, mesh, starts }: Course): Walkers {
  const world = new RAPIER.World(toVector(GRAVITY));
  world.timestep = STEP_SECONDS;
  for (const { center, halfExtents } of boxes)
    world.createCollider(RAPIER.ColliderDesc.cuboid(...halfExtents).setTranslation(...center));
  if (mesh) world.createCollider(RAPIER.ColliderDesc.trimesh(mesh.vertices, mesh.indices));
  const controller = createController(world);
  const characters = starts.map(([x, y, z]) => {
    const center = toVector([x, y + HEIGHT / 2, z]);
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(center.x, center.y, center.z),
    );
    const collider = world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS), body);
    return { body, collider, center, climbRate: 0, isGrounded: false };
  });
  // Queries see nothing until the first step.
  stepPipeline(world);
  const move = toVector([0, 0, 0]);
  return {
    steer(velocities) {
      for (const [i, character] of characters.entries()) {
        character.climbRate = (character.isGrounded ? 0 : character.climbRate) + GRAVITY[1] * STEP_SECONDS;
        move.x = velocities[2 * i] * STEP_SECONDS;
        move.y = character.climbRate * STEP_SECONDS;
        move.z = velocities[2 * i + 1] * STEP_SECONDS;
        controller.computeColliderMovement(character.collider, move);
        controller.computedMovement(move);
        character.isGrounded = controller.computedGrounded();
        character.center.x += move.x;
        character.center.y += move.y;
        character.center.z += move.z;
        character.body.setNextKinematicTranslation(character.center);
      }
    },
    step: () => stepPipeline(world),
    read(feet) {
      let grounded = 0;
      for (const [i, { center, isGrounded }] of characters.entries()) {
        feet[3 * i] = center.x;
        feet[3 * i + 1] = center.y - HEIGHT / 2;
        feet[3 * i + 2] = center.z;
        if (isGrounded) grounded++;
      }
      return grounded;
    },
    close: () => world.free(),
  };
}
