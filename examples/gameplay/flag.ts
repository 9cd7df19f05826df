// A flag in a gusty breeze: node dist/examples/gameplay/flag.js [OUT.glb]
import { Cloth, RigidBodyWorld } from 'tumblebone';
import { boxSurface, clothSurfaces, writePicture } from './picture';

const world = new RigidBodyWorld();
const flag = new Cloth(
  world,
  { width: 1.8, height: 1.1, pin: 'left', weight: 0.2, bend: 0.15 },
  { position: [0, 2.5, 0] },
);
Cloth.setWind(world, [6, 0, 1], 0.5);

for (let frame = 0; frame < 360; frame++) world.step(1 / 60);

console.log(`The fly stands ${flag.point(1, 0.5).x.toFixed(2)} m out from the pole.`);
const pole = boxSurface([-0.02, 1.27, 0], [0.02, 1.27, 0.02]);
void writePicture(process.argv[2], [pole, ...clothSurfaces(flag, [0.8, 0.1, 0.05])]);
