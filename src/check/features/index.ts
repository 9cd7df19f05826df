import type { Feature } from '../feature';
import { bodies } from './bodies';
import { characters } from './characters';
import { cloths, wind } from './cloth';
import { flat } from './flat';
import { joints } from './joints';
import { models } from './models';
import { clusters } from './models/clusters';
import { overlaps, rays } from './queries';
import { terrain } from './terrain';
import { vehicles } from './vehicles';
import { blocks, players } from './voxels/playground';
import { voxels } from './voxels/terrain';
import { water } from './voxels/water';

/** In the order in which they are built, so a section can name the things of those above it. */
export const FEATURES: readonly Feature[] = [
  terrain,
  voxels,
  water,
  bodies,
  blocks,
  players,
  characters,
  clusters,
  models,
  joints,
  cloths,
  wind,
  vehicles,
  // Queries come last, as they may name anything.
  rays,
  overlaps,
  // It refuses to share its world with anything above.
  flat,
];
