import { described, listOf, numberIn, optional, type Read } from '../../../base/json/json-type';
import { LENGTH } from '../../../base/units';
import type { VoxelTerrain } from '../../../gameplay/voxels/voxel-terrain';
import type { StaticCollider } from '../../../physics/bodies/static-collider';
import { action, type Feature, isInstanceOf, type Kind, namedThings, type Thing, thing } from '../../feature';
import { numberOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { refusal } from '../../reading/fault';
import { amount, fields } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { bodyOf, contactMembers } from '../measures';
import { BOXES, REGION, regionAt } from './regions';

const FILL = fields({ ...REGION, boxes: BOXES });

const DEFINITION = fields({
  fill: described('Regions of one block each. A later one replaces an earlier, and no boxes is air.', listOf(FILL)),
  friction: optional(numberIn(0)),
  restitution: optional(numberIn(0, 1)),
  padding: optional(amount(LENGTH, 0)),
});

interface Landscape {
  readonly terrain: VoxelTerrain;
  fill(region: Read<typeof FILL>): void;
  colliders(): StaticCollider[];
}

const HOSTED: Kind<VoxelTerrain> = {
  noun: 'voxel terrain',
  members: (terrain, { world }) => ({ heldBlocks: numberOf(PLAIN, () => terrain.heldBlockCount(world)) }),
};

const LANDSCAPE: Kind<Landscape> = {
  noun: 'voxel terrain',
  members: ({ terrain, colliders }, simulation) => ({
    ...HOSTED.members(terrain, simulation),
    ...contactMembers(() => colliders().map(bodyOf), simulation),
  }),
  actions: { fill: action(FILL, (landscape, region) => landscape.fill(region)) },
  solids: (landscape) => landscape.colliders(),
};

async function makeLandscape({ fill, ...options }: Read<typeof DEFINITION>, { world }: Simulation): Promise<Thing> {
  const { VoxelTerrain } = await import('../../../gameplay/voxels/voxel-terrain');
  const { readBoxes } = await import('../../../gameplay/voxels/block-source');
  const { heldBy } = await import('../../../gameplay/voxels/terrain-section');
  if (world.collisionEnvironment() !== null) throw refusal('a world has only one voxel terrain');
  const regions: Read<typeof FILL>[] = [];
  const source = (x: number, y: number, z: number) => regionAt(regions, x, y, z)?.boxes;
  const terrain = new VoxelTerrain(source, { ...options, refreshIntervalTicks: 0 });
  const landscape: Landscape = {
    terrain,
    fill(region) {
      readBoxes(region.boxes, 'boxes');
      regions.push(region);
      terrain.refresh();
    },
    colliders: () => (heldBy(world.core)?.meshes() ?? []).flatMap((mesh) => mesh.colliders()),
  };
  fill.forEach(landscape.fill);
  world.setCollisionEnvironment(terrain);
  return thing(LANDSCAPE, landscape);
}

export const voxels: Feature = {
  ...namedThings('voxels', 'A terrain of blocks, by name.', DEFINITION, makeLandscape),
  kinds: [LANDSCAPE],
  adopt: (object) => (isInstanceOf<VoxelTerrain>('VoxelTerrain', object) ? thing(HOSTED, object) : null),
};
