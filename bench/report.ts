/** A heading and a cell. A column whose cells are all null is left out. */
export type Column<Row> = [heading: string, cell: (row: Row) => string | null];

export interface Report {
  /** Unrounded, for --json. */
  rows: object[];
  /** A section in Markdown. */
  text: string;
}

/** Aligns the first column to the left and the others to the right, so that it also reads well in a terminal. */
function formatTable([headings, ...body]: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(3, heading.length, ...body.map((row) => row[column].length)),
  );
  const rule = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [headings, rule, ...body].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

export function makeReport<Row extends object>(
  title: string,
  caption: string,
  rows: Row[],
  columns: Column<Row>[],
): Report {
  const shown = columns.filter(([, cell]) => rows.some((row) => cell(row) !== null));
  const cells = rows.map((row) => shown.map(([, cell]) => cell(row) ?? ''));
  const table = rows.length > 0 ? [formatTable([shown.map(([heading]) => heading), ...cells])] : [];
  return { rows, text: [`### ${title}`, caption, ...table].join('\n\n') };
}

export const formatCount = (count: number): string => Math.round(count).toLocaleString('en-US');
