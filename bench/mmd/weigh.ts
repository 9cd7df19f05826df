/** Prints the bytes that a frame of Gene allocates on one engine. It runs in a process of its own. */
import { ModelInstance } from 'tumblebone';
import { allocationOf } from '../allocation.js';
import { FRAME_RATE } from './players.js';
import { loadGene } from './scene.js';

const WARM_UP_FRAMES = 6000;

const { model, clips } = await loadGene();
const instance = new ModelInstance(model);
instance.getPosing().play(clips[1].name, true);
instance.enablePhysics(null, { engine: process.argv[2] });
const frame = (): void => {
  instance.animate(1 / FRAME_RATE);
  instance.evaluatePhysicsFrame(1, 1 / FRAME_RATE);
};
for (let i = 0; i < WARM_UP_FRAMES; i++) frame();
console.log(allocationOf(frame));
