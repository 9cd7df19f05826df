/** Finds the file that a manifest means by `namespace:path`, as Minecraft's resource packs lay them out. */
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { TumbleboneError } from '../../base/errors';
import { printable, quote } from '../../base/text';
import { leavesFolder } from '../confinement';
import { isFile } from '../files';

const ASSETS = 'assets';
const LOCATION = /^(?:([\w.-]+):)?([^:\0]+)$/;

/** The model's own folder, after the nearest `assets` above it. */
function foldersAround(modelFolder: string): string[] {
  let folder = modelFolder;
  while (basename(folder) !== ASSETS && dirname(folder) !== folder) folder = dirname(folder);
  return [...new Set([basename(folder) === ASSETS ? folder : modelFolder, modelFolder])];
}

/** A manifest may come from a stranger, so neither `..` nor a link leads out of the folder. */
export async function findResource(location: string, manifestPath: string, resourceFolder?: string): Promise<string> {
  const refuse = (problem: string): TumbleboneError =>
    new TumbleboneError(
      'FILE_ACCESS',
      `${printable(manifestPath)}: ragdoll is ${quote(location.slice(0, 200))}, ${problem}`,
    );
  const [, namespace, path] = LOCATION.exec(location.trim().replaceAll('\\', '/')) ?? [];
  if (path === undefined) throw refuse('which is neither "namespace:path" nor a path');
  const leaves = 'which leads outside the resource folder';
  if (isAbsolute(path) || [namespace, ...path.split('/')].includes('..')) throw refuse(leaves);

  const folders =
    resourceFolder === undefined ? foldersAround(resolve(dirname(manifestPath))) : [resolve(resourceFolder)];
  const within = namespace ?? 'minecraft';
  const candidates = folders.flatMap((folder) =>
    [join(ASSETS, within), within, ''].map((below) => ({ folder, file: join(folder, below, path) })),
  );
  for (const { folder, file } of candidates) {
    if (!(await isFile(file))) continue;
    if (leavesFolder(folder, file)) throw refuse(leaves);
    return file;
  }
  const [{ folder }] = candidates;
  const expected = join(folder, basename(folder) === ASSETS ? '' : ASSETS, within, path).slice(0, 400);
  throw refuse(`and there is no ${printable(expected)}. Put it there, or pass --resources (resourceFolder in code)`);
}
