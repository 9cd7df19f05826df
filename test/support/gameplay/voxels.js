/** Block shapes as Minecraft has them, and a level that tests can dig in. */
const { BlockPhysics, Vec3, VoxelTerrain, Water } = require('tumblebone');
const { requireAddon } = require('../../../dist/binding/load');

const CUBE = [[0, 0, 0, 1, 1, 1]];
const SLAB = [[0, 0, 0, 1, 0.5, 1]];
const STAIRS = [...SLAB, [0.5, 0.5, 0, 1, 1, 1]];
const FENCE = [[0.375, 0, 0.375, 0.625, 1.5, 0.625]];
const BORDER = new Vec3(29_999_984, 0, -29_999_984);

/** Solid below y = 0, but for what `set` changes. */
function level(options) {
  const edits = new Map();
  const source = (x, y, z) => edits.get(`${x} ${y} ${z}`) ?? (y < 0 ? CUBE : null);
  const terrain = new VoxelTerrain(source, options);
  const edit = (x, y, z, shapes) => edits.set(`${x} ${y} ${z}`, shapes);
  const set = (x, y, z, shapes) => {
    edit(x, y, z, shapes);
    terrain.blockChanged(x, y, z);
  };
  return { terrain, edit, set };
}

/** Has every section of these rooms in it. It made test/fixtures/snapshot-voxels-1.bin. */
function fillPlayground(world, terrain) {
  world.setCollisionEnvironment(terrain);
  const physics = BlockPhysics.of(world);
  physics.setLevel('nether', -70);
  physics.setCap(9);
  for (const [i, shapes] of [CUBE, STAIRS, FENCE, SLAB].entries())
    physics.spawn(shapes, [1.5 + 0.2 * i, 0.6 + 1.6 * i, 0.5], { velocity: [i, 0, 0], tag: i });
  physics.movePlayer('Zoë', { position: [0.6, 0, 0.5], velocity: [2, 0, 0] });
  Water.of(world).addVolume([2, 0, -3], [9, 1.5, 3], { flow: [1, 0, 0], density: 1025 });
  world.stepTicks(40);
}

/** A snapshot with one section edited in place, and a checksum that hides it. */
function damaged(snapshot, name, edit) {
  const bytes = Buffer.from(snapshot);
  const start = bytes.lastIndexOf(`${String.fromCharCode(name.length)}${name}`) + 1 + name.length + 4;
  edit(bytes.subarray(start, start + bytes.readUInt32LE(start - 4)));
  bytes.writeBigUInt64LE(requireAddon().hash(bytes.subarray(20)), 12);
  return bytes;
}

module.exports = { BORDER, CUBE, FENCE, SLAB, STAIRS, damaged, fillPlayground, level };
