/** A model's files on their way to a worker. They keep their folders, so that they still find each other there. */
import { resolve, sep } from 'node:path';
import { TumbleboneError } from '../../../base/errors';
import { quote } from '../../../base/text';
import { isWithin } from '../../../formats/confinement';
import { readWholeFile, replaceFile } from '../../../formats/files';
import { sha256 } from '../digest';
import type { Lot } from '../lot';
import { changedInput, type Input } from '../prepared-model';

export function routeOf(path: string): string {
  const [drive, ...steps] = resolve(path).split(sep);
  return [drive.replace(':', ''), ...steps].filter((step) => step !== '').join('/');
}

/** Where a route lies once its parcel is unpacked. */
export function placeOf(folder: string, route: string): string {
  const path = resolve(folder, route);
  if (isWithin(folder, path)) return path;
  throw new TumbleboneError('FILE_ACCESS', `${quote(route)} leads out of the worker's folder`);
}

export function withPaths(lot: Lot, move: (path: string) => string): Lot {
  const { model, profile, animations, meshes } = lot.spec.source;
  const source = {
    model: move(model),
    profile: profile && move(profile),
    animations: animations?.map(move),
    meshes: meshes.map(([name, path]) => [name, move(path)] as const),
  };
  return { ...lot, spec: { ...lot.spec, source } };
}

export async function pack(inputs: readonly Input[]): Promise<Map<string, Buffer>> {
  const parcel = new Map<string, Buffer>();
  for (const input of inputs) {
    const bytes = await readWholeFile(input.path);
    if (sha256(bytes) !== input.sha256) throw changedInput(input.path);
    parcel.set(routeOf(input.path), Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  }
  return parcel;
}

export async function unpack(parcel: Readonly<Record<string, Buffer>>, folder: string): Promise<void> {
  for (const [route, bytes] of Object.entries(parcel)) await replaceFile(placeOf(folder, route), bytes);
}
