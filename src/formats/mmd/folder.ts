/** Finds the files that a model names. They were named on Windows, where case does not count. */
import { readdir } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { getOrAdd } from '../../base/lists';
import { leavesFolder } from '../confinement';
import { isFile, readWholeFile } from '../files';

export interface FoundFile {
  /** Null for one in an archive. */
  readonly path: string | null;
  read(): Promise<Uint8Array>;
}

export type FileFinder = (name: string) => Promise<FoundFile | 'missing' | 'outside'>;

export function normalisePath(name: string): string {
  return posix.normalize(name.trim().replaceAll('\\', '/'));
}

/** Equal for two spellings of one name. macOS stores the marks of kana apart. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

const OUTSIDE = /^(\.\.(\/|$)|\/|[a-z]:)/i;

/** The names in a folder, each under its own spelling and under its folded one. */
async function listFolder(folder: string): Promise<Map<string, string>> {
  const names = await readdir(folder).catch((): string[] => []);
  const folded = names.toReversed().map((name) => [foldName(name), name] as const);
  return new Map([...folded, ...names.map((name) => [name, name] as const)]);
}

export function folderFinder(folder: string, allowOutside: boolean): FileFinder {
  const listings = new Map<string, Promise<Map<string, string>>>();
  /** From the first step that its folder does not list, the route stays as it was written. */
  const follow = async (start: string, steps: readonly string[]): Promise<string> => {
    let path = start;
    for (const [i, step] of steps.entries()) {
      const names = await getOrAdd(listings, path, () => listFolder(path));
      const listed = step === '..' || step === '' ? step : (names.get(step) ?? names.get(foldName(step)));
      if (listed === undefined) return join(path, steps.slice(i).join(sep));
      path = join(path, listed);
    }
    return path;
  };
  return async (name) => {
    const route = normalisePath(name);
    if (!allowOutside && OUTSIDE.test(route)) return 'outside';
    const path = await follow(route.startsWith('/') ? sep : folder, route.split('/'));
    if (!(await isFile(path))) return 'missing';
    if (!allowOutside && leavesFolder(folder, path)) return 'outside';
    return { path, read: () => readWholeFile(path) };
  };
}
