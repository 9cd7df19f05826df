// A cape that a backstop keeps off its wearer's back: node dist/examples/gameplay/cape.js [OUT.glb]
import { Cloth, RigidBodyWorld } from 'tumblebone';
import { FRAME_SECONDS, heroSurface, loadHero, shoulders, walk } from './cloth/hero';
import { clothSurfaces, writePicture } from './picture';

async function main(): Promise<void> {
  const world = new RigidBodyWorld();
  const hero = await loadHero();
  const cape = new Cloth(world, { width: 0.6, height: 1.05, weight: 0.5, bend: 0.2, backstop: 0.02 }, shoulders(hero));
  Cloth.setWind(world, [2, 0, 0], 0.6);

  for (let frame = 0; frame < 180; frame++) {
    walk(hero, 2);
    cape.pin(shoulders(hero));
    world.step(FRAME_SECONDS);
  }

  console.log(`The hem trails by ${(cape.point(0.5, 0).z - cape.point(0.5, 1).z).toFixed(2)} m.`);
  await writePicture(process.argv[2], [heroSurface(hero), ...clothSurfaces(cape, [0.6, 0.04, 0.04])]);
}

void main();
