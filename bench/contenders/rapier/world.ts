import RAPIER from '@dimforge/rapier3d-simd-compat';
import { type Body, GRAVITY, type Material, type Scene, type Shape, STEP_SECONDS } from '../../scene.js';
import { addJoint } from './joint.js';
import { toRotation, toVector } from './vectors.js';

/** Membership in the high 16 bits, what it collides with in the low 16. */
const APART_FROM_EACH_OTHER = 0x0002_0001;

export interface RapierWorld {
  world: RAPIER.World;
  bodies: RAPIER.RigidBody[];
}

function describeGeometry(shape: Shape): RAPIER.ColliderDesc {
  if (shape.kind === 'box') return RAPIER.ColliderDesc.cuboid(...shape.halfExtents);
  if (shape.kind === 'sphere') return RAPIER.ColliderDesc.ball(shape.radius);
  return RAPIER.ColliderDesc.capsule(shape.halfHeight, shape.radius);
}

function describeCollider(shape: Shape, { friction, restitution }: Material): RAPIER.ColliderDesc {
  return describeGeometry(shape).setFriction(friction).setRestitution(restitution);
}

function addBody(world: RAPIER.World, { solid, position, rotation, impulse }: Body, scene: Scene): RAPIER.RigidBody {
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setRotation(toRotation(rotation))
      .setLinearDamping(scene.material.linearDamping)
      .setAngularDamping(scene.material.angularDamping)
      .setCanSleep(false),
  );
  const collider = describeCollider(solid, scene.material).setMass(solid.mass);
  if (!scene.bodiesCollide) collider.setCollisionGroups(APART_FROM_EACH_OTHER);
  world.createCollider(collider, body);
  if (impulse) body.applyImpulse(toVector(impulse), true);
  return body;
}

export function createWorld(scene: Scene): RapierWorld {
  const world = new RAPIER.World(toVector(GRAVITY));
  world.timestep = STEP_SECONDS;
  for (const { center, halfExtents } of scene.statics) {
    world.createCollider(describeCollider({ kind: 'box', halfExtents }, scene.material).setTranslation(...center));
  }
  if (scene.terrain) {
    const { friction, restitution } = scene.material;
    const mesh = RAPIER.ColliderDesc.trimesh(scene.terrain.vertices, scene.terrain.indices);
    world.createCollider(mesh.setFriction(friction).setRestitution(restitution));
  }
  const bodies = scene.bodies.map((body) => addBody(world, body, scene));
  for (const { definition, parent, child } of scene.joints) addJoint(world, definition, bodies[parent], bodies[child]);
  return { world, bodies };
}
