/** The sheet's pixels, which take finished cells and labels. */
import { PNG } from 'pngjs';
import { clamp } from '../../base/math/scalar';
import { toByte } from './colour';
import { BASELINE, letter, type Segment } from './font';

export interface TextStyle {
  /** Pixels to each unit of the font. */
  readonly scale: number;
  /** Red, green and blue bytes. */
  readonly ink: readonly number[];
  readonly maxWidth: number;
}

const PNG_RGB = 2;

function distanceTo([x0, y0, x1, y1]: Segment, x: number, y: number): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

export class Canvas {
  readonly #bytes: Buffer;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.#bytes = Buffer.alloc(3 * width * height, 255);
  }

  /** A square of linear colours. */
  paste(pixels: Float32Array, size: number, left: number, top: number): void {
    const bytes = this.#bytes;
    for (let row = 0, from = 0; row < size; row++) {
      const start = 3 * ((top + row) * this.width + left);
      for (let to = start; to < start + 3 * size; to++) bytes[to] = toByte(pixels[from++]);
    }
  }

  write(text: string, left: number, baseline: number, { scale, ink, maxWidth }: TextStyle): void {
    const { segments } = letter(text, maxWidth / scale);
    const reach = 0.5 + 0.48 * scale;
    const covers = new Map<number, number>();
    for (const [ax, ay, bx, by] of segments) {
      // Points are put on whole pixels, which keeps stems sharp.
      const [x0, x1] = [ax, bx].map((x) => Math.round(left + scale * x));
      const [y0, y1] = [ay, by].map((y) => Math.round(baseline - scale * (y - BASELINE)));
      for (let y = Math.min(y0, y1) - 2; y <= Math.max(y0, y1) + 2; y++) {
        for (let x = Math.max(Math.min(x0, x1) - 2, 0); x <= Math.min(Math.max(x0, x1) + 2, this.width - 1); x++) {
          const pixel = y * this.width + x;
          covers.set(pixel, clamp(reach - distanceTo([x0, y0, x1, y1], x, y), covers.get(pixel) ?? 0, 1));
        }
      }
    }
    for (const [pixel, cover] of covers) {
      for (let i = 0; i < 3; i++)
        this.#bytes[3 * pixel + i] += Math.round(cover * (ink[i] - this.#bytes[3 * pixel + i]));
    }
  }

  toPng(): Uint8Array {
    const png = Object.assign(new PNG(), { width: this.width, height: this.height, data: this.#bytes });
    // One filter for every row is several times faster than trying each, and packs these pictures as well.
    const packing = { filterType: 1, deflateLevel: 6, deflateStrategy: 0 };
    return PNG.sync.write(png, { colorType: PNG_RGB, inputColorType: PNG_RGB, inputHasAlpha: false, ...packing });
  }
}
