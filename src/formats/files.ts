import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import { invalidArgument } from '../base/checks';
import { messageOf, TumbleboneError } from '../base/errors';
import { checkSize } from '../base/limits';
import { printable } from '../base/text';

export const MAX_FILE_BYTES = 2 ** 30;
const LARGE_PIECE_BYTES = 2 ** 19;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

export function accessError(action: string, path: string, cause: unknown): TumbleboneError {
  const reason = CAUSES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
  return new TumbleboneError('FILE_ACCESS', `Cannot ${action} ${printable(path)}: ${printable(reason)}`, { cause });
}

export async function readWholeFile(path: string, maxBytes = MAX_FILE_BYTES): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    // A device or a pipe might never end.
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? CAUSES.EISDIR : 'it is not a regular file');
    checkSize(stats.size, maxBytes, `${printable(path)}: it`);
    return await readFile(path);
  } catch (error) {
    throw error instanceof TumbleboneError ? error : accessError('read', path, error);
  }
}

export type ModelFile = string | URL | Uint8Array;

export interface OpenFile {
  /** Null for bytes that the caller gave. */
  readonly path: string | null;
  readonly bytes: Uint8Array;
}

function pathOf(file: string | URL, name: string): string {
  if (typeof file === 'string' && file !== '') return file;
  if (file instanceof URL && file.protocol === 'file:') return fileURLToPath(file);
  throw invalidArgument(name, 'a path, a file: URL or a Uint8Array', file);
}

/** Copies a caller's bytes, which may change later. */
export async function openFile(file: ModelFile, name = 'source', maxBytes = MAX_FILE_BYTES): Promise<OpenFile> {
  if (isUint8Array(file)) {
    checkSize(file.length, maxBytes, name);
    return { path: null, bytes: new Uint8Array(file) };
  }
  const path = pathOf(file, name);
  return { path, bytes: await readWholeFile(path, maxBytes) };
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isFile() ?? false;
}

/** Each piece costs a call into the system, so a run of small ones is joined first. */
function* inLargePieces(pieces: Iterable<Uint8Array>): Generator<Uint8Array> {
  const run: Uint8Array[] = [];
  let length = 0;
  for (const piece of pieces) {
    length += piece.length;
    if (length < LARGE_PIECE_BYTES) {
      run.push(piece);
    } else {
      yield* [Buffer.concat(run.splice(0)), piece];
      length = 0;
    }
  }
  yield Buffer.concat(run);
}

/** Writes beside the target and then renames, so that a failure never leaves half a file. */
export async function replaceFile(path: string, bytes: Uint8Array | Iterable<Uint8Array>): Promise<void> {
  const draft = join(dirname(path), `.tumblebone-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, isUint8Array(bytes) ? bytes : inLargePieces(bytes), { flag: 'wx' });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw accessError('write', path, error);
  }
}

/** True also through links, and for other spellings of the path. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => null)));
  return first !== null && second !== null && first.dev === second.dev && first.ino === second.ino;
}
