/** A take's data as rows of text. */

import { checkBoolean, checkObject, invalidArgument } from '../../base/checks';
import { checkChoice, checkKeys } from '../../base/choices';
import { TumbleboneError } from '../../base/errors';
import { range } from '../../base/lists';
import { KEYS_PER_SECOND } from '../fall/recorder';
import type { Take, TakeData } from '../take';
import { SAMPLE_SIZE } from './sensor';

export type TableName = keyof TakeData;
export type TableFormat = 'csv' | 'jsonl';

export interface TableOptions {
  /** Whether a CSV begins with the names of its columns, as it does by default. */
  readonly header?: boolean;
}

type Cell = string | number | boolean | null;

interface Table {
  readonly columns: readonly string[];
  rowsOf(data: TakeData): Cell[][] | undefined;
}

const TABLES: Readonly<Record<TableName, Table>> = {
  joints: {
    columns: ['frame', 'time', 'bone', 'x', 'y', 'z'],
    rowsOf: ({ joints }) =>
      joints &&
      range(joints.positions.length / 3).map((i) => {
        const frame = Math.floor(i / joints.bones.length);
        const bone = joints.bones[i % joints.bones.length];
        return [frame, frame / KEYS_PER_SECOND, bone, ...joints.positions.subarray(3 * i, 3 * i + 3)];
      }),
  },
  contacts: {
    columns: ['frame', 'time', 'part', 'bone', 'x', 'y', 'z', 'fx', 'fy', 'fz'],
    rowsOf: ({ contacts }) =>
      contacts?.map(({ frame, part, bone, point, force }) => [
        frame,
        frame / KEYS_PER_SECOND,
        part,
        bone,
        ...point,
        ...force,
      ]),
  },
  sensors: {
    columns: ['time', 'part', 'ax', 'ay', 'az', 'gx', 'gy', 'gz'],
    rowsOf: ({ sensors }) =>
      sensors?.flatMap(({ part, rate, samples }) =>
        range(samples.length / SAMPLE_SIZE).map((i) => [
          i / rate,
          part,
          ...samples.subarray(i * SAMPLE_SIZE, (i + 1) * SAMPLE_SIZE),
        ]),
      ),
  },
};

/** A spreadsheet runs such text, in quotes or not. Some trim it first, and some take the full-width signs too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // Where the list separator is a semicolon, a spreadsheet splits at one and ignores quotes that began earlier.
  const inert = cell.replace(/([;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  const text = FORMULA.test(cell) ? `'${inert}` : inert;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** With its newline. Text that a spreadsheet would run as a formula gains an apostrophe. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

const rounded = (cell: Cell): Cell => (typeof cell === 'number' ? Math.round(cell * 1e6) / 1e6 : cell);

/** Each row begins with the take's name, so the tables of many takes can be joined end to end. */
export function encodeTakeData(take: Take, table: TableName, format: TableFormat, options: TableOptions = {}): string {
  const { header = true } = checkKeys(options, 'options', ['header']);
  checkBoolean(header, 'header');
  checkChoice(table, 'table', Object.keys(TABLES));
  if (format !== 'csv' && format !== 'jsonl') throw invalidArgument('format', 'csv or jsonl', format);
  const recorded = TABLES[table].rowsOf(checkObject(checkObject(take, 'take').data, 'take.data'));
  if (recorded === undefined) {
    throw new TumbleboneError('INVALID_ARGUMENT', `The take has no ${table}. Ask for them in the recipe's record`);
  }

  const columns = ['take', ...TABLES[table].columns];
  const rows = recorded.map((row) => [take.name, ...row.map(rounded)]);
  if (format === 'csv') return (header ? [columns, ...rows] : rows).map(csvLine).join('');
  return rows
    .map((row) => `${JSON.stringify(Object.fromEntries(columns.map((name, i) => [name, row[i]])))}\n`)
    .join('');
}
