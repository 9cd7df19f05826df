// Prints the native bytes that a first asynchronous step takes, and those that a hundred at once then add.
const { GenericRigidBody: Body, NativeBox3D, RigidBodyWorld } = require('tumblebone');

const STEP = 1 / 120;

async function growthOf(rooms) {
  // Each world's own lists grow here, and not in the steps that are measured.
  for (const room of rooms) room.step(STEP);
  const worlds = NativeBox3D.allocatedBytes();
  await Promise.all(rooms.map((room) => room.stepAsync(STEP)));
  return NativeBox3D.allocatedBytes() - worlds;
}

function makeRoom() {
  const room = RigidBodyWorld.create({ engine: 'embedded' });
  for (let i = 0; i < 20; i++) room.add(Body.sphere(0.2, 1).at(i, 0, 0));
  return room;
}

async function main() {
  const rooms = Array.from({ length: 100 }, makeRoom);
  const unstepped = NativeBox3D.allocatedBytes();
  await rooms[0].stepAsync(STEP);
  const oneJob = NativeBox3D.allocatedBytes() - unstepped;
  const poolSize = Number(process.env.UV_THREADPOOL_SIZE ?? 4);
  console.log(JSON.stringify({ oneJob, allJobs: await growthOf(rooms), poolSize }));
}

main();
