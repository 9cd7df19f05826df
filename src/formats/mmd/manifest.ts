/** The `<model>.mmd.json` that may lie beside a model or its archive. */
import { basename } from 'node:path';
import { invalidArgument } from '../../base/checks';
import { described, type JsonType, listOf, numberIn, objectOf, optional, text } from '../../base/json/json-type';
import { Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { readManifestFile } from '../manifest-file';
import { isEncoding } from './legacy-text';

export interface MmdManifest {
  readonly path: string;
  /** Each is null if it states none. */
  readonly modelScale: Readonly<Vec3> | null;
  readonly encoding: string | null;
  /** Where the ragdoll's configuration is, as the manifest has it. */
  readonly ragdoll: string | null;
}

const factor = numberIn(1e-6, 1e6);
const factors = listOf(factor, 3);

const scale: JsonType<Vec3> = {
  schema: { anyOf: [factor.schema, factors.schema] },
  read: (value, path, warn) =>
    Vec3.fromArray(
      Array.isArray(value) ? factors.read(value, path, warn) : Array(3).fill(factor.read(value, path, warn)),
    ),
};

const encoding: JsonType<string> = {
  schema: text.schema,
  read(value, path, warn) {
    const name = text.read(value, path, warn);
    if (isEncoding(name)) return name;
    throw invalidArgument(path, 'the name of an encoding, such as shift_jis, gbk or big5', value);
  },
};

/** @internal */
export const MMD_MANIFEST = objectOf({
  version: optional(numberIn(1, 1, 'integer')),
  model_scale: described('Metres in one MMD unit: one number or three. 1/12 by default.', optional(scale)),
  encoding: described('Of names in the archive, in a PMD and in motions. Shift-JIS by default.', optional(encoding)),
  ragdoll: described("The path of the ragdoll's configuration.", optional(text)),
});

/** For miku.pmx, as for miku.mmd.zip, it is miku.mmd.json. Null if there is none. */
export function readManifest(modelPath: string, warnings: string[]): Promise<MmdManifest | null> {
  const path = `${modelPath.replace(/(\.mmd)?\.[^./\\]*$/i, '')}.mmd.json`;
  const warn = (warning: string): void => void warnings.push(`In its manifest ${quote(basename(path))}, ${warning}`);
  return readManifestFile(path, (json) => {
    const { model_scale: modelScale = null, encoding = null, ragdoll = null } = MMD_MANIFEST.read(json, '', warn);
    return { path, modelScale, encoding, ragdoll };
  });
}
