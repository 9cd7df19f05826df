/**
 * A folder that a job fills. Files are drafted, then named in a receipt, and only then moved into place. So whenever the
 * process ends, each file is whole, and known to be ours by its hash; and a receipt whose files are all there is work done.
 */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix, relative, sep } from 'node:path';
import { TumbleboneError } from '../../../base/errors';
import { getOrAdd } from '../../../base/lists';
import { printable } from '../../../base/text';
import type { WarningListener } from '../../../base/warnings';
import { accessError } from '../../../formats/files';
import { sha256 } from '../digest';
import { lockFolder } from './folder-lock';
import { makeReceipt, type Receipt, readReceipts, receiptPath, STATE_FOLDER, type WrittenFile } from './receipts';

export interface OutputFile {
  /** Within the folder, with forward slashes. */
  readonly path: string;
  readonly content: Iterable<string | Uint8Array> | AsyncIterable<string>;
}

const DRAFT_ENDING = '.draft';

const look = (path: string) => lstat(path).catch(() => null);

/** Null for what is not a plain file. */
async function hashOf(path: string): Promise<string | null> {
  if (!(await look(path))?.isFile()) return null;
  const hash = createHash('sha256');
  for await (const piece of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(piece);
  return hash.digest('hex');
}

export class OutputFolder {
  /** For each path, all that we have written there. */
  readonly #hashes = new Map<string, string[]>();
  #drafts = 0;

  private constructor(
    readonly path: string,
    private readonly receipts: Map<string, Receipt>,
    readonly unlock: () => void,
    private readonly warn: WarningListener,
  ) {
    for (const { files } of receipts.values()) this.#claim(files);
  }

  /** It makes nothing until there is something to write. */
  static async open(path: string, warn: WarningListener): Promise<OutputFolder> {
    const unlock = await lockFolder(path);
    const state = join(path, STATE_FOLDER);
    for (const name of await readdir(state).catch(() => []))
      if (name.endsWith(DRAFT_ENDING)) await rm(join(state, name)).catch(() => undefined);
    return new OutputFolder(path, await readReceipts(path), unlock, warn);
  }

  isNew(): boolean {
    return this.receipts.size === 0;
  }

  /** Takes a path in the file system. */
  wrote(file: string): boolean {
    return this.#hashes.has(relative(this.path, file).replaceAll(sep, '/'));
  }

  filesOf(id: string): readonly WrittenFile[] {
    return this.receipts.get(id)?.files ?? [];
  }

  read(path: string): Promise<string> {
    return this.#attempt('read', path, (full) => readFile(full, 'utf8'));
  }

  /** Whether all the files of that receipt are as they were written. */
  async has(id: string): Promise<boolean> {
    for (const file of this.filesOf(id)) if (!(await this.#isIntact(file))) return false;
    return this.receipts.has(id);
  }

  /** Why files cannot go at these paths; null if they can. */
  async obstacleTo(paths: readonly string[]): Promise<TumbleboneError | null> {
    const obstacle = (path: string, what: string): TumbleboneError =>
      new TumbleboneError('FILE_ACCESS', `${this.#show(path)} ${what}. Move it, or choose another output folder`);
    // A link could lead out of the folder.
    for (const parent of new Set(paths.map(posix.dirname)))
      if (parent !== '.' && (await look(join(this.path, parent)))?.isDirectory() === false)
        return obstacle(parent, 'is not a plain folder');
    for (const path of paths)
      if (!this.#hashes.has(path) && !path.startsWith(`${STATE_FOLDER}/`) && (await look(join(this.path, path))))
        return obstacle(path, 'is in the way, and tumblebone did not write it');
    return null;
  }

  /** Whether these bytes would replace others that a receipt with an owner names, and that are still there. */
  async wouldOutdate(path: string, bytes: Uint8Array): Promise<boolean> {
    const present = this.#hashes.has(path) ? await this.#attempt('read', path, hashOf) : null;
    if (present === null || present === sha256(bytes)) return false;
    const isPresent = (file: WrittenFile): boolean => file.path === path && file.sha256 === present;
    return [...this.receipts.values()].some(({ owner, files }) => owner !== undefined && files.some(isPresent));
  }

  /** Ask `obstacleTo` first. */
  async put(id: string, owner: string | undefined, files: readonly OutputFile[]): Promise<void> {
    const drafts: string[] = [];
    try {
      await this.#attempt('write', '', (folder) => mkdir(join(folder, STATE_FOLDER), { recursive: true }));
      const written: WrittenFile[] = [];
      for (const file of files) written.push(await this.#draft(file, drafts));
      const receipt = makeReceipt(owner, written);
      await this.#draft({ path: receiptPath(id), content: [JSON.stringify(receipt)] }, drafts);

      for (const { path } of files) await this.#setAsideIfChanged(path);
      await this.#place(drafts[files.length], receiptPath(id));
      this.receipts.set(id, receipt);
      this.#claim(written);
      for (const [i, { path }] of files.entries()) await this.#place(drafts[i], path);
    } catch (error) {
      await Promise.allSettled(drafts.map((draft) => rm(draft)));
      throw error;
    }
  }

  /** Removes a receipt's files, but for those that have been changed or that are `wanted`. Returns how many went. */
  async removeFilesOf(id: string, wanted: ReadonlySet<string> = new Set()): Promise<number> {
    let removed = 0;
    for (const file of this.filesOf(id)) {
      if (wanted.has(file.path) || (await this.obstacleTo([file.path])) || !(await this.#isIntact(file))) continue;
      await this.#attempt('remove', file.path, (full) => rm(full));
      removed += Number(!file.path.startsWith(`${STATE_FOLDER}/`));
    }
    return removed;
  }

  /** Removes what earlier bakes of these owners wrote, and the current receipts supersede. Returns how many files. */
  async sweep(owners: ReadonlySet<string | undefined>, current: ReadonlySet<string>): Promise<number> {
    const stale = [...this.receipts].filter(([id, { owner }]) => owners.has(owner) && !current.has(id));
    if (stale.length === 0) return 0;
    const wanted = new Set([...current].flatMap((id) => this.filesOf(id).map(({ path }) => path)));
    let removed = 0;
    for (const [id] of stale) {
      removed += await this.removeFilesOf(id, wanted);
      await this.#attempt('remove', receiptPath(id), (full) => rm(full, { force: true }));
      this.receipts.delete(id);
    }
    return removed;
  }

  #claim(files: readonly WrittenFile[]): void {
    for (const { path, sha256 } of files) getOrAdd(this.#hashes, path, () => []).push(sha256);
  }

  #show(path: string): string {
    return printable(join(this.path, path));
  }

  async #attempt<T>(action: string, path: string, work: (fullPath: string) => Promise<T>): Promise<T> {
    const full = join(this.path, path);
    try {
      return await work(full);
    } catch (error) {
      throw error instanceof TumbleboneError ? error : accessError(action, full, error);
    }
  }

  async #isIntact({ path, sha256 }: WrittenFile): Promise<boolean> {
    return (await this.#attempt('read', path, hashOf)) === sha256;
  }

  async #draft({ path, content }: OutputFile, drafts: string[]): Promise<WrittenFile> {
    const draft = join(this.path, STATE_FOLDER, `${process.pid}-${this.#drafts++}${DRAFT_ENDING}`);
    drafts.push(draft);
    const hash = createHash('sha256');
    async function* hashing(): AsyncGenerator<string | Uint8Array> {
      for await (const piece of content) {
        hash.update(piece);
        yield piece;
      }
    }
    await this.#attempt('write', path, () => writeFile(draft, hashing(), { flag: 'wx' }));
    return { path, sha256: hash.digest('hex') };
  }

  #place(draft: string, path: string): Promise<void> {
    return this.#attempt('write', path, async (full) => {
      await mkdir(dirname(full), { recursive: true });
      await rename(draft, full);
    });
  }

  /** It may be damage, or it may be somebody's work. */
  async #setAsideIfChanged(path: string): Promise<void> {
    const full = join(this.path, path);
    if (path.startsWith(`${STATE_FOLDER}/`) || (await look(full)) === null) return;
    if (this.#hashes.get(path)?.includes((await this.#attempt('read', path, hashOf)) ?? '')) return;
    let ending = '.changed';
    for (let n = 2; await look(full + ending); n++) ending = `.changed-${n}`;
    await this.#attempt('move', path, () => rename(full, full + ending));
    this.warn(`${this.#show(path)} has changed since it was written, and is kept as ${this.#show(path + ending)}`);
  }
}
