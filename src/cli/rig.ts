import type { Command } from 'commander';

export function addRigCommand(_program: Command): void {}
