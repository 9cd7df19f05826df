import { writeFileSync } from 'node:fs';
import { BENCHMARKS } from './benchmarks.js';
import { drawChart } from './chart.js';
import type { Contender } from './contender.js';
import { loadContenders } from './contenders/index.js';
import { UsageError } from './errors.js';
import { describeMachine } from './machine.js';
import { type Options, parseOptions } from './options.js';

async function run(options: Options): Promise<void> {
  const print = options.json ? () => {} : console.log;
  const machine = describeMachine();
  print(`${machine.cpu}, ${machine.cores} cores, ${machine.platform}, Node ${machine.node}`);

  let loading: Promise<Contender[]> | undefined;
  const contenders = (): Promise<Contender[]> => (loading ??= loadContenders(options.engines));
  const scenes: Record<string, object[]> = {};
  for (const name of options.scenes) {
    const report = await BENCHMARKS[name](options, contenders);
    scenes[name] = report.rows;
    print(`\n${report.text}`);
  }

  const engines = ((await loading) ?? []).map(({ name, settings }) => ({ name, settings }));
  if (engines.length > 0)
    print(`\n### Engines\n\n${engines.map(({ name, settings }) => `- ${name}: ${settings}`).join('\n')}`);
  if (options.chartFile !== undefined) writeFileSync(options.chartFile, drawChart(scenes));
  if (options.json) console.log(JSON.stringify({ machine, engines, scenes }, null, 2));
}

try {
  await run(parseOptions(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
