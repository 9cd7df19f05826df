/** The `<model>.gltf.json` that may lie beside a model. schemas/gltf-manifest.schema.json describes it. */
import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { messageOf } from '../../base/errors';
import { printable, quote } from '../../base/text';
import { Vec3 } from '../../base/vec3';
import { readWholeFile } from '../files';
import { invalidFile } from './json';
import type { Fields } from './loose';

export interface GltfManifest {
  readonly path: string;
  readonly modelScale: Readonly<Vec3>;
  /** Where the ragdoll's configuration is, as the manifest has it. */
  readonly ragdoll: string | null;
  readonly warnings: readonly string[];
}

const KEYS = ['$schema', 'version', 'model_scale', 'ragdoll'];
const [LEAST_SCALE, GREATEST_SCALE] = [1e-6, 1e6];

const show = (value: unknown): string => JSON.stringify(value).slice(0, 40);

function readScale(value: unknown): Vec3 {
  const parts = (Array.isArray(value) ? value : [value, value, value]).map((part) =>
    typeof part === 'string' ? Number(part) : part,
  );
  const fits = (part: unknown): boolean => typeof part === 'number' && part >= LEAST_SCALE && part <= GREATEST_SCALE;
  if (parts.length === 3 && parts.every(fits)) return Vec3.fromArray(parts);
  throw invalidFile(
    `model_scale must be a number from ${LEAST_SCALE} to ${GREATEST_SCALE}, or three, not ${show(value)}`,
  );
}

function readFields(path: string, json: unknown): GltfManifest {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) throw invalidFile('it must be a JSON object');
  const { version = 1, model_scale: scale, ragdoll = null } = json as Fields;
  if (Number(version) !== 1)
    throw invalidFile(`version ${show(version)} is not one that this release reads; it reads 1`);
  if (ragdoll !== null && typeof ragdoll !== 'string')
    throw invalidFile(`ragdoll must be a path, not ${show(ragdoll)}`);
  const warnings = Object.keys(json)
    .filter((key) => !KEYS.includes(key))
    .map((key) => `${printable(basename(path))}: ${quote(key)} is not a known key`);
  return { path, modelScale: readScale(scale ?? 1), ragdoll, warnings };
}

/** For knight.glb, as for knight.gltf, it is knight.gltf.json. Null if there is none. */
export async function readManifest(modelPath: string): Promise<GltfManifest | null> {
  const path = `${modelPath.slice(0, modelPath.length - extname(modelPath).length)}.gltf.json`;
  if (!existsSync(path)) return null;
  const bytes = await readWholeFile(path);
  try {
    return readFields(path, JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    throw invalidFile(`in its manifest ${quote(basename(path))}, ${printable(messageOf(error))}`);
  }
}
