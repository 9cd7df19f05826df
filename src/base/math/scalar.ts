export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Eases from 0 to 1, starting and ending at rest. */
export function smoothstep(t: number): number {
  return t * t * (3 - 2 * t);
}
