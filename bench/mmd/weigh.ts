/** Prints what a bake holds beside its keys, given an engine and a count of repeats. It runs in a process of its own. */
import { bakeMotion, NativeBox3D, VMD_FRAME_RATE } from 'tumblebone';
import { addClip, gestures, loadGene } from './scene.js';

export interface Weight {
  readonly seconds: number;
  readonly keyBytes: number;
  readonly otherBytes: number;
}

function bytesInUse(): number {
  // Array buffers are freed a collection late.
  for (let i = 0; i < 2; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + NativeBox3D.allocatedBytes();
}

const [engine, repeats] = process.argv.slice(2);
const model = await loadGene();
const { name, frames } = addClip(model, 'dance', gestures(Number(repeats)));
const before = bytesInUse();
let atLastFrame = 0;
const onProgress = (done: number, count: number): void => {
  if (done === count) atLastFrame = bytesInUse();
};
const { motion } = bakeMotion(model, name, { engine, onProgress });

const baked = motion.bones.filter((track) => track.frames.length === frames);
const arrays = new Set(baked.flatMap((track) => [track.frames, track.translations, track.rotations]));
const keyBytes = [...arrays].reduce((sum, { byteLength }) => sum + byteLength, 0);
const weight: Weight = { seconds: frames / VMD_FRAME_RATE, keyBytes, otherBytes: atLastFrame - before - keyBytes };
console.log(JSON.stringify(weight));
