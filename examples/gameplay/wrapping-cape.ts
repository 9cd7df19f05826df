// A long cape that drapes over its wearer's limbs: node dist/examples/gameplay/wrapping-cape.js [OUT.glb]
import { Cloth, RigidBodyWorld } from 'tumblebone';
import { FRAME_SECONDS, heroSurface, loadHero, shoulders, walk } from './cloth/hero';
import { clothSurfaces, writePicture } from './picture';

async function main(): Promise<void> {
  const world = new RigidBodyWorld();
  const hero = await loadHero();
  const cape = new Cloth(world, { width: 0.7, height: 1.3, weight: 0.5, bend: 0.2, backstop: 0.02 }, shoulders(hero));
  for (const side of ['L', 'R']) {
    cape.addCapsule(`thigh.${side}`, `shin.${side}`, 0.1);
    cape.addCapsule(`shin.${side}`, `foot.${side}`, 0.07);
    cape.addCapsule(`upper_arm.${side}`, `forearm.${side}`, 0.06);
    cape.addCapsule(`forearm.${side}`, `hand.${side}`, 0.06);
  }
  // A following breeze lays it against the legs.
  Cloth.setWind(world, [0, 0, 1.5]);

  for (let frame = 0; frame < 180; frame++) {
    walk(hero, 1);
    cape.pin(shoulders(hero));
    cape.follow(hero);
    world.step(FRAME_SECONDS);
  }

  console.log(`The legs have pushed the hem ${(cape.point(0.5, 0).z - cape.point(0.5, 1).z).toFixed(2)} m back.`);
  await writePicture(process.argv[2], [heroSurface(hero), ...clothSurfaces(cape, [0.05, 0.3, 0.1])]);
}

void main();
