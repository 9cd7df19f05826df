import { readFileSync } from 'node:fs';

/** Reads the manifest by path, since not every peer exports it. This module runs from bench/dist/contenders/. */
export function installedVersion(packageName: string): string {
  const manifest = new URL(`../../node_modules/${packageName}/package.json`, import.meta.url);
  const { version }: { version: string } = JSON.parse(readFileSync(manifest, 'utf8'));
  return `${packageName} ${version}`;
}
