import { checkInteger, invalidArgument } from '../base/checks';
import { best, grown, range } from '../base/lists';

/** All in one array, since an object for each would take several times the room. */
function pack(signatures: Iterable<string>): { bytes: Int8Array; size: number; count: number } {
  if (typeof signatures?.[Symbol.iterator] !== 'function') throw invalidArgument('signatures', 'a list', signatures);
  let bytes = new Int8Array(0);
  let size = 0;
  let count = 0;
  for (const signature of signatures) {
    const decoded = Buffer.from(typeof signature === 'string' ? signature : '', 'base64');
    size ||= decoded.length;
    if (decoded.length === 0 || decoded.length !== size) {
      throw invalidArgument(`signatures[${count}]`, 'the signature of a take of the same ragdoll', signature);
    }
    if (bytes.length === count * size) {
      bytes = grown(bytes, Math.max(size, 2 * bytes.length));
    }
    bytes.set(decoded, size * count++);
  }
  return { bytes, size, count };
}

/**
 * The indices of that many resting poses, each the farthest from all before it, so the first few of them are a good
 * choice too. The signatures must be of one figure's takes.
 */
export function mostDifferent(signatures: Iterable<string>, count: number): number[] {
  checkInteger(count, 'count', 0, Number.MAX_SAFE_INTEGER);
  const { bytes, size, count: total } = pack(signatures);
  if (count === 0 || total === 0) return [];

  /** Squared, and given up on once it reaches the bound. */
  const distance = (a: number, b: number, bound: number): number => {
    let squares = 0;
    for (let i = 0; i < size && squares < bound; i++) squares += (bytes[a * size + i] - bytes[b * size + i]) ** 2;
    return Math.min(squares, bound);
  };
  const chosen = [best(range(total), (pose) => distance(pose, 0, Infinity)) ?? 0];
  // A pose's distance from the chosen only shrinks, so it need not be brought up to date until it might be the largest.
  const nearest = new Float64Array(total).fill(Infinity);
  const compared = new Uint32Array(total);
  while (chosen.length < Math.min(count, total)) {
    nearest[chosen[chosen.length - 1]] = -1;
    let winner = 0;
    let farthest = -1;
    for (let pose = 0; pose < total; pose++) {
      while (nearest[pose] > farthest && compared[pose] < chosen.length) {
        nearest[pose] = distance(pose, chosen[compared[pose]++], nearest[pose]);
      }
      if (nearest[pose] <= farthest) continue;
      winner = pose;
      farthest = nearest[pose];
    }
    chosen.push(winner);
  }
  return chosen;
}
