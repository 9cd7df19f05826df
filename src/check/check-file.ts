import { readDocument } from './reading/document';
import { Fault } from './reading/fault';
import type { CheckOptions, ScenarioResult } from './result';
import { runScenario } from './run-scenario';

const MODULE = /\.[cm]?js$/i;
const DATA = /(?<!\.(?:geo|gltf|mmd))\.(?:json[c5]?|ya?ml)$/i;

export function isScenarioFile(file: string): boolean {
  return MODULE.test(file) || DATA.test(file);
}

/** A scenario, a module, or else a character to lint. It never throws: whatever goes wrong is in the result. */
export async function checkFile(file: string, options: CheckOptions): Promise<ScenarioResult> {
  if (MODULE.test(file)) return (await import('./modules/parent')).checkModule(file, options);
  const load = async () => {
    if (DATA.test(file)) return readDocument(file);
    if (/\.scenario\.[^\\/]*$/i.test(file))
      throw new Fault('', 'a scenario must end in .json, .yaml, .yml, .js, .mjs or .cjs', 'UNSUPPORTED_FILE');
    return (await import('./character-scenario')).characterScenario(file, options);
  };
  return runScenario({ file, load }, options);
}
