// A tarp that is dropped over two crates: node dist/examples/gameplay/tarp.js [OUT.glb]
import { Cloth, GenericRigidBody, RigidBodyWorld } from 'tumblebone';
import { boxSurface, clothSurfaces, writePicture } from './picture';

const CRATES = [
  { center: [-0.35, 0.4, 0], half: [0.4, 0.4, 0.4] },
  { center: [0.4, 0.25, 0.1], half: [0.25, 0.25, 0.25] },
] as const;

const world = new RigidBodyWorld();
world.addGroundPlane();
for (const { center, half } of CRATES) world.add(GenericRigidBody.box(half, 30).at(center).friction(0.6));
// A quarter turn about x lays the sheet flat: its down becomes +z, and its front faces up.
const flat = { position: [-1.1, 1.8, -1.1], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
const tarp = new Cloth(world, { width: 2.2, height: 2.2, pin: 'none', weight: 0.8 }, flat);

for (let frame = 0; frame < 240; frame++) world.step(1 / 60);

console.log(
  `Its middle lies ${tarp.point(0.5, 0.5).y.toFixed(2)} m up, and a corner ${tarp.point(0, 0).y.toFixed(2)} m.`,
);
const crates = CRATES.map(({ center, half }) => boxSurface(center, half));
void writePicture(process.argv[2], [...crates, ...clothSurfaces(tarp, [0.15, 0.3, 0.5])]);
