import { dirname, resolve } from 'node:path';
import type { GLTF } from '@gltf-transform/core';
import { TumbleboneError } from '../../base/errors';
import { checkSize } from '../../base/limits';
import { quote } from '../../base/text';
import { blame } from '../blame';
import { leavesFolder } from '../confinement';
import { invalidFile } from '../file-errors';
import { MAX_FILE_BYTES, readWholeFile } from '../files';
import { checkStructure } from './check-structure';
import type { Container } from './container';
import { type GltfJson, MESHOPT_EXTENSIONS } from './json';
import { fieldsOf } from './loose';

const DATA_URI = /^data:[^,]*;base64,/i;
const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i;

/** Exporters do not all escape their URIs, and some leave Windows separators in. */
function decodePath(uri: string): string {
  const path = uri.replaceAll('\\', '/');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Windows would take a path that starts with two separators to another machine. */
function isUrl(uri: string): boolean {
  return URL_SCHEME.test(uri) || /^[/\\]{2}/.test(decodePath(uri));
}

/** A glTF file as it was written: its JSON, its buffers, and the way to its other files. */
export class GltfSource {
  /** Null for a buffer that only stands in for compressed data. */
  readonly buffers: (Uint8Array | null)[] = [];
  private readonly folder: string | null;

  private constructor(
    readonly json: GltfJson,
    readonly path: string | null,
    private readonly allowOutside: boolean,
  ) {
    this.folder = path === null ? null : resolve(dirname(path));
  }

  static async open({ json, binary }: Container, path: string | null, allowOutside: boolean): Promise<GltfSource> {
    checkStructure(json);
    const source = new GltfSource(json, path, allowOutside);
    let total = 0;
    for (const [index, buffer] of (json.buffers ?? []).entries()) {
      const { uri, byteLength } = buffer;
      const bytes = await source.#readBuffer(buffer, index === 0 ? binary : null);
      total += bytes?.length ?? 0;
      checkSize(total, MAX_FILE_BYTES, 'the sum of its buffers');
      if (bytes !== null && bytes.length < byteLength) {
        const name = uri === undefined || DATA_URI.test(uri) ? `buffer ${index}` : quote(uri);
        throw invalidFile(`${name} is cut off: it has ${bytes.length} bytes of ${byteLength}`);
      }
      source.buffers.push(bytes?.subarray(0, byteLength) ?? null);
    }
    return source;
  }

  async read(uri: string): Promise<Uint8Array> {
    if (DATA_URI.test(uri)) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
    const refuse = (problem: string): TumbleboneError =>
      new TumbleboneError('FILE_ACCESS', `it refers to ${quote(uri.slice(0, 200))}, ${problem}`);
    if (isUrl(uri)) throw refuse('and URLs are never opened. Embed the file, or put it beside the model');
    if (this.folder === null) throw refuse('which cannot be found from bytes alone. Load the model by its path');

    const path = this.#allowedPath(uri);
    if (path === null) {
      throw refuse('outside its own folder. If you trust it, pass --allow-outside-files (allowOutsideFiles in code)');
    }
    return readWholeFile(path);
  }

  /** For a fault that shows after the load, in a part that is read late. */
  blame(cause: unknown): TumbleboneError {
    return blame(this.path, cause);
  }

  /** The file itself, and those that it refers to and may open. */
  files(): string[] {
    const { path, json } = this;
    if (path === null) return [];
    const external = [...(json.buffers ?? []), ...(json.images ?? [])].flatMap(({ uri }) =>
      uri === undefined || isUrl(uri) ? [] : (this.#allowedPath(uri) ?? []),
    );
    return [resolve(path), ...external];
  }

  async #readBuffer({ uri, extensions }: GLTF.IBuffer, binary: Uint8Array | null): Promise<Uint8Array | null> {
    if (uri === undefined) return binary;
    // gltfpack can write a second file for readers that have no decoder. It is often left behind.
    const isFallback = MESHOPT_EXTENSIONS.some((name) => fieldsOf(extensions?.[name]).fallback === true);
    return isFallback ? this.read(uri).catch(() => null) : this.read(uri);
  }

  #allowedPath(uri: string): string | null {
    if (this.folder === null) return null;
    const path = resolve(this.folder, decodePath(uri));
    return this.allowOutside || !leavesFolder(this.folder, path) ? path : null;
  }
}
