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
export function spellingOf(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

const OUTSIDE = /^(\.\.(\/|$)|\/|[a-z]:)/i;

export function folderFinder(folder: string, allowOutside: boolean): FileFinder {
  const listings = new Map<string, Promise<string[]>>();
  const enter = async (parent: string, step: string): Promise<string> => {
    const names = await getOrAdd(listings, parent, () => readdir(parent).catch((): string[] => []));
    const spelling = spellingOf(step);
    return join(parent, names.includes(step) ? step : (names.find((name) => spellingOf(name) === spelling) ?? step));
  };
  return async (name) => {
    const route = normalisePath(name);
    if (!allowOutside && OUTSIDE.test(route)) return 'outside';
    let path = route.startsWith('/') ? sep : folder;
    for (const step of route.split('/')) path = await enter(path, step);
    if (!(await isFile(path))) return 'missing';
    if (!allowOutside && leavesFolder(folder, path)) return 'outside';
    return { path, read: () => readWholeFile(path) };
  };
}
