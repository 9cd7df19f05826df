// A lined cape with swing limits and a stiff collar: node dist/examples/gameplay/lined-cape.js [OUT.glb]
import { Cloth, type Frame, RigidBodyWorld } from 'tumblebone';
import { FRAME_SECONDS, heroSurface, loadHero, shoulders, walk } from './cloth/hero';
import { clothSurfaces, writePicture } from './picture';

async function main(): Promise<void> {
  const world = new RigidBodyWorld();
  const hero = await loadHero();
  const neck = (): Frame => shoulders(hero, 0.05, 0.02);
  const cape = new Cloth(
    world,
    { width: 0.6, height: 1.05, weight: 0.5, bend: 0.2, backstop: 0.02, swingTop: 0.03, swingBottom: 0.5 },
    shoulders(hero),
  );
  const collar = new Cloth(world, { width: 0.5, height: 0.14, weight: 0.8, bend: 0.9, swingBottom: 0.04 }, neck());
  Cloth.setWind(world, [3, 0, -6], 0.5);

  for (let frame = 0; frame < 180; frame++) {
    walk(hero, 2);
    cape.pin(shoulders(hero));
    collar.pin(neck());
    world.step(FRAME_SECONDS);
  }

  console.log(`In a head wind the hem trails by only ${(cape.point(0.5, 0).z - cape.point(0.5, 1).z).toFixed(2)} m.`);
  await writePicture(process.argv[2], [
    heroSurface(hero),
    ...clothSurfaces(cape, [0.05, 0.1, 0.45], [0.9, 0.75, 0.2]),
    ...clothSurfaces(collar, [0.9, 0.9, 0.85]),
  ]);
}

void main();
