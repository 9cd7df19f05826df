import type { Contender } from '../contender.js';
import { loadHavok } from './havok.js';
import { loadJolt } from './jolt.js';
import { loadRapier } from './rapier.js';
import { loadTumblebone } from './tumblebone.js';

export async function loadContenders(): Promise<Contender[]> {
  return [...loadTumblebone(), await loadHavok(), await loadJolt(), await loadRapier()];
}
