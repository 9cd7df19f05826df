/** Finds the nearest triangle at each sample of a square. Colour comes later, so each sample is shaded only once. */

/** A place on a triangle, as three vertices and their weights. */
export class TrianglePoint {
  a = 0;
  b = 0;
  c = 0;
  weightB = 0.5;
  weightC = 0.5;

  setTriangle(triangles: Uint32Array, at: number): void {
    this.a = triangles[at];
    this.b = triangles[at + 1];
    this.c = triangles[at + 2];
  }

  /** One component of an attribute that has `size` for each vertex. */
  blend(values: Float32Array, size: number, component: number): number {
    const first = values[size * this.a + component];
    const towardB = values[size * this.b + component] - first;
    return first + this.weightB * towardB + this.weightC * (values[size * this.c + component] - first);
  }
}

export interface Drawable {
  readonly triangles: Uint32Array;
  /** 1 shows the triangles that are counter-clockwise on the screen, -1 the others, and 0 both. */
  readonly winding: number;
  /** For cut-outs: whether the surface is there, at a point that covers this sample. */
  readonly covers?: (point: TrianglePoint, x: number, y: number) => boolean;
}

const point = new TrianglePoint();

export class Rasteriser<Item extends Drawable> {
  /** For each sample, by rows from the top. Infinity where nothing has been drawn. */
  readonly depths: Float32Array;
  private readonly itemIndices: Int32Array;
  private readonly triangleStarts: Int32Array;
  private readonly weights: Float32Array;
  private items: Item[] = [];

  constructor(readonly size: number) {
    this.depths = new Float32Array(size * size).fill(Infinity);
    this.itemIndices = new Int32Array(size * size);
    this.triangleStarts = new Int32Array(size * size);
    this.weights = new Float32Array(2 * size * size);
  }

  clear(): void {
    this.depths.fill(Infinity);
    this.items = [];
  }

  /** What is seen at a sample, with the place on it in `out`. Null if nothing is. */
  read(sample: number, out: TrianglePoint): Item | null {
    if (this.depths[sample] === Infinity) return null;
    const item = this.items[this.itemIndices[sample]];
    out.setTriangle(item.triangles, this.triangleStarts[sample]);
    out.weightB = this.weights[2 * sample];
    out.weightC = this.weights[2 * sample + 1];
    return item;
  }

  /** `screen` has each vertex's x and y in samples, and its depth. Of two at one depth, the later is seen. */
  draw(item: Item, screen: Float32Array): void {
    const { size, depths, itemIndices, triangleStarts, weights } = this;
    const { triangles, winding, covers } = item;
    const itemIndex = this.items.push(item) - 1;
    for (let start = 0; start < triangles.length; start += 3) {
      point.setTriangle(triangles, start);
      const ax = screen[3 * point.a];
      const ay = screen[3 * point.a + 1];
      const bx = screen[3 * point.b] - ax;
      const by = screen[3 * point.b + 1] - ay;
      const cx = screen[3 * point.c] - ax;
      const cy = screen[3 * point.c + 1] - ay;
      // As y points down, this is negative for a counter-clockwise triangle.
      const area = bx * cy - by * cx;
      if (area === 0 || area * winding > 0 || !Number.isFinite(area)) continue;

      const left = Math.max(Math.ceil(ax + Math.min(0, bx, cx) - 0.5), 0);
      const right = Math.min(Math.floor(ax + Math.max(0, bx, cx) - 0.5), size - 1);
      const top = Math.max(Math.ceil(ay + Math.min(0, by, cy) - 0.5), 0);
      const bottom = Math.min(Math.floor(ay + Math.max(0, by, cy) - 0.5), size - 1);
      const inverse = 1 / area;
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const weightB = ((x + 0.5 - ax) * cy - (y + 0.5 - ay) * cx) * inverse;
          const weightC = ((y + 0.5 - ay) * bx - (x + 0.5 - ax) * by) * inverse;
          // The slack keeps rounding from opening cracks between neighbours.
          if (weightB < -1e-7 || weightC < -1e-7 || weightB + weightC > 1 + 1e-7) continue;
          point.weightB = weightB;
          point.weightC = weightC;
          const sample = y * size + x;
          const depth = Math.fround(point.blend(screen, 3, 2));
          if (!(depth <= depths[sample]) || covers?.(point, x, y) === false) continue;
          depths[sample] = depth;
          itemIndices[sample] = itemIndex;
          triangleStarts[sample] = start;
          weights[2 * sample] = weightB;
          weights[2 * sample + 1] = weightC;
        }
      }
    }
  }
}
