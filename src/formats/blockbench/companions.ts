/** Finds a geometry's animation file, and the reverse, by the names that Blockbench and resource packs give them. */
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isFile } from '../files';

interface Kind {
  readonly folders: readonly string[];
  readonly endings: readonly string[];
}

const GEOMETRY: Kind = { folders: ['geo', 'models'], endings: ['.geo.json', '.geometry.json', '.json', '.bbmodel'] };
const ANIMATION: Kind = { folders: ['animations'], endings: ['.animation.json', '.animations.json', '.anim.json'] };

/** How far below `geo/` a pack may keep a file, as in `geo/entity/boss/`. */
const MAX_PACK_DEPTH = 3;

/** The file's own folder; then, in a pack, the matching one of the other kind, and the top one of that kind. */
function foldersFor(path: string, from: Kind, to: Kind): string[] {
  const steps = resolve(dirname(path)).split(sep);
  const at = steps.findLastIndex((step) => from.folders.includes(step));
  if (at < 0 || at < steps.length - 1 - MAX_PACK_DEPTH) return [dirname(path)];
  const tops = to.folders.map((folder) => [...steps.slice(0, at), folder].join(sep));
  return [dirname(path), ...tops.map((top) => join(top, ...steps.slice(at + 1))), ...tops];
}

async function findCompanion(path: string, from: Kind, to: Kind): Promise<string | null> {
  const stem = basename(path).replace(/(\.(geo|geometry|anim|animations?))?\.\w+$/i, '');
  for (const folder of foldersFor(path, from, to)) {
    for (const ending of to.endings) {
      const candidate = join(folder, stem + ending);
      if (resolve(candidate) !== resolve(path) && (await isFile(candidate))) return candidate;
    }
  }
  return null;
}

export function findAnimationFile(geometryPath: string): Promise<string | null> {
  return findCompanion(geometryPath, GEOMETRY, ANIMATION);
}

export function findGeometryFile(animationPath: string): Promise<string | null> {
  return findCompanion(animationPath, ANIMATION, GEOMETRY);
}
