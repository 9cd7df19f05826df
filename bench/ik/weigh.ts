/** Prints the bytes that one solver's crowd allocates in a frame. It runs in a process of its own. */
import { allocationOf } from '../allocation.js';
import { chainOf, createTargets } from './scene.js';
import { SOLVERS } from './solvers.js';

const WARM_UP_FRAMES = 60;

const [index, links] = process.argv.slice(2).map(Number);
const crowd = SOLVERS[index].crowd(chainOf(links), createTargets());
for (let frame = 0; frame < WARM_UP_FRAMES; frame++) crowd.frame();
console.log(allocationOf(crowd.frame));
