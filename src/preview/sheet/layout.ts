/** Where each take goes on a sheet, in pixels. */
import { TumbleboneError } from '../../base/errors';
import { sum } from '../../base/lists';
import { clamp } from '../../base/math/scalar';

const MAX_MEGAPIXELS = 64;

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** From one cell's left edge to the next one's. */
  readonly pitch: number;
  readonly textScale: number;
  /** For each take, the corner of its first cell. Its title goes above. */
  readonly corners: readonly { readonly left: number; readonly top: number }[];
}

/** Takes flow as words do, so a moving one has a row to itself, and still ones share rows. */
export function layOut(cellCounts: readonly number[], columns: number, cellSize: number): Layout {
  const textScale = clamp(cellSize / 150, 1, 2);
  const [gap, margin, titleHeight] = [2, 8, 17].map((units) => Math.round(units * textScale));
  const pitch = cellSize + gap;
  let [row, column] = [0, 0];
  const corners = cellCounts.map((count) => {
    if (column + count > columns) [row, column] = [row + 1, 0];
    const corner = { left: margin + column * pitch, top: gap + titleHeight + row * (titleHeight + pitch) };
    column += count;
    return corner;
  });
  const width = 2 * margin + Math.min(columns, sum(cellCounts)) * pitch - gap;
  const height = (row + 1) * (titleHeight + pitch) + margin;
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    const problem = `The sheet would be ${width} by ${height} pixels, and the limit is ${MAX_MEGAPIXELS} million`;
    throw new TumbleboneError('LIMIT_EXCEEDED', `${problem}. Choose fewer clips or columns, or smaller cells`);
  }
  return { width, height, pitch, textScale, corners };
}
