import { availableParallelism, cpus } from 'node:os';

export interface Machine {
  cpu: string;
  cores: number;
  platform: string;
  node: string;
}

export function describeMachine(): Machine {
  return {
    cpu: cpus()[0]?.model.trim() ?? 'unknown CPU',
    cores: availableParallelism(),
    platform: `${process.platform}-${process.arch}`,
    node: process.version,
  };
}
