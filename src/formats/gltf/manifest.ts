/** The `<model>.gltf.json` that may lie beside a model. schemas/gltf-manifest.schema.json describes it. */
import { basename, extname } from 'node:path';
import { inspect } from 'node:util';
import type { TumbleboneError } from '../../base/errors';
import { isJsonObject, lenientNumber, respelt } from '../../base/json/lenient-json';
import { Vec3 } from '../../base/math/vec3';
import { printable, quote, suggestion } from '../../base/text';
import { invalidFile } from '../file-errors';
import { readManifestFile } from '../manifest-file';

export interface GltfManifest {
  readonly path: string;
  /** Null if it states none. */
  readonly modelScale: Readonly<Vec3> | null;
  /** Where the ragdoll's configuration is, as the manifest has it. */
  readonly ragdoll: string | null;
  readonly warnings: readonly string[];
}

const KEYS = ['$schema', 'version', 'model_scale', 'ragdoll'];
const LEAST_SCALE = 1e-6;
const GREATEST_SCALE = 1e6;

function wrongValue(key: string, expected: string, value: unknown): TumbleboneError {
  const shown = inspect(value, { depth: 0, maxArrayLength: 5, maxStringLength: 40 });
  return invalidFile(`${key} must be ${expected}, not ${shown}`);
}

function readScale(value: unknown): Vec3 {
  const factors = (Array.isArray(value) ? value : [value, value, value]).map((each) => lenientNumber(each) ?? 0);
  const fits = (factor: number): boolean => factor >= LEAST_SCALE && factor <= GREATEST_SCALE;
  if (factors.length === 3 && factors.every(fits)) return Vec3.fromArray(factors);
  throw wrongValue('model_scale', `one number or three, from ${LEAST_SCALE} to ${GREATEST_SCALE}`, value);
}

function warnOfKey(path: string, key: string): string {
  return `${printable(basename(path))} has the unknown key ${quote(key)}, which is ignored${suggestion(key, KEYS)}`;
}

function readFields(path: string, typed: unknown): GltfManifest {
  if (!isJsonObject(typed)) throw wrongValue('it', 'a JSON object', typed);
  const json = respelt(typed, KEYS);
  const { model_scale: scale, ragdoll = null } = json;
  if (ragdoll !== null && typeof ragdoll !== 'string') throw wrongValue('ragdoll', 'a path', ragdoll);
  const warnings = Object.keys(json).flatMap((key) => (KEYS.includes(key) ? [] : warnOfKey(path, key)));
  return { path, modelScale: scale === undefined ? null : readScale(scale), ragdoll, warnings };
}

/** For knight.glb, as for knight.gltf, it is knight.gltf.json. Null if there is none. */
export function readManifest(modelPath: string): Promise<GltfManifest | null> {
  const path = `${modelPath.slice(0, modelPath.length - extname(modelPath).length)}.gltf.json`;
  return readManifestFile(path, (json) => readFields(path, json));
}
