/**
 * The volume and centroid of the part of a closed surface that is in a box. By the divergence theorem they are sums over
 * the surface's shadow from above, to which the box's upright sides add nothing, so a cut needs no lid.
 */
import { type Bounds, newBounds } from '../common/bounds';

const BOTTOM = 1;
const TOP = 4;
/** Its top is a box's bottom. */
const floor = newBounds();
/** A triangle gains a corner at each of six cuts, and rounding can add more. */
const ROOM = 3 * 24;
let polygon = new Float64Array(ROOM);
let spare = new Float64Array(ROOM);

/** Keeps what is inside one of the box's six sides, and returns how many numbers that leaves. */
function clip(length: number, box: Bounds, side: number): number {
  const axis = side % 3;
  const sign = side < 3 ? 1 : -1;
  const from = polygon;
  const to = spare;
  let kept = 0;
  for (let a = length - 3, b = 0; b < length; a = b, b += 3) {
    const insideA = sign * (from[a + axis] - box[side]);
    const insideB = sign * (from[b + axis] - box[side]);
    if ((insideA < 0 && insideB > 0) || (insideA > 0 && insideB < 0)) {
      const share = insideA / (insideA - insideB);
      for (let i = 0; i < 3; i++) to[kept++] = from[a + i] + share * (from[b + i] - from[a + i]);
    }
    if (insideB >= 0) for (let i = 0; i < 3; i++) to[kept++] = from[b + i];
  }
  polygon = to;
  spare = from;
  return kept;
}

/** Adds the prism between the polygon and the box's top, or takes away that between it and the box's bottom. */
function addPrism(length: number, box: Bounds, side: number, sums: Float64Array): void {
  const p = polygon;
  const level = box[side];
  const sign = side < 3 ? -1 : 1;
  for (let b = 3, c = 6; c < length; b = c, c += 3) {
    const shadow = (sign * ((p[b + 2] - p[2]) * (p[c] - p[0]) - (p[b] - p[0]) * (p[c + 2] - p[2]))) / 2;
    const ha = p[1] - level;
    const hb = p[b + 1] - level;
    const hc = p[c + 1] - level;
    const heights = ha + hb + hc;
    const volume = (shadow * heights) / 3;
    sums[0] += volume;
    sums[1] += (shadow / 12) * (p[0] * ha + p[b] * hb + p[c] * hc + (p[0] + p[b] + p[c]) * heights);
    sums[2] += (shadow / 24) * (ha * ha + hb * hb + hc * hc + heights * heights) + level * volume;
    sums[3] += (shadow / 12) * (p[2] * ha + p[b + 2] * hb + p[c + 2] * hc + (p[2] + p[b + 2] + p[c + 2]) * heights);
  }
}

/** Adds the volume to `sums[0]`, and its moments about zero to the next three. */
export function addCut(triangles: Float64Array, length: number, box: Bounds, sums: Float64Array): void {
  for (let at = 0; at < length; at += 9) {
    // A bit for each side that a corner is outside of.
    let outsideAny = 0;
    let outsideAll = 63;
    for (let corner = at; corner < at + 9; corner += 3) {
      let outside = 0;
      for (let i = 0; i < 3; i++) {
        outside |= triangles[corner + i] < box[i] ? 1 << i : triangles[corner + i] > box[i + 3] ? 8 << i : 0;
      }
      outsideAny |= outside;
      outsideAll &= outside;
    }
    if (outsideAll & ~(1 << BOTTOM)) continue;
    for (let i = 0; i < 9; i++) polygon[i] = triangles[at + i];
    let kept = 9;
    for (let side = 0; side < 6; side++) if (side !== BOTTOM && outsideAny & (1 << side)) kept = clip(kept, box, side);
    addPrism(kept, box, TOP, sums);
    if (outsideAny & (1 << BOTTOM)) {
      floor[TOP] = box[BOTTOM];
      addPrism(clip(kept, floor, TOP), box, BOTTOM, sums);
    }
  }
}
