// Hills that a character walks over and a ragdoll falls on: node dist/examples/gameplay/terrain.js
import { NodeIO } from '@gltf-transform/core';
import { autoProfile, BodyShape, CharacterController, loadModel, ModelInstance, ModelPhysicsScene } from 'tumblebone';
import { buildMannequin } from '../mannequin/mannequin';

const FRAME = 1 / 60;
const SAMPLES = 25;
const CELL = 0.5;

const heightAt = (x: number, z: number): number => 2 + Math.sin(0.7 * x) * Math.cos(0.4 * z);

/** The same grid that the game draws. */
const heights = Float32Array.from({ length: SAMPLES * SAMPLES }, (_, index) =>
  heightAt(CELL * (index % SAMPLES), CELL * Math.floor(index / SAMPLES)),
);

async function main(): Promise<void> {
  const scene = new ModelPhysicsScene();
  const world = scene.world();
  world.addStaticCollider(new BodyShape.HeightField(heights, SAMPLES, SAMPLES, CELL));
  const hiker = new CharacterController(world, { position: [1, heightAt(1, 8), 8] }).move([2, 0, 0]);

  const model = await loadModel(await new NodeIO().writeBinary(buildMannequin()));
  const instance = new ModelInstance(model);
  instance.place([6, heightAt(6, 10) + 0.2, 10]);
  const ragdoll = scene.attach(instance, autoProfile(model));

  let framesInAir = 0;
  for (let frame = 0; frame < 300; frame++) {
    scene.evaluateFrame(1, FRAME);
    if (!hiker.onGround()) framesInAir++;
  }
  const clearances = (ragdoll?.bodies() ?? []).map((body) => body.position()).map(({ x, y, z }) => y - heightAt(x, z));
  console.log(`The hiker reaches x = ${hiker.position().x.toFixed(0)} m, with ${framesInAir} frames in the air.`);
  console.log(`The ragdoll lies ${Math.min(...clearances).toFixed(2)} to ${Math.max(...clearances).toFixed(2)} m up.`);
}

void main();
