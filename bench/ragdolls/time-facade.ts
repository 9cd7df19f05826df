/** A process of its own, since the addon's step can only be wrapped in a clock before the package first asks for it. */
import { createRequire } from 'node:module';
import { fromRoot } from '../bake/run-process.js';
import type { Contender } from '../contender.js';
import { loadTumblebone } from '../contenders/tumblebone/index.js';
import { interleave, millisecondsOf } from '../rounds.js';
import { median } from '../statistics.js';
import type { Shares } from './facade.js';
import { allocateFrames, floatsPerFrame } from './frames.js';
import { readRig } from './rig.js';
import { createRagdollScene, type RagdollScene } from './scene.js';

let nativeMs = 0;

function wrapAddon(): void {
  const require = createRequire(fromRoot('package.json'));
  const path: string = require('node-gyp-build').path(fromRoot(''));
  const addon: { stepWorlds(worlds: unknown[], count: number): boolean } = require(path);
  const stepWorlds = (worlds: unknown[], count: number): boolean => {
    const start = performance.now();
    const hasEvents = addon.stepWorlds(worlds, count);
    nativeMs += performance.now() - start;
    return hasEvents;
  };
  (require.cache[path] as NodeJS.Module).exports = Object.create(addon, { stepWorlds: { value: stepWorlds } });
}

function measureShares(contender: Contender, scene: RagdollScene): Shares {
  const [simulation, frames] = [contender.build([scene.world]), allocateFrames(scene)];
  let [stepMs, readMs] = [0, 0];
  nativeMs = 0;
  for (let step = 0; step < scene.steps; step++) {
    stepMs += millisecondsOf(() => simulation.step());
    readMs += millisecondsOf(() => simulation.readTransforms(frames, step * floatsPerFrame(scene)));
  }
  simulation.close();
  return { step: 1 - nativeMs / stepMs, stepAndRead: 1 - nativeMs / (stepMs + readMs) };
}

wrapAddon();
const [rigFile, ragdolls, rounds] = process.argv.slice(2);
const scene = createRagdollScene(readRig(rigFile), Number(ragdolls));
const embedded = loadTumblebone('embedded')?.forRagdolls as Contender;
const [runs] = interleave([embedded], Number(rounds), (contender) => measureShares(contender, scene));
const medianOf = (key: keyof Shares): number => median(runs.map((run) => run[key]));
console.log(JSON.stringify({ step: medianOf('step'), stepAndRead: medianOf('stepAndRead') } satisfies Shares));
