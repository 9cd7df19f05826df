/** A lot's notes: a line of JSON for each take, which later goes into the manifest. */
import type { ManifestTake } from './manifest';
import type { OutputFolder } from './output-folder';
import { STATE_FOLDER } from './receipts';

export const notesPath = (lotId: string): string => `${STATE_FOLDER}/${lotId}.jsonl`;

export async function readNotes(folder: OutputFolder, lotId: string): Promise<string[]> {
  return (await folder.read(notesPath(lotId))).trimEnd().split('\n');
}

/** A receipt that has lost an entry is still well formed, so it must also name every file that the notes do. */
export async function isLotDone(folder: OutputFolder, lotId: string): Promise<boolean> {
  const recorded = new Set(folder.filesOf(lotId).map(({ path }) => path));
  if (!recorded.has(notesPath(lotId)) || !(await folder.has(lotId))) return false;
  const takes = (await readNotes(folder, lotId)).map((line): ManifestTake => JSON.parse(line));
  return takes.every(({ files }) => files.every((path) => recorded.has(path)));
}
