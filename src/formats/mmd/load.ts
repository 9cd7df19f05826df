import { dirname, posix, resolve } from 'node:path';
import { best } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { nameList, quote, uniqueName } from '../../base/text';
import type { Model } from '../../model/model';
import { blame, blameFile } from '../blame';
import { unsupportedFile } from '../file-errors';
import type { OpenFile } from '../files';
import type { LoadRequest } from '../load-request';
import { isZipArchive } from '../recognise';
import { Archive, type ArchiveEntry } from './archive';
import { buildModel } from './convert/model';
import type { MmdDocument } from './document';
import { type FileFinder, folderFinder } from './folder';
import { byteString, SHIFT_JIS } from './legacy-text';
import { readManifest } from './manifest';
import type { MmdLoadContext } from './model-data';
import { addMotion, clipNameOf, readMotion } from './motion/load-motion';
import { isVmd } from './motion/read-vmd';
import { isVpd } from './motion/read-vpd';
import { readPmd } from './read/pmd';
import { readPmx } from './read/pmx';
import { DEFAULT_SCALE, MmdSpace } from './space';
import { findTextures } from './textures';

/** Without a name, the largest, since the others are usually its props. */
function chooseModel({ entries }: Archive, wanted: string | undefined, warnings: string[]): ArchiveEntry {
  const models = entries.filter(({ name }) => /\.pm[xd]$/i.test(name) && !posix.basename(name).startsWith('._'));
  const names = nameList(models.map(({ name }) => name));
  const candidates = models.filter(({ name }) => wanted === undefined || `/${name}`.endsWith(`/${wanted}`));
  const chosen = best(candidates, ({ stored }) => stored.originalSize);
  if (chosen === null) {
    const lack =
      wanted === undefined || models.length === 0 ? 'PMX or PMD model' : `model ${quote(wanted)}; it has ${names}`;
    throw unsupportedFile(`it is a zip archive with no ${lack}`);
  }
  if (candidates.length > 1) {
    warnings.push(`Of the archive's models, ${names}, the largest is read: ${quote(chosen.name)}`);
  }
  return chosen;
}

function readDocument(bytes: Uint8Array, encoding: string): MmdDocument {
  const signature = byteString(bytes.subarray(0, 3));
  if (signature === 'PMX') return readPmx(bytes);
  if (signature === 'Pmd') return readPmd(bytes, encoding);
  throw unsupportedFile('the model in it is neither PMX nor PMD');
}

function unpack(
  { path, bytes }: OpenFile,
  { allowOutside, geometry }: LoadRequest,
  encoding: string,
  warnings: string[],
): { bytes: Uint8Array; find: FileFinder } {
  if (!isZipArchive(bytes)) {
    return { bytes, find: path === null ? async () => 'missing' : folderFinder(resolve(dirname(path)), allowOutside) };
  }
  const archive = new Archive(bytes, encoding);
  const entry = chooseModel(archive, geometry, warnings);
  return { bytes: archive.read(entry), find: archive.finderBeside(entry) };
}

function readModel(file: OpenFile, request: LoadRequest): Promise<{ model: Model; context: MmdLoadContext }> {
  return blameFile(file.path, async () => {
    const warnings: string[] = [];
    const manifest = file.path === null ? null : await readManifest(file.path, warnings);
    const encoding = manifest?.encoding ?? SHIFT_JIS;
    const space = new MmdSpace(manifest?.modelScale ?? new Vec3(DEFAULT_SCALE, DEFAULT_SCALE, DEFAULT_SCALE));
    const context = { space, manifest, warnings, files: [file.path ?? [], manifest?.path ?? []].flat() };
    const { bytes, find } = unpack(file, request, encoding, warnings);
    const document = readDocument(bytes, encoding);
    return { model: buildModel(document, await findTextures(document, find, context), context), context };
  });
}

/** A repeated name gains `#<index>`. */
function byClipName(files: readonly OpenFile[]): Map<string, OpenFile> {
  const named = new Map<string, OpenFile>();
  for (const [index, file] of files.entries()) named.set(uniqueName(clipNameOf(file.path), index, named), file);
  return named;
}

/** Reading it first lets a camera's motion, or a damaged one, say so. */
function refuseMotion(file: OpenFile): never {
  readMotion(file);
  const advice = 'Load a PMX or PMD file, and give this as its --motion (animationFiles in code)';
  throw blame(file.path, unsupportedFile(`it is an MMD motion or pose, not a model. ${advice}`));
}

/** Takes a PMX or PMD file, or a zip archive that holds one. */
export async function loadMmd(file: OpenFile, request: LoadRequest): Promise<Model> {
  if (isVmd(file.bytes) || isVpd(file.bytes)) refuseMotion(file);
  const { model, context } = await readModel(file, request);
  const motions = byClipName(request.animationFiles ?? []);
  const wanted = await blameFile(file.path, async () => request.selectClips([...motions.keys()]));
  for (const [name, motion] of motions) {
    if (motion.path !== null) context.files.push(motion.path);
    if (wanted.includes(name)) context.warnings.push(...addMotion(model, motion, name).warnings);
  }
  return model;
}
