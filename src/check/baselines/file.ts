/** NAME.baseline.json, beside its scenario. */

import { TumbleboneError } from '../../base/errors';
import { checkFormatVersion } from '../../base/json/format-version';
import { described, type JsonType, listOf, numberIn, optional, type Read, text } from '../../base/json/json-type';
import { printable } from '../../base/text';
import { isFile, replaceFile } from '../../formats/files';
import { readDocument } from '../reading/document';
import { Fault } from '../reading/fault';
import { count, fields, keyed, read } from '../reading/shapes';
import { FORMAT_VERSION, VERSION } from '../scenario';

const MAX_BYTES = 2 ** 24;

/** Numbers in SI units, a flag, or a name. */
export type Sample = number[] | boolean | string;

const numbers = listOf(numberIn());

const SAMPLE: JsonType<Sample> = {
  schema: { anyOf: [numbers.schema, { type: ['boolean', 'string'] }] },
  read: (value, path) => (typeof value === 'boolean' || typeof value === 'string' ? value : read(numbers, value, path)),
};

const RUN = fields({
  parameters: described('Empty unless there is a sweep.', text),
  hertz: numberIn(),
  ticks: described('When the samples were taken.', listOf(count(0, 2 ** 32))),
  tracks: described('By path: a sample for each tick. A rotation is x, y, z, w.', keyed(listOf(SAMPLE))),
  hashes: optional(listOf(text)),
});

export const BASELINE_FILE = fields({
  version: VERSION,
  engine: described('Its name and version.', text),
  runs: listOf(RUN),
});

export type Baseline = Read<typeof BASELINE_FILE>;
export type Recording = Read<typeof RUN>;

export function baselinePath(scenarioFile: string): string {
  return `${scenarioFile.replace(/(?:\.scenario)?\.[a-z\d]+$/i, '')}.baseline.json`;
}

/** Null if there is none. */
export async function loadBaseline(file: string): Promise<Baseline | null> {
  if (!(await isFile(file))) return null;
  try {
    const { tree } = await readDocument(file, MAX_BYTES);
    checkFormatVersion(tree, FORMAT_VERSION);
    return read(BASELINE_FILE, tree, '');
  } catch (error) {
    if (!(error instanceof TumbleboneError)) throw error;
    throw new Fault('baseline', `${printable(file)}: ${error.message}; write it again with --update`, error.code);
  }
}

/** A track has a line, so that a diff shows which one changed. */
export async function saveBaseline(file: string, { version, engine, runs }: Baseline): Promise<void> {
  const entry = ([key, value]: [string, unknown]): string => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const block = (lines: readonly string[], indent: string): string =>
    `${lines.map((line) => `\n${indent}  ${line}`).join(',')}\n${indent}`;
  const written = runs.map(({ tracks, ...rest }) => {
    const plain = Object.entries(rest).filter(([, value]) => value !== undefined);
    return `{${block([...plain.map(entry), `"tracks": {${block([...tracks].map(entry), '      ')}}`], '    ')}}`;
  });
  const head = Object.entries({ version, engine }).map(entry);
  const bytes = Buffer.from(`{${block([...head, `"runs": [${block(written, '  ')}]`], '')}}\n`);
  if (bytes.length > MAX_BYTES) throw new Fault('baseline', 'it would be larger than 16 MiB', 'LIMIT_EXCEEDED');
  await replaceFile(file, bytes);
}
