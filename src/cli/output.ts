import { ProgressMeter } from './progress';

export const EXIT = { failed: 1, badInput: 2, noPhysics: 3 } as const;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

export function warn(message: string): void {
  clearProgress();
  console.error(`warning: ${message}`);
}

const meter = new ProgressMeter();

/** On a terminal only, and gone once the work is done. `made` is how many of those done took any time. */
export function showProgress(done: number, count: number, things = 'takes', made = done): void {
  if (!process.stderr.isTTY) return;
  const line = done < count ? meter.line(done, count, made, things, performance.now()) : '';
  // A line that wrapped could not be drawn over.
  if (line !== null) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** A terminal gives these two columns each, and MMD's bones are named in them. */
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/gu;

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  return rows
    .map((row) =>
      `  ${row.map((cell, column) => cell + ' '.repeat(widths[column] - widthOf(cell))).join('  ')}`.trimEnd(),
    )
    .join('\n');
}

/** To four significant digits, which is as far as a person or a diff cares. */
export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}
