/** A file may come from a stranger, so what it names must lie in its own folder. */
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';

/** By its spelling alone. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** True also if a link takes it out. What is spelt as outside is not touched, since it may be on a network share. */
export function leavesFolder(folder: string, path: string): boolean {
  if (!isWithin(folder, path)) return true;
  try {
    // Node's own realpath drops `link/..` from a link's target, where the system follows the link first.
    return !isWithin(realpathSync.native(folder), realpathSync.native(path));
  } catch {
    // Links can make a real path too long to resolve, and still be opened.
    return existsSync(path);
  }
}
