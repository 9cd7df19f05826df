/** The program that parent.ts starts for one module. */
import { setImmediate } from 'node:timers/promises';
import { type CheckOptions, newResult, type ScenarioResult } from '../result';
import { runScenario } from '../run-scenario';
import { moduleSource } from './source';

const { file, options }: { file: string; options: CheckOptions } = JSON.parse(process.argv[2]);
const source = moduleSource(file);

/** It exits at once, since a game may leave timers and sockets open. */
function report(scenarioResult: ScenarioResult): void {
  process.send?.({ scenarioResult }, () => process.exit(0));
}

process.on('uncaughtException', (error) => report(newResult(file, source.blame(error))));

void runScenario(source, options).then(async (result) => {
  // A rejection that nothing handles is raised only once the queue of promises has drained.
  await setImmediate();
  report(result);
});
