import assert from 'node:assert/strict';

export function assertNear(actual: number, expected: number, tolerance = 1e-3): void {
  assert.ok(Math.abs(actual - expected) < tolerance, `${actual} is not ${expected}`);
}
