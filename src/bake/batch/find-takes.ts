/** Finds what a job's manifest says of one of its files, which does not itself hold the scenery. */
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { JsonType } from '../../base/json/json-type';
import { readWholeFile } from '../../formats/files';
import type { RootMotion } from '../clips/root-motion';
import { sha256 } from './digest';
import { type BakeManifest, MANIFEST_VERSION, type ManifestModel, type ManifestTake } from './output/manifest';
import { MANIFEST_MODEL, MANIFEST_TAKE } from './output/manifest-schema';

export interface ListedTakes {
  readonly model: Omit<ManifestModel, 'takes'>;
  readonly takes: readonly ManifestTake[];
  readonly rootMotion: RootMotion | undefined;
}

const MANIFEST_NAME = /^manifest(?:-\d+)?\.json$/;
const END_OF_LIST = ']}';

function parse<T>(json: string, shape: JsonType<unknown>): T {
  return shape.read(JSON.parse(json), '', () => undefined) as T;
}

/** By lines, as manifest-text.ts writes them, since the whole may not fit in memory. */
async function search(lines: AsyncIterable<string>, hash: string): Promise<ListedTakes | null> {
  let head: BakeManifest | undefined;
  let found: { model: ManifestModel; path: string | undefined } | undefined;
  const takes: ManifestTake[] = [];
  for await (const line of lines) {
    head ??= JSON.parse(line + END_OF_LIST) as BakeManifest;
    if (head.version !== MANIFEST_VERSION) return null;
    if (found === undefined) {
      if (!line.includes(`"sha256":"${hash}"}`)) continue;
      const model = parse<ManifestModel>(line + END_OF_LIST, MANIFEST_MODEL);
      found = { model, path: model.files.find((file) => file.sha256 === hash)?.path };
    } else if (line.startsWith(END_OF_LIST)) {
      return { model: found.model, takes, rootMotion: head.job.output?.rootMotion };
    } else if (line.includes(JSON.stringify(found.path))) {
      takes.push(parse<ManifestTake>(line.replace(/,$/, ''), MANIFEST_TAKE));
    }
  }
  return null;
}

/** Null unless a manifest in the folder above lists these very bytes. */
export async function findTakes(file: string): Promise<ListedTakes | null> {
  const folder = dirname(dirname(resolve(file)));
  const manifests = (await readdir(folder).catch(() => [])).filter((name) => MANIFEST_NAME.test(name));
  if (manifests.length === 0) return null;
  const hash = sha256(await readWholeFile(file));
  for (const name of manifests) {
    const input = createReadStream(join(folder, name));
    // Much that is not ours is called manifest.json.
    const listed = await search(createInterface({ input, crlfDelay: Infinity }), hash).catch(() => null);
    input.destroy();
    if (listed !== null) return listed;
  }
  return null;
}
