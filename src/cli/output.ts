export const EXIT = { failed: 1, badInput: 2, noPhysics: 3 } as const;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  console.error(`warning: ${message}`);
}

/** On a terminal only, and gone once the work is done. */
export function showProgress(done: number, count: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < count ? `${done} of ${count} takes` : ''}`);
}

export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd())
    .join('\n');
}

/** To four significant digits, which is as far as a person or a diff cares. */
export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}
