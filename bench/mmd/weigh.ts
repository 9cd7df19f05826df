/** Prints what a bake holds beside its keys, for a short dance and a long one. It runs in a process of its own. */
import { bakeMotion, NativeBox3D, VMD_FRAME_RATE } from 'tumblebone';
import { addClip, gestures, loadGene } from './scene.js';

export interface Weight {
  readonly seconds: number;
  readonly keyBytes: number;
  readonly otherBytes: number;
}

const model = await loadGene();

function bytesInUse(): number {
  // Array buffers are freed a collection late.
  for (let i = 0; i < 2; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + NativeBox3D.allocatedBytes();
}

function weigh(repeats: number, index: number): Weight {
  const { name, frames } = addClip(model, `dance ${index}`, gestures(repeats));
  const before = bytesInUse();
  let atLastFrame = 0;
  const onProgress = (done: number, count: number): void => {
    if (done === count) atLastFrame = bytesInUse();
  };
  const { motion, bones } = bakeMotion(model, name, { engine: process.argv[2], onProgress });
  const baked = motion.bones.filter((track) => track.frames.length === frames).slice(-bones.length);
  const arrays = new Set(baked.flatMap((track) => [track.frames, track.translations, track.rotations]));
  const keyBytes = [...arrays].reduce((sum, { byteLength }) => sum + byteLength, 0);
  return { seconds: frames / VMD_FRAME_RATE, keyBytes, otherBytes: atLastFrame - before - keyBytes };
}

// The first bake also pays for compiled code.
console.log(JSON.stringify([2, 1, 8].map(weigh).slice(1)));
