import { BlockPhysics, NativeBox3D, RigidBodyWorld, VoxelTerrain } from 'tumblebone';
import { type Column, formatCount, makeReport, type Report } from '../report.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';

const [FEW, MANY] = [25, 250];
const CHANGES_PER_ROUND = 15;
const CUBE = [[0, 0, 0, 1, 1, 1]];
const SLAB = [[0, 0, 0, 1, 0.5, 1]];

/** How far apart the resting props are, in blocks. */
const LAYOUTS = { 'Scattered, 12 m apart': 12, 'One field, 3 m apart': 3 };

interface Row {
  engine: string;
  layout: string;
  heldBlocks: number[];
  microseconds: number[];
  growth: number;
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.engine],
  ['Layout', (row) => row.layout],
  ['Held blocks', (row) => row.heldBlocks.map(formatCount).join(' / ')],
  [`One change, ${FEW} / ${MANY} props, µs`, (row) => row.microseconds.map(formatCount).join(' / ')],
  ['Growth', (row) => row.growth.toFixed(2)],
];

class Level {
  readonly world: RigidBodyWorld;
  readonly terrain: VoxelTerrain;
  #isDug = false;

  constructor(engine: string, propCount: number, spacing: number) {
    const source = (x: number, y: number, z: number): number[][] | null =>
      y >= 0 ? null : this.#isDug && x === 1 && y === -1 && z === 0 ? SLAB : CUBE;
    this.terrain = new VoxelTerrain(source, { refreshIntervalTicks: 0 });
    this.world = new RigidBodyWorld([], [], undefined, { engine });
    this.world.setCollisionEnvironment(this.terrain);
    const side = Math.ceil(Math.sqrt(propCount));
    for (let i = 0; i < propCount; i++)
      BlockPhysics.of(this.world).spawn(CUBE, [spacing * (i % side) + 0.4, 0.5, spacing * Math.floor(i / side) + 0.5]);
    this.world.stepTicks(120);
  }

  /** The ray makes the engine finish whatever it has put off, and proves that the change was made. */
  change(): void {
    this.#isDug = !this.#isDug;
    this.terrain.blockChanged(1, -1, 0);
    const height = this.world.raycast([1.5, 1, 0.4], [0, -1, 0], 3)?.point.y ?? Number.NaN;
    if (!(Math.abs(height - (this.#isDug ? -0.5 : 0)) < 1e-4)) throw new Error(`The ground is at ${height}`);
  }
}

function timeChanges(level: Level): number {
  return 1000 * median(Array.from({ length: CHANGES_PER_ROUND }, () => millisecondsOf(() => level.change())));
}

export async function measureVoxels(wanted: string[], rounds: number): Promise<Report> {
  const engines = NativeBox3D.engines().filter(({ name }) => wanted.includes(name));
  const rows = engines.flatMap(({ name: engine }) =>
    Object.entries(LAYOUTS).map(([layout, spacing]): Row => {
      const levels = [FEW, MANY].map((count) => new Level(engine, count, spacing));
      const microseconds = interleave(levels, rounds, timeChanges).map(median);
      const heldBlocks = levels.map(({ terrain, world }) => terrain.heldBlockCount(world));
      for (const { world } of levels) world.close();
      return { engine, layout, heldBlocks, microseconds, growth: microseconds[1] / microseconds[0] };
    }),
  );
  const caption = `One block beside a prop changes, and a ray finds it changed. Rounds: ${rounds}.`;
  return makeReport('Voxels', caption, rows, COLUMNS);
}
