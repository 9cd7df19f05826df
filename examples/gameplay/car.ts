// A rally car on rolling gravel: node dist/examples/gameplay/car.js [OUT.glb]
import { type Frame, GenericRigidBody, RigidBodyWorld, Vec3, Vehicle } from 'tumblebone';
import { boxSurface, type Colour, type Surface, writePicture } from './picture';

const SAMPLES = 33;
const CORNER = new Vec3(-8, 0, -28);
const heights = Float32Array.from(
  { length: SAMPLES * SAMPLES },
  (_, i) => 0.35 + 0.35 * Math.sin((i % SAMPLES) / 2.5) * Math.sin(Math.floor(i / SAMPLES) / 2),
);

const world = new RigidBodyWorld();
world.add(GenericRigidBody.heightField(heights, SAMPLES, SAMPLES, 1, CORNER));

const chassis = GenericRigidBody.box([0.9, 0.4, 2], 1300).at(0, 1.5, 0);
const car = new Vehicle(world, chassis, {
  wheelbase: 2.6,
  track: 1.6,
  wheelHeight: -0.3,
  wheelRadius: 0.38,
  suspensionTravel: 0.3,
  drivenWheels: 'all',
});
car.configure({ maxTorque: 700, redlineRpm: 7500, steeringLock: (32 * Math.PI) / 180, grip: 0.8 });
car.configure({ suspensionHertz: 1.5, suspensionDampingRatio: 0.5 });

function placed({ positions, indices }: Surface, frame: Frame, colour: Colour): Surface {
  const moved = positions.slice();
  for (let at = 0; at < moved.length; at += 3) moved.set(frame.toWorld(Vec3.fromArray(positions, at)).toArray(), at);
  return { positions: moved, indices, colour };
}

/** A grid of points, as quads. */
function sheet(columns: number, rows: number, pointAt: (x: number, y: number) => Vec3, colour: Colour): Surface {
  const [positions, indices]: number[][] = [[], []];
  for (let i = 0; i < columns * rows; i++) {
    const [x, y] = [i % columns, Math.floor(i / columns)];
    positions.push(...pointAt(x, y).toArray());
    if (x > 0 && y > 0) indices.push(i, i - columns, i - columns - 1, i, i - columns - 1, i - 1);
  }
  return { positions: Float32Array.from(positions), indices, colour };
}

const BLACK: Colour = [0.03, 0.03, 0.03];
const tyrePoint = (around: number, ring: number): Vec3 => {
  const [radius, angle] = [ring === 1 || ring === 2 ? 0.38 : 0, (around * Math.PI) / 8];
  return new Vec3(ring < 2 ? -0.11 : 0.11, radius * Math.sin(angle), radius * Math.cos(angle));
};
const tyre = sheet(17, 4, tyrePoint, BLACK);
const groundPoint = (x: number, z: number): Vec3 => CORNER.add(new Vec3(x, heights[z * SAMPLES + x], z));
const picture = [sheet(SAMPLES, SAMPLES, groundPoint, [0.5, 0.42, 0.3])];

for (let frame = 1; frame <= 300; frame++) {
  // It lands with the brake on, pulls away, and turns right.
  if (frame <= 60) car.drive(0, 0, 1);
  else car.drive(0.25, frame > 160 ? 0.5 : 0);
  world.step(1 / 60);
  if (frame % 60 !== 0) continue;

  const skids = [0, 1, 2, 3].filter((i) => car.wheelSlip(i).ratio > 0.2 || car.wheelSlip(i).angle > 0.15).length;
  const dials = `${Math.round(3.6 * car.speed())} km/h, gear ${car.gear()}, ${car.rpm().toFixed(0)} rpm`;
  console.log(`${frame / 60} s: ${dials}, ${skids} wheels skid`);
  picture.push(placed(boxSurface([0, 0, 0], [0.9, 0.4, 2]), chassis.frame(), [0.1, 0.25, 0.8]));
  for (let i = 0; i < 4; i++) picture.push(placed(tyre, car.wheelTransform(i), BLACK));
}
void writePicture(process.argv[2], picture);
