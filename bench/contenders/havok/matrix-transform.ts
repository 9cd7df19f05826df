/** Writes the position and quaternion of the rigid, column-major 4 x 4 matrix at `source[from]` to `target[to]`. */
export function writeMatrixAsTransform(source: Float32Array, from: number, target: Float32Array, to: number): void {
  const xx = source[from];
  const xy = source[from + 1];
  const xz = source[from + 2];
  const yx = source[from + 4];
  const yy = source[from + 5];
  const yz = source[from + 6];
  const zx = source[from + 8];
  const zy = source[from + 9];
  const zz = source[from + 10];

  // Each branch gives the quaternion times one of its components, chosen to be far from zero.
  let x: number;
  let y: number;
  let z: number;
  let w: number;
  if (xx + yy + zz > 0) {
    x = yz - zy;
    y = zx - xz;
    z = xy - yx;
    w = 1 + xx + yy + zz;
  } else if (xx > yy && xx > zz) {
    x = 1 + xx - yy - zz;
    y = xy + yx;
    z = zx + xz;
    w = yz - zy;
  } else if (yy > zz) {
    x = xy + yx;
    y = 1 - xx + yy - zz;
    z = yz + zy;
    w = zx - xz;
  } else {
    x = zx + xz;
    y = yz + zy;
    z = 1 - xx - yy + zz;
    w = xy - yx;
  }
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  target[to] = source[from + 12];
  target[to + 1] = source[from + 13];
  target[to + 2] = source[from + 14];
  target[to + 3] = x * scale;
  target[to + 4] = y * scale;
  target[to + 5] = z * scale;
  target[to + 6] = w * scale;
}
