import { join } from 'node:path';
import type { Piscina } from 'piscina';
import { TumbleboneError } from '../../base/errors';
import { PACKAGE_ROOT } from '../../base/package-info';
import type { Outcome, Tasks } from './thread';

type ResultOf<Task extends keyof Tasks> = Awaited<ReturnType<Tasks[Task]>>;

export class ThreadPool {
  readonly #piscina: Piscina;
  #closing: Promise<void> | undefined;

  constructor(size: number) {
    const library: typeof import('piscina') = require('piscina');
    const filename = join(PACKAGE_ROOT, 'dist/lib/bake-thread.js');
    this.#piscina = new library.Piscina({ filename, minThreads: size, maxThreads: size, recordTiming: false });
    // A thread that fails between tasks is replaced, and one that fails within a task rejects it.
    this.#piscina.on('error', () => undefined);
  }

  async run<Task extends keyof Tasks>(task: Task, input: Parameters<Tasks[Task]>[0]): Promise<ResultOf<Task>> {
    if (this.#closing !== undefined) throw new TumbleboneError('INVALID_STATE', 'The threads have been stopped');
    const outcome: Outcome<ResultOf<Task>> = await this.#piscina.run({ task, input });
    if ('value' in outcome) return outcome.value;
    throw new TumbleboneError(outcome.code, outcome.message);
  }

  close(): Promise<void> {
    this.#closing ??= this.#piscina.destroy();
    return this.#closing;
  }
}
