/** The record of which files in an output folder are ours, and what they held when we wrote them. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { listOf, numberIn, objectOf, optional, type Read, text } from '../../../base/json/json-type';
import { parseTypedJson } from '../../../base/json/typed-text';
import { MEBIBYTE } from '../../../base/limits';
import { readWholeFile } from '../../../formats/files';

export const STATE_FOLDER = '.tumblebone';

const RECEIPT_VERSION = 1;
const MAX_BYTES = 16 * MEBIBYTE;

const RECEIPT = objectOf({
  version: numberIn(RECEIPT_VERSION, RECEIPT_VERSION, 'integer'),
  /** The model whose later bakes supersede it. Without one it is kept. */
  owner: optional(text),
  files: listOf(objectOf({ path: text, sha256: text })),
});

export type Receipt = Read<typeof RECEIPT>;
export type WrittenFile = Receipt['files'][number];

export const RECEIPT_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'tumblebone bake receipt',
  ...RECEIPT.schema,
};

export const receiptPath = (id: string): string => `${STATE_FOLDER}/${id}.json`;

export function makeReceipt(owner: string | undefined, files: WrittenFile[]): Receipt {
  return { version: RECEIPT_VERSION, owner, files };
}

/** A folder may come from anywhere, and what its receipts name may be deleted. */
function staysInside({ path }: WrittenFile): boolean {
  const steps = path.split('/');
  return steps.length <= 2 && steps.every((step) => !/^\.*$|[\\:\0]/.test(step));
}

/** By id. One that is damaged counts for nothing, which leaves its files to the user. */
export async function readReceipts(folder: string): Promise<Map<string, Receipt>> {
  const receipts = new Map<string, Receipt>();
  for (const name of await readdir(join(folder, STATE_FOLDER)).catch(() => [])) {
    if (!name.endsWith('.json')) continue;
    const receipt = await readWholeFile(join(folder, STATE_FOLDER, name), MAX_BYTES)
      .then((bytes) => RECEIPT.read(parseTypedJson(bytes, MAX_BYTES), '', () => undefined))
      .catch(() => null);
    if (receipt?.files.every(staysInside)) receipts.set(name.slice(0, -'.json'.length), receipt);
  }
  return receipts;
}
