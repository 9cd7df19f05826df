// Writes a rigged character to try tumblebone on: node dist/examples/mannequin/main.js OUT.glb
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { buildMannequin } from './mannequin';

async function writeMannequin(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await new NodeIO().write(path, buildMannequin());
  console.log(`Wrote a mannequin with a walk clip to ${path}`);
}

void writeMannequin(process.argv[2] ?? 'mannequin.glb');
