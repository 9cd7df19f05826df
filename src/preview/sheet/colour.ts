/** Light is added up in linear colour, and files hold sRGB. */

import { clamp } from '../../base/math/scalar';

export type Colour = readonly number[];

/** For each byte of sRGB. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

const STEPS = 4095;
const SRGB = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, step) => {
  const linear = step / STEPS;
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
});

export function toByte(linear: number): number {
  return SRGB[(clamp(linear, 0, 1) * STEPS + 0.5) | 0];
}

/** From 0xRRGGBB. */
export function hexColour(hex: number): Colour {
  return [16, 8, 0].map((shift) => LINEAR[(hex >> shift) & 255]);
}
