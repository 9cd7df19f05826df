import { formatOneTake, measureOneTake } from './bake/one-take.js';
import { loadContenders } from './contenders/index.js';
import { UsageError } from './errors.js';
import { describeMachine } from './machine.js';
import { parseOptions } from './options.js';
import { formatRagdolls } from './ragdolls/format.js';
import { measureRagdolls } from './ragdolls/measure.js';
import { readRig } from './ragdolls/rig.js';
import { createRagdollScene } from './ragdolls/scene.js';

try {
  const options = parseOptions(process.argv.slice(2));
  const scene = createRagdollScene(readRig(options.rigFile), options.ragdolls);
  // First, while this process is small: a child's peak memory starts from its parent's.
  const oneTake = measureOneTake(2 * options.rounds + 1);
  const ragdolls = measureRagdolls(scene, await loadContenders(), options.rounds);
  const machine = describeMachine();
  if (options.json) {
    console.log(JSON.stringify({ machine, scenes: { ragdolls, oneTake } }, null, 2));
  } else {
    console.log(`${machine.cpu}, ${machine.cores} cores, ${machine.platform}, Node ${machine.node}\n`);
    console.log(`${formatRagdolls(ragdolls)}\n\n${formatOneTake(oneTake)}`);
  }
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
