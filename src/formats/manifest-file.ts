/** What the manifests beside glTF and MMD models have in common. */
import { basename } from 'node:path';
import { messageOf, TumbleboneError } from '../base/errors';
import { checkFormatVersion } from '../base/json/format-version';
import { MAX_TYPED_BYTES, parseTypedJson } from '../base/json/typed-text';
import { printable, quote } from '../base/text';
import { isFile, readWholeFile } from './files';

const MANIFEST_VERSION = 1;

/** Null if there is no such file. */
export async function readManifestFile<T>(path: string, read: (json: unknown) => T): Promise<T | null> {
  if (!(await isFile(path))) return null;
  const bytes = await readWholeFile(path, MAX_TYPED_BYTES);
  try {
    const json = parseTypedJson(bytes);
    checkFormatVersion(json, MANIFEST_VERSION);
    return read(json);
  } catch (cause) {
    const code = cause instanceof TumbleboneError && cause.code !== 'INVALID_ARGUMENT' ? cause.code : 'INVALID_FILE';
    const problem = `in its manifest ${quote(basename(path))}, ${printable(messageOf(cause))}`;
    throw new TumbleboneError(code, problem, { cause });
  }
}
