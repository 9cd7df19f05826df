/** A lot's notes: a line of JSON for each take, which later goes into the manifest. */
import type { ManifestTake } from './manifest';
import type { OutputFolder } from './output-folder';
import { STATE_FOLDER } from './receipts';

export const notesPath = (lotId: string): string => `${STATE_FOLDER}/${lotId}.jsonl`;

export async function readNotes(folder: OutputFolder, lotId: string): Promise<string[]> {
  return (await folder.read(notesPath(lotId))).trimEnd().split('\n');
}

/** A receipt that has lost or repeated an entry is still well formed, so it must name each of the notes' files once. */
export async function isLotDone(folder: OutputFolder, lotId: string): Promise<boolean> {
  const paths = folder.filesOf(lotId).map(({ path }) => path);
  const recorded = new Set(paths);
  if (recorded.size < paths.length) return false;
  if (!recorded.has(notesPath(lotId)) || !(await folder.has(lotId))) return false;
  const takes = (await readNotes(folder, lotId)).map((line): ManifestTake => JSON.parse(line));
  return takes.every(({ files }) => files.every((path) => recorded.has(path)));
}
