import type { Command } from 'commander';
import { startBakeWorker } from '../bake/batch/queue/start-worker';
import { plural, printable } from '../base/text';
import { onInterrupt } from './interrupts';
import { jobsOption, jsonOption } from './options';
import { printJson, warn } from './output';

interface Options {
  queue: string;
  jobs?: number;
  engine?: string;
  json?: boolean;
}

async function work({ queue, jobs, engine, json }: Options): Promise<void> {
  const log = json ? () => undefined : console.log;
  const onWork = ({ model, takes }: { model: string; takes: number }): void =>
    log(`Baking ${plural(takes, 'take')} of ${printable(model)}`);
  const worker = await startBakeWorker(queue, { jobs, engine, onWork, onWarning: warn });
  const { threads, engines } = worker;
  const interrupt = new Promise((resolve) => onInterrupt(resolve));
  log(`Ready, with ${plural(threads, 'thread')} (${engines.join(', ')}). Ctrl-C stops after the takes in hand`);

  await interrupt;
  await worker.close();
  if (json) printJson({ threads, engines, takes: worker.takes() });
  else log(`Stopped after ${plural(worker.takes(), 'take')}`);
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('make takes for `bake --queue`, until it is stopped')
    .requiredOption('--queue <url>', 'the Redis server, such as redis://host:6379')
    .addOption(jobsOption())
    .option('--engine <name>', 'serve only this engine (default: all that are built in)')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone worker --queue redis://farm:6379')
    .action(work);
}
