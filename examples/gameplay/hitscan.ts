// Bullets that hit at once, with headshots and ragdoll deaths: node dist/examples/gameplay/hitscan.js
import { NodeIO } from '@gltf-transform/core';
import {
  autoProfile,
  CharacterController,
  Layer,
  loadModel,
  type Model,
  ModelInstance,
  ModelPhysicsScene,
  SkeletonRagdoll,
  Vec3,
} from 'tumblebone';
import { buildMannequin } from '../mannequin/mannequin';

interface Enemy {
  readonly walker: CharacterController;
  readonly instance: ModelInstance;
  readonly ragdoll: SkeletonRagdoll;
  health: number;
}

const FRAME = 1 / 60;
const BULLET_IMPULSE = 60;
/** Without the characters' capsules, so that a bullet meets the limbs inside them. */
const SHOOTABLE = { mask: [Layer.STATIC, Layer.DYNAMIC, Layer.RAGDOLL] };

const scene = new ModelPhysicsScene();
const world = scene.world();
world.addGroundPlane();
const player = new CharacterController(world, { position: [0, 0, 8] });
const enemies: Enemy[] = [];

function shootAt(target: Vec3): void {
  const eye = player.position().addScaled(Vec3.Y, 1.65);
  const aim = target.sub(eye).normalize();
  const hit = world.raycast(eye, aim, 200, SHOOTABLE);
  const enemy = hit && enemies.find(({ ragdoll }) => ragdoll === SkeletonRagdoll.of(hit));
  if (!hit || !enemy || enemy.health <= 0) return;
  const part = enemy.ragdoll.boneHit(hit.point)?.partName;
  enemy.health -= part === 'head' ? 100 : 50;
  console.log(`A hit in the ${part} leaves ${enemy.health} health.`);
  if (enemy.health > 0) return;
  enemy.walker.close();
  enemy.ragdoll.start(aim.scale(BULLET_IMPULSE), hit.point);
}

function play(seconds: number): void {
  for (let frame = 0; frame < seconds / FRAME; frame++) {
    for (const { walker, instance, health } of enemies) {
      if (health > 0) instance.place(walker.position());
      instance.animate(FRAME);
    }
    scene.evaluateFrame(1, FRAME);
  }
}

/** The controller does the travelling, so the walk must stay on the spot. */
async function loadEnemyModel(): Promise<Model> {
  const document = buildMannequin();
  const [walk] = document.getRoot().listAnimations();
  for (const channel of walk.listChannels()) if (channel.getTargetNode()?.getName() === 'root') channel.dispose();
  return loadModel(await new NodeIO().writeBinary(document));
}

async function main(): Promise<void> {
  const model = await loadEnemyModel();
  const profile = autoProfile(model);
  for (const x of [-1.5, 1.5]) {
    const walker = new CharacterController(world, { position: [x, 0, 0] }).move([0, 0, 1.3]);
    const instance = new ModelInstance(model);
    instance.place(walker.position());
    instance.getPosing().play('walk', true);
    const ragdoll = scene.attach(instance, profile, { alive: true });
    if (ragdoll !== null) enemies.push({ walker, instance, ragdoll, health: 100 });
  }
  for (const [index, height] of [
    [0, 1.68],
    [1, 1.35],
    [1, 1.35],
  ]) {
    play(0.5);
    shootAt(enemies[index].walker.position().addScaled(Vec3.Y, height));
  }
  play(4.5);
  console.log(`The enemies are ${enemies.map(({ ragdoll }) => ragdoll.state()).join(' and ')}.`);
}

void main();
