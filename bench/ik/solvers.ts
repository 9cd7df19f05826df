import type { Solver } from './scene.js';
import { THREE } from './three-chains.js';
import { TUMBLEBONE } from './tumblebone-chains.js';

/** Ours, and then the peer. */
export const SOLVERS: Solver[] = [TUMBLEBONE, THREE];
